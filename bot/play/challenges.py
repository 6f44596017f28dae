"""From `/play` or `/bot` to the first roll."""

from dataclasses import replace

from bot.club.profiles import profile_of
from bot.play import dealer, levels, seats
from bot.play.intents import Command, Person
from bot.play.jobs import Job
from bot.play.refusal import Refusal
from bot.play.table import NARDY, TABLE, Player, Stage, Table
from bot.play.tables import save
from bot.play.taps import BROKEN, Tap
from bot.play.terms import Terms
from bot.play.visit import Visit
from bot.play.words import amended, for_a_match
from bot.screens import guide
from bot.screens.screen import Answer
from core import Seat
from core.match import Match


async def play(visit: Visit, command: Command) -> Answer:
    if visit.chat.private:
        return Answer(screen=guide.friends_play_in_groups())
    named = command.named
    if named and named.is_bot:
        raise Refusal("Other bots don't play nardy. Challenge a person, or play me with /bot.")
    if named and named.is_the_same(visit.sender):
        raise Refusal("You can't challenge yourself. Name a friend, or play me with /bot.")
    terms = for_a_match((await visit.room()).defaults, command.words)
    await _set_table(visit, terms, named)
    return Answer()


async def play_the_bot(visit: Visit, command: Command) -> Answer:
    if command.named and not command.named.id:
        raise Refusal("/bot is a game against me. To challenge a person, use /play.")
    _, words = await levels.chosen(visit, command.words)
    await _set_table(visit, for_a_match((await visit.room()).defaults, words), NARDY)
    return Answer()


async def accept(visit: Visit, tap: Tap, table: Table) -> Answer:
    seat = table.seat_of(visit.sender)
    if table.stage is Stage.PLAYING and seat is Seat.BLACK:
        return Answer()
    _check_open(table)
    if seat is Seat.WHITE:
        raise Refusal("This is your own challenge. Wait for a friend, or play me with /bot.")
    if seat is None and len(table.players) > 1:
        raise Refusal("This challenge is for someone else. Post your own with /play.")
    if tap.turn != table.turn:
        raise Refusal("The terms have just changed. Read them again, then press Accept.")
    table = replace(table, players=(table.players[0], Player(visit.sender)))
    await save(visit.tx, dealer.begin(table, visit.id))
    return Answer(echo="Game on!")


async def decline(visit: Visit, tap: Tap, table: Table) -> Answer:
    if table.seat_of(visit.sender) is not Seat.BLACK:
        raise Refusal("Only the person who was challenged can decline.")
    return await _close(visit, table, Stage.DECLINED)


async def cancel(visit: Visit, tap: Tap, table: Table) -> Answer:
    if table.seat_of(visit.sender) is not Seat.WHITE:
        raise Refusal("Only the challenger can cancel.")
    return await _close(visit, table, Stage.CANCELLED)


async def amend(visit: Visit, tap: Tap, table: Table) -> Answer:
    _check_open(table)
    if table.seat_of(visit.sender) is not Seat.WHITE:
        raise Refusal("Only the challenger can change the terms.")
    panel, _, words = tap.detail.partition(" ")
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
        raise Refusal(BROKEN)
    offered = await visit.tx.get(TABLE, table.rematch) if table.rematch else None
    if offered and offered.stage is Stage.OPEN and offered.seat_of(visit.sender) is Seat.BLACK:
        # Turn 0 is the terms of the match just played.
        return await accept(visit, tap._replace(turn=0), offered)
    if offered and offered.is_live:
        return Answer(echo="The rematch is already set up.")
    new = await _set_table(visit, table.terms, table.person(seat.other))
    visit.tx.put(TABLE, table.id, replace(table, rematch=new.id))
    return Answer()


async def _set_table(visit: Visit, terms: Terms, opponent: Person | None) -> Table:
    room = await visit.room()
    people = [visit.sender, opponent] if opponent else [visit.sender]
    table = Table.new(room.id, visit.chat.thread, terms, people, visit.tx.now)
    if opponent == NARDY:
        table = replace(table, bot=await profile_of(visit.tx, visit.sender))
        table = dealer.begin(table, visit.id)
    await save(visit.tx, table)
    visit.tx.schedule(Job.CLOCK.of(table.id))
    return table


async def _close(visit: Visit, table: Table, stage: Stage) -> Answer:
    if table.stage is not stage:
        _check_open(table)
        await save(visit.tx, replace(table, stage=stage))
    return Answer()


def _check_open(table: Table) -> None:
    if table.stage is not Stage.OPEN:
        raise Refusal("This challenge is no longer open. Post a new one with /play.")
