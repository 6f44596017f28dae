"""What the painter notes of a board's message, and what that means for the clock."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from bot.delivery import stale_messages
from bot.delivery.posted import BOARD, TABLE_ID, Board, message_key
from bot.features.play.viewing import Viewing
from bot.features.review.study import KEPT_FOR
from bot.rooms.terms import DAY
from bot.store.client import Unavailable
from bot.store.due import POLL
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.clock import TIMER, Timer, next_alarm
from bot.tables.jobs import Job
from bot.tables.storage import keep_for, unshown
from bot.tables.table import TABLE, Table
from bot.tables.uptime import UPTIME, uptime_of
from bot.ui.context import Desk

_Timing = Callable[[Timer | None, Table, float], Timer | None]

_REMEMBERED_FOR = 90 * DAY
"""Which table a message shows, and which message shows a finished table."""
LATE_EDITS_LAND_IN = 45.0
"""Seconds. An edit that timed out may yet arrive, and overwrite a newer one."""


async def doubt(desk: Desk, board_id: str) -> None:
    """A painter that died or lost Redis may have sent an edit, and not noted it."""

    async def forget_digest(tx: Transaction) -> None:
        if board := await tx.get(BOARD, board_id):
            tx.put(BOARD, board_id, doubted(board, in_flight=True))

    await desk.store.transact(forget_digest)


def doubted(board: Board, *, in_flight: bool) -> Board:
    if in_flight and board.message:
        board = replace(board, check_at=time.time() + LATE_EDITS_LAND_IN)
    return replace(board, digest="")


async def note_patiently(
    store: Store, board_id: str, viewing: Viewing, board: Board, timing: _Timing
) -> None:
    """Nobody else knows a new message's id, and the next painter would post its twin."""
    while True:
        try:
            return await note(store, board_id, viewing, board, timing)
        except Unavailable:
            if board.message == viewing.board.message:
                raise
        await asyncio.sleep(POLL)


async def note(
    store: Store, board_id: str, viewing: Viewing, board: Board, timing: _Timing
) -> None:
    """Record what the chat now shows, and what that means for the clock."""
    table, chat = viewing.subject, viewing.room.chat

    async def write(tx: Transaction) -> None:
        timed = [TABLE.key(table.id), TIMER.key(table.id)] if viewing.awaited else []
        await tx.fetch(BOARD.key(board_id), UPTIME.key(chat.platform), *timed)
        uptime = await uptime_of(tx, chat.platform)
        last = await tx.get(BOARD, board_id) or Board()
        noted = _succeed(tx, board_id, viewing, last, board)
        if not isinstance(table, Table):
            tx.put(BOARD, board_id, noted, KEPT_FOR)
            return
        tx.put(
            BOARD, board_id, noted, None if table.is_live else keep_for(table) or _REMEMBERED_FOR
        )
        if board.message != viewing.board.message:
            tx.put(TABLE_ID, message_key(viewing.room, board.message), table.id, _REMEMBERED_FOR)
        if noted.shut_out and not table.is_live:
            tx.rank(unshown(viewing.room.id), table.id, tx.now, _REMEMBERED_FOR)
        elif last.shut_out:
            tx.unrank(unshown(viewing.room.id), table.id)
        if viewing.awaited:
            await _time(tx, table, timing, uptime.at(tx.now))

    await store.transact(write)


async def _time(tx: Transaction, table: Table, timing: _Timing, now: float) -> None:
    newest = await tx.get(TABLE, table.id)
    if not newest or not newest.is_live:
        return  # The match ended while this board was on its way.
    running = await tx.get(TIMER, table.id)
    if running and running.is_past(table):
        return  # The other player's board has got ahead of this one.
    if timer := timing(running, table, now):
        tx.put(TIMER, table.id, timer)
        tx.schedule(Job.CLOCK.of(table.id), tx.now + next_alarm(timer, table) - now)


def _succeed(tx: Transaction, board_id: str, viewing: Viewing, last: Board, ours: Board) -> Board:
    """What to note in place of `last`. A message that is no longer the board is swept."""
    kept, room = ours, viewing.room
    if last != viewing.board:
        # Our lease lapsed and another has painted, so either edit may have been the last.
        newer = last if last.message != viewing.board.message else ours
        check_at = max(filter(None, (last.check_at, ours.check_at)), default=None)
        kept = replace(newer, digest="", check_at=check_at)
        tx.schedule(Job.PAINT.of(board_id))
    for spare in (last, ours):
        if spare.chat_id == room.chat.id and spare.message != kept.message and not spare.shut_out:
            stale_messages.order_sweep(tx, room, viewing.view.thread, spare.message)
    return kept
