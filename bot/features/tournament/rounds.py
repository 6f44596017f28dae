"""Run an event: pair each round, and take its results."""

import asyncio
from dataclasses import replace

from bot.features.tournament import draw, starting
from bot.features.tournament.event import EVENT, Encounter, Event, Phase, Status
from bot.features.tournament.storage import CARD, paint, save
from bot.store.transaction import Transaction
from bot.tables.pairing import Outcome, Pairing
from bot.tables.storage import call_off, save_pairing
from bot.tables.table import TOURNAMENT, Origin, Placement, Player, Table
from bot.ui.context import JobContext
from core import Seat

RESULTS_GATHER_FOR = 10
STARTS_GATHER_FOR = 30
"""The card waits so many seconds after a result, or after a match has begun, for others."""


async def advance(context: JobContext, event_id: str) -> float | None:
    """Do what has come due in an event, and return when to look again."""

    async def decide(tx: Transaction) -> float | None:
        event = await tx.get(EVENT, event_id)
        if not event or not event.is_live:
            return None
        if event.is_forming:
            return await starting.advance(tx, event)
        if (due := event.next_round_at) is None or due > tx.now:
            return due
        await _open_round(tx, event)
        return None

    return await context.store.transact(decide)


async def _open_round(tx: Transaction, event: Event) -> None:
    drawn = await asyncio.to_thread(draw.next_round, event)
    is_final = event.lives == 1 and len(drawn.encounters) == 1 and not drawn.byes
    encounters = tuple(
        each if each.over else _paired(tx, event, each, is_final) for each in drawn.encounters
    )
    opened = replace(drawn, encounters=encounters, began=tx.now)
    await save(tx, replace(event, rounds=(*event.rounds, opened), panel=""))


def _paired(tx: Transaction, event: Event, encounter: Encounter, is_final: bool) -> Encounter:
    entrants = (event.entrants[player] for player in encounter.players)
    players = [Player(each.person, Placement(each.view.room)) for each in entrants]
    table = Table.new(event.card.room, event.terms, players, tx.now)
    table = replace(table, origin=Origin(TOURNAMENT, event.id), began_in_private=True)
    save_pairing(tx, Pairing(table, event.ready_within, len(event.rounds) + 1, is_final))
    return replace(encounter, table=table.id)


async def after_a_pairing(tx: Transaction, pairing: Pairing) -> None:
    if not (found := await _encounter_at(tx, pairing.table)):
        return
    event, encounter = found
    if pairing.outcome is Outcome.MISSED:
        absent = [encounter.players[seat] for seat in Seat if not pairing.ready[seat]]
        await _save_result(tx, _walkover(event, encounter, absent))
        return
    wait = STARTS_GATHER_FOR if len(event.undecided) > 1 else 0
    paint(tx, CARD, event.id, within=wait)


async def after_a_match(tx: Transaction, table: Table) -> Table:
    if not (found := await _encounter_at(tx, table)):
        return table
    event, encounter = found
    if (seat := table.match.winner) is None:
        # Time ran out before both had moved. Only the one whose turn it was is to blame.
        event = _walkover(event, encounter, [encounter.players[table.game.actor]])
    else:
        score = (table.match.score[0], table.match.score[1]) if table.contested else None
        result = replace(encounter, over=True, winner=encounter.players[seat], score=score)
        event = event.with_encounter(result)
    await _save_result(tx, event)
    return table


async def _encounter_at(tx: Transaction, table: Table) -> tuple[Event, Encounter] | None:
    """Find a table's encounter, unless its event has gone on without it."""
    event = await tx.get(EVENT, table.origin.id) if table.origin.kind == TOURNAMENT else None
    if not event or event.phase is not Phase.RUNNING:
        return None
    return next(((event, each) for each in event.undecided if each.table == table.id), None)


def _walkover(event: Event, encounter: Encounter, absent: list[int]) -> Event:
    """Decide an encounter for whoever is not absent."""
    winner = next((player for player in encounter.players if player not in absent), None)
    return event.with_encounter(replace(encounter, over=True, winner=winner))


async def _save_result(tx: Transaction, event: Event) -> None:
    # After a round's last result, the card is drawn with the next round.
    await save(tx, event, RESULTS_GATHER_FOR if event.undecided else None)


async def without(tx: Transaction, event: Event, player: int, status: Status) -> Event:
    """Take a player out of a running event. Each of their opponents gets a walkover."""
    for encounter in event.undecided:
        if player in encounter.players:
            await call_off(tx, encounter.table)
            event = _walkover(event, encounter, [player])
    return event.with_entrant(player, status=status)


async def cancel(tx: Transaction, event: Event) -> None:
    """End an event with no result. Matches under way go on, as ordinary games."""
    for encounter in event.undecided:
        await call_off(tx, encounter.table)
    await save(tx, replace(event, phase=Phase.CANCELLED))
