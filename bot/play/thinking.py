"""The engine's work at a table: the bot's decisions, races to finish, hints and the coach."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from bot.engine import advice, player
from bot.engine.levels import Level
from bot.engine.serving import EngineFault
from bot.engine.situation import Situation
from bot.play import coaching, dealer
from bot.play.desk import Desk
from bot.play.table import TABLE, Table
from bot.play.tables import save
from bot.store.transaction import Transaction
from core import NardyError, Seat
from core.actions import Action

T = TypeVar("T")

logger = logging.getLogger(__name__)

_Change = Callable[[Table], Table]
_SECONDS = 1.5
_HURRIED = 0.1


async def think(desk: Desk, table_id: str) -> None:
    table = await desk.store.get(TABLE, table_id)
    if not table or not dealer.awaits_engine(table):
        return
    # Games that wait for the engine together share its time.
    seconds = max(_SECONDS / (1 + desk.player.callers), _HURRIED)
    if (seat := dealer.engine_seat(table)) is not None:
        change = await _decision(desk, table, seat, seconds)
    elif table.coaching.held:
        change = await _verdict(desk, table, seconds)
    else:
        change = await _hint(desk, table, seconds)

    async def apply(tx: Transaction) -> None:
        newest = await tx.need(TABLE, table_id)
        if newest.is_live and (newest.log, newest.turn) == (table.log, table.turn):
            await save(tx, change(newest))

    await desk.store.transact(apply)


async def _decision(desk: Desk, table: Table, seat: Seat, seconds: float) -> _Change:
    is_bot = table.person(seat).is_bot
    level = table.bot.level if table.bot and is_bot else Level.MASTER
    may_double = is_bot and dealer.may_double(table)
    situation = Situation.of(table.match)

    async def checked() -> _Change:
        action = await desk.player.run(player.decide, situation, seat, may_double, level, seconds)
        if action:
            table.match.apply(action)
        return _acting(action)

    return await _or_nothing(checked()) or _acting(
        await asyncio.to_thread(player.simplest, situation, seat)
    )


def _acting(action: Action | None) -> _Change:
    return lambda table: dealer.act(table, action) if action else dealer.roll(table)


async def _verdict(desk: Desk, table: Table, seconds: float) -> _Change:
    situation, move = Situation.of(table.match), coaching.held_move(table)
    mistake = await _or_nothing(desk.player.run(advice.mistake, situation, move, seconds))
    if not mistake:
        return coaching.play_held
    return lambda table: replace(table, coaching=replace(table.coaching, mistake=mistake))


async def _hint(desk: Desk, table: Table, seconds: float) -> _Change:
    hint = await _or_nothing(desk.player.run(advice.hint, Situation.of(table.match), seconds))
    given = replace(table.coaching, hint=tuple(hint or ()), hint_wanted=bool(hint))
    return lambda table: replace(table, coaching=given)


async def _or_nothing(work: Awaitable[T]) -> T | None:
    try:
        return await work
    except (EngineFault, NardyError) as fault:
        logger.warning("The engine failed, and the game goes on without it: %s", fault)
        return None
