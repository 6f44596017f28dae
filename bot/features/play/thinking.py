"""Run the engine at a table, for the bot's decisions, races to finish, hints and the coach."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from random import Random
from typing import TypeVar

from bot.engine import advice, fallback_player, player
from bot.engine.levels import Level
from bot.engine.serving import EngineFault
from bot.engine.situation import Situation
from bot.store.transaction import Transaction
from bot.tables import dealer
from bot.tables.coaching import Coaching
from bot.tables.dealer import held_choice, let_stand
from bot.tables.rated_positions import is_withheld
from bot.tables.storage import THINK, save
from bot.tables.table import TABLE, Table
from bot.ui.context import JobContext
from core import NardyError, Seat
from core.actions import Action, Move
from core.dice import Run

T = TypeVar("T")

logger = logging.getLogger(__name__)

_Change = Callable[[Table], Table]
_SECONDS = 1.5
_HURRIED = 0.1
_SHARES_OF_A_RUN = 1.6
"""A whole run has the time of so many decisions, and so ends before the board stops waiting."""


async def think(context: JobContext, table_id: str) -> None:
    table = await context.store.get(TABLE, table_id)
    if not table or not dealer.awaits_engine(table):
        return
    with context.one_at_a_time(THINK, table.owner):
        change = await _change(context, table)

    async def apply(tx: Transaction) -> None:
        newest = await tx.need(TABLE, table_id)
        if newest.is_live and (newest.log, newest.turn) == (table.log, table.turn):
            await save(tx, change(newest), context.hooks)

    await context.store.transact(apply)


async def _change(context: JobContext, table: Table) -> _Change:
    # People who wait for the engine together share its time.
    seconds = max(_SECONDS / (1 + context.move_engine.callers), _HURRIED)
    if (seat := dealer.engine_seat(table)) is not None:
        actions = await _actions(context, table, seat, seconds)
        return lambda table: reduce(dealer.act, actions, table)
    if not table.coaching.held:
        return await _hint(context, table, seconds)
    if await is_withheld(context.store, table.person(table.game.actor), table):
        return let_stand
    return await _verdict(context, table, seconds)


async def _actions(
    context: JobContext, table: Table, seat: Seat, seconds: float
) -> list[Action | None]:
    """Decide once, or for every group of a run, which thus costs one commit and one edit."""
    if not isinstance(table.game.roll, Run) or table.game.resignation:
        return [await _decision(context, table, seat, seconds)]
    actions, deadline = [], time.monotonic() + _SHARES_OF_A_RUN * seconds
    while isinstance(run := table.game.roll, Run) and dealer.engine_seat(table) is seat:
        share = min((deadline - time.monotonic()) / len(run.groups), seconds)
        actions.append(await _decision(context, table, seat, max(share, _HURRIED)))
        before, table = table, dealer.act(table, actions[-1])
        if not table.run_so_far or table.game.turns_played != before.game.turns_played:
            break
    return actions


async def _decision(context: JobContext, table: Table, seat: Seat, seconds: float) -> Action | None:
    is_bot = table.person(seat).is_bot
    level = table.bot.level if table.bot and is_bot else Level.MASTER
    may_double = is_bot and dealer.may_double(table)
    situation = Situation.of(table.match)
    # A decision that is made again after a crash comes out the same.
    noise = Random(f"{table.id}:{table.turn}")

    # From a start of their own, a player could steer the engine into their rated game.
    person = table.person(seat.other if is_bot else seat)
    steered = table.has_own_start and await is_withheld(context.store, person, table)
    if not steered:
        with _faults_logged():
            action = await context.move_engine.run(
                player.decide, situation, seat, may_double, level, seconds, noise
            )
            if action:
                table.match.apply(action)
            return action
    return await asyncio.to_thread(fallback_player.decide, situation, seat)


async def _verdict(context: JobContext, table: Table, seconds: float) -> _Change:
    situation, choice = Situation.of(table.match), held_choice(table)
    found = table.coaching
    if isinstance(choice, Move):
        mistake = await _or_nothing(
            context.move_engine.run(advice.mistake, situation, choice, seconds)
        )
        found = replace(found, mistake=mistake)
    else:
        cube = await _or_nothing(context.move_engine.run(advice.cube_hint, situation, seconds))
        if cube and cube.best is not choice and cube.margin >= advice.REAL_MISTAKE:
            found = replace(found, cube=cube)
    return (lambda table: replace(table, coaching=found)) if found.stopped else let_stand


async def _hint(context: JobContext, table: Table, seconds: float) -> _Change:
    situation = Situation.of(table.match)
    if table.game.roll:
        plays = await _or_nothing(context.move_engine.run(advice.hint, situation, seconds))
        given = Coaching(hint=tuple(plays or ()), failed=not plays)
    else:
        cube = await _or_nothing(context.move_engine.run(advice.cube_hint, situation, seconds))
        given = Coaching(cube=cube, failed=not cube)
    if given.failed:
        return lambda table: replace(table, coaching=given)
    return lambda table: replace(table.with_player(table.game.actor, hinted=True), coaching=given)


async def _or_nothing(work: Awaitable[T]) -> T | None:
    with _faults_logged():
        return await work
    return None


@contextmanager
def _faults_logged() -> Iterator[None]:
    try:
        yield
    except (EngineFault, NardyError) as fault:
        logger.warning("The engine failed, and the game goes on without it: %s", fault)
