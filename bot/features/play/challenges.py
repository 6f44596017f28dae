"""Take a table from `/play` or `/bot` to its first roll."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import BROKEN, ButtonData, command_button
from bot.chat.intents import NARDY, Command
from bot.chat.screen import Answer, Refusal
from bot.features.play import invitations, levels
from bot.rooms.avoiding import kept_apart
from bot.rooms.rooms import live_events_in
from bot.tables.clock import CLOCK
from bot.tables.storage import tables_of
from bot.tables.table import TABLE, TOURNAMENT, Stage, Table
from bot.ui import game_choice, hosting, seats
from bot.ui.context import RequestContext
from bot.ui.guide import left_out
from bot.ui.parse_terms import FOR_THE_BOT, amended_by_button, for_a_match, without_effect
from core import Seat
from core.match import Match

_INSTEAD = " instead"
"""This ends the command of a button whose game replaces one that was only looked at."""


async def play(request: RequestContext, command: Command) -> Answer:
    if command.named == NARDY:
        return await play_the_bot(request, command)
    named = command.named
    if named and named.is_bot:
        raise Refusal(_("Other bots don't play nardy. Challenge a person, or play me with /bot."))
    if named and named.is_the_same(request.sender):
        raise Refusal(_("You can't challenge yourself. Name a friend, or play me with /bot."))
    if request.chat.private:
        return await invitations.invite(request, command)
    terms = for_a_match(request.room.defaults, command.words)
    await hosting.post_challenge(request, hosting.new_table(request, terms, named))
    return Answer(left_out(without_effect(terms, command.words)))


async def play_the_bot(request: RequestContext, command: Command) -> Answer:
    if command.named and not command.named.id:
        raise Refusal(_("/bot is a game against me. To challenge a person, use /play."))
    if game_choice.asks_for_more(command.words):
        games = game_choice.screen(
            _("Which game shall we play?"),
            lambda name, game: command_button(name, f"bot {game}{_INSTEAD}"),
        )
        return Answer(screen=games, private=True)
    words = command.words
    if command.pressed and words.endswith(_INSTEAD):
        words = words.removesuffix(_INSTEAD)
        await _cancel_untouched_games(request)
    profile, words = await levels.chosen(request, words)
    table = hosting.new_table(
        request, for_a_match(request.room.defaults, words, FOR_THE_BOT), NARDY
    )
    await hosting.begin_with_the_bot(request, table, profile)
    return Answer(left_out(without_effect(table.terms, words, FOR_THE_BOT)))


async def _cancel_untouched_games(request: RequestContext) -> None:
    """Cancel the sender's games against the bot here in which they have not moved.

    Each becomes a challenge that came to nothing, and so stays out of their history.
    """
    for table in await tables_of(request.store, request.tx, request.room.id, request.sender):
        if table.bot and not table.start and not table.players[0].has_moved:
            unplayed = replace(table, match=table.first_match, log="", games=0, throws=0, events=())
            await request.save(replace(unplayed, stage=Stage.CANCELLED))
            request.tx.schedule(CLOCK.of(table.id))  # This job clears its timer away.


async def accept(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    seat = table.seat_of(request.sender)
    if table.stage is Stage.PLAYING and seat is Seat.BLACK:
        return Answer()
    _check_open(table)
    if seat is Seat.WHITE:
        raise Refusal(_("This is your own challenge. Wait for a friend, or play me with /bot."))
    if seat is None and (len(table.players) > 1 or table.code):
        raise Refusal(_("This challenge is for someone else. Post your own with /play."))
    if data.turn != table.turn:
        raise Refusal(_("The terms have just changed. Read them again, then press Accept."))
    table = await hosting.seat_guest(request, table, table.players[-1].view if seat else None)
    if table.began_in_private and not request.chat.private:
        return Answer(_("Game on! Your board is in your private chat with me."))
    return Answer(echo=_("Game on!"))


async def decline(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    if table.seat_of(request.sender) is not Seat.BLACK:
        raise Refusal(_("Only the person who was challenged can decline."))
    return await _close(request, table, Stage.DECLINED)


async def cancel(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    if table.seat_of(request.sender) is not Seat.WHITE:
        raise Refusal(_("Only the challenger can cancel."))
    return await _close(request, table, Stage.CANCELLED)


async def amend(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    _check_open(table)
    if table.seat_of(request.sender) is not Seat.WHITE:
        raise Refusal(_("Only the challenger can change the terms."))
    panel, _space, words = data.detail.partition(" ")
    terms = amended_by_button(table.terms, words)
    if terms != table.terms:
        match = Match(terms.rules, terms.length)
        table = replace(table, terms=terms, match=match, turn=table.turn + 1)
    elif panel == table.panel:
        return Answer()
    await request.save(replace(table, panel=panel))
    return Answer()


async def rematch(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    """Set up a rematch. The first to press challenges the other, whose own press then accepts.

    Against the bot, the button may name another level, or the coach.
    """
    seat = seats.player(request, table)
    if table.is_live or not table.log:
        raise Refusal(_(BROKEN))
    if not table.person(seat.other).id:
        raise Refusal(_("Your opponent has asked me to forget them. Start a new game with /play."))
    if table.strangers and await kept_apart(request.tx, request.sender, table.person(seat.other)):
        raise Refusal(_("There is no rematch with this player. /find looks for another."))
    if await _would_hold_up_a_tournament(request, table):
        raise Refusal(
            _("A rematch must wait until the tournament is over, so that nobody misses a pairing.")
        )
    offered = await request.tx.get(TABLE, table.rematch) if table.rematch else None
    if offered and offered.stage is Stage.OPEN and offered.seat_of(request.sender) is Seat.BLACK:
        # Turn 0 is the terms of the match just played.
        return await accept(request, data._replace(turn=0), offered)
    profile, _rest = await levels.chosen(request, data.detail)
    other_level = data.detail and offered and offered.bot and offered.bot.level != profile.level
    if offered and offered.is_live and not other_level:
        return Answer(echo=_("The rematch is already set up."))
    new = hosting.new_table(request, table.terms, table.person(seat.other))
    if table.start:
        new = new.starting_from(table.start)
    if table.bot:
        await hosting.begin_with_the_bot(request, new, profile)
    else:
        if (own := table.players[seat].view) and own.room == request.room.id:
            # It is played where the last one was.
            new = replace(new, room=table.room, shared=table.shared)
            new = replace(new, began_in_private=table.began_in_private, strangers=table.strangers)
            new = new.with_player(Seat.WHITE, view=own)
            new = new.with_player(Seat.BLACK, view=table.players[seat.other].view)
        await hosting.post_challenge(request, new)
    request.tx.put(TABLE, table.id, replace(table, rematch=new.id))
    return Answer()


async def _would_hold_up_a_tournament(request: RequestContext, table: Table) -> bool:
    if table.origin.kind != TOURNAMENT or table.terms.is_slow:
        return False
    return await request.store.place(live_events_in(table.room), table.origin.id) is not None


async def _close(request: RequestContext, table: Table, stage: Stage) -> Answer:
    if table.stage is not stage:
        _check_open(table)
        await request.save(replace(table, stage=stage))
    return Answer()


def _check_open(table: Table) -> None:
    if table.stage is not Stage.OPEN:
        raise Refusal(_("This challenge is no longer open. Post a new one with /play."))
