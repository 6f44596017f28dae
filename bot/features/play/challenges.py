"""From `/play` or `/bot` to the first roll."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import BROKEN, Tap
from bot.chat.intents import Command
from bot.chat.refusal import Refusal
from bot.chat.screen import Answer
from bot.features.play import hosting, invitations, levels
from bot.rooms.profiles import Profile
from bot.store.fingerprint import fingerprint
from bot.tables import dealer
from bot.tables.storage import save
from bot.tables.table import NARDY, TABLE, Stage, Table, Tutor
from bot.ui import seats
from bot.ui.parse_terms import amended, for_a_match
from bot.ui.visit import Visit
from core import Seat
from core.match import Match


async def play(visit: Visit, command: Command) -> Answer:
    if command.named == NARDY:
        return await play_the_bot(visit, command)
    if visit.chat.private:
        return await invitations.invite(visit, command)
    named = command.named
    if named and named.is_bot:
        raise Refusal(_("Other bots don't play nardy. Challenge a person, or play me with /bot."))
    if named and named.is_the_same(visit.sender):
        raise Refusal(_("You can't challenge yourself. Name a friend, or play me with /bot."))
    terms = for_a_match(visit.room.defaults, command.words)
    await hosting.open_table(visit, hosting.new_table(visit, terms, named))
    return Answer()


async def play_the_bot(visit: Visit, command: Command) -> Answer:
    if command.named and not command.named.id:
        raise Refusal(_("/bot is a game against me. To challenge a person, use /play."))
    profile, words = levels.chosen(visit, command.words)
    table = hosting.new_table(visit, for_a_match(visit.room.defaults, words), NARDY)
    await _begin_with_the_bot(visit, table, profile)
    return Answer()


async def accept(visit: Visit, tap: Tap, table: Table) -> Answer:
    seat = table.seat_of(visit.sender)
    if table.stage is Stage.PLAYING and seat is Seat.BLACK:
        return Answer()
    _check_open(table)
    if seat is Seat.WHITE:
        raise Refusal(_("This is your own challenge. Wait for a friend, or play me with /bot."))
    if seat is None and (len(table.players) > 1 or table.code):
        raise Refusal(_("This challenge is for someone else. Post your own with /play."))
    if tap.turn != table.turn:
        raise Refusal(_("The terms have just changed. Read them again, then press Accept."))
    await hosting.seat_guest(visit, table, table.players[-1].view if seat else None)
    return Answer(echo=_("Game on!"))


async def decline(visit: Visit, tap: Tap, table: Table) -> Answer:
    if table.seat_of(visit.sender) is not Seat.BLACK:
        raise Refusal(_("Only the person who was challenged can decline."))
    return await _close(visit, table, Stage.DECLINED)


async def cancel(visit: Visit, tap: Tap, table: Table) -> Answer:
    if table.seat_of(visit.sender) is not Seat.WHITE:
        raise Refusal(_("Only the challenger can cancel."))
    return await _close(visit, table, Stage.CANCELLED)


async def amend(visit: Visit, tap: Tap, table: Table) -> Answer:
    _check_open(table)
    if table.seat_of(visit.sender) is not Seat.WHITE:
        raise Refusal(_("Only the challenger can change the terms."))
    panel, _space, words = tap.detail.partition(" ")
    terms = amended(table.terms, words)
    if terms != table.terms:
        match = Match(terms.rules, terms.length)
        table = replace(table, terms=terms, match=match, turn=table.turn + 1)
    elif panel == table.panel:
        return Answer()
    await save(visit.tx, replace(table, panel=panel))
    return Answer()


async def rematch(visit: Visit, tap: Tap, table: Table) -> Answer:
    """The first to press it challenges the other, whose own press then accepts."""
    seat = seats.player(visit, table)
    if table.is_live or not table.log:
        raise Refusal(_(BROKEN))
    if not table.person(seat.other).id:
        raise Refusal(_("Your opponent has asked me to forget them. Start a new game with /play."))
    offered = await visit.tx.get(TABLE, table.rematch) if table.rematch else None
    if offered and offered.stage is Stage.OPEN and offered.seat_of(visit.sender) is Seat.BLACK:
        # Turn 0 is the terms of the match just played.
        return await accept(visit, tap._replace(turn=0), offered)
    if offered and offered.is_live:
        return Answer(echo=_("The rematch is already set up."))
    new = hosting.new_table(visit, table.terms, table.person(seat.other))
    if table.bot:
        await _begin_with_the_bot(visit, new, visit.profile)
    else:
        if (own := table.players[seat].view) and own.room == visit.room.id:
            # It is played where the last one was.
            new = replace(new, room=table.room, shared=table.shared)
            new = new.with_player(Seat.WHITE, view=own)
            new = new.with_player(Seat.BLACK, view=table.players[seat.other].view)
        await hosting.open_table(visit, new)
    visit.tx.put(TABLE, table.id, replace(table, rematch=new.id))
    return Answer()


async def _begin_with_the_bot(visit: Visit, table: Table, profile: Profile) -> None:
    table = replace(table, bot=Tutor(profile.level, profile.coach))
    # A command's id may hold its sender's, and the salt goes into exported files.
    salt = fingerprint(visit.id, 16)
    await hosting.open_table(visit, dealer.begin(table, salt))


async def _close(visit: Visit, table: Table, stage: Stage) -> Answer:
    if table.stage is not stage:
        _check_open(table)
        await save(visit.tx, replace(table, stage=stage))
    return Answer()


def _check_open(table: Table) -> None:
    if table.stage is not Stage.OPEN:
        raise Refusal(_("This challenge is no longer open. Post a new one with /play."))
