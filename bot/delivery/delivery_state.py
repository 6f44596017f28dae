"""What the painter notes of a board's message, and what that means for the clock."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice

from bot.base.time import DAY
from bot.delivery import stale_messages
from bot.delivery.posted import POSTED, MessagePlan, PostedMessage
from bot.store.archive import Archive
from bot.store.client import Unavailable
from bot.store.job_queue import POLL
from bot.store.records import NewerData
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.clock import TIMER, UPTIME, Timing, set_timer, uptime_of
from bot.tables.storage import PAINT, TABLE_ID, keep_for, message_key, unshown
from bot.tables.table import TABLE
from bot.ui.context import JobContext

_REMEMBERED_FOR = 90 * DAY
"""Which table a message shows, and which message shows a finished table."""
LATE_EDITS_LAND_IN = 45.0
"""Seconds. An edit that timed out may yet arrive, and overwrite a newer one."""

_A_SECOND = 10
"""Boards. That leaves most of a platform's rate limit to those who are playing."""
_AT_ONCE = 200


async def doubt(context: JobContext, board_id: str) -> None:
    """A painter that died or lost Redis may have sent an edit, and not noted it."""

    async def forget_digest(tx: Transaction) -> None:
        if board := await tx.get(POSTED, board_id):
            tx.put(POSTED, board_id, doubted(board, tx.now, in_flight=True))

    await context.store.transact(forget_digest)


def doubted(board: PostedMessage, now: float, *, in_flight: bool) -> PostedMessage:
    if in_flight and board.message:
        board = replace(board, check_at=now + LATE_EDITS_LAND_IN)
    return replace(board, digest="")


async def note_patiently(
    store: Store, board_id: str, plan: MessagePlan, board: PostedMessage, timing: Timing
) -> None:
    """Nobody else knows a new message's id, and the next painter would post its twin."""
    while True:
        try:
            return await note(store, board_id, plan, board, timing)
        except Unavailable:
            if board.message == plan.board.message:
                raise
        await asyncio.sleep(POLL)


async def note(
    store: Store, board_id: str, plan: MessagePlan, board: PostedMessage, timing: Timing
) -> None:
    """Record what the chat now shows, and what that means for the clock."""
    table, chat = plan.table, plan.room.chat

    async def write(tx: Transaction) -> None:
        timed = [TABLE.key(table.id), TIMER.key(table.id)] if table and plan.awaited else []
        await tx.fetch(POSTED.key(board_id), UPTIME.key(chat.platform), *timed)
        uptime = await uptime_of(tx, chat.platform)
        last = await tx.get(POSTED, board_id) or PostedMessage()
        noted = _succeed(tx, board_id, plan, last, board)
        if not table:
            tx.put(POSTED, board_id, noted, plan.keep_for)
            return
        tx.put(
            POSTED, board_id, noted, None if table.is_live else keep_for(table) or _REMEMBERED_FOR
        )
        if board.message != plan.board.message:
            tx.put(TABLE_ID, message_key(plan.room, board.message), table.id, _REMEMBERED_FOR)
        if noted.shut_out and not table.is_live:
            tx.rank(unshown(plan.room.id), table.id, tx.now, _REMEMBERED_FOR)
        elif last.shut_out:
            tx.unrank(unshown(plan.room.id), table.id)
        if plan.awaited:
            await set_timer(tx, table, timing, uptime.at(tx.now))

    await store.transact(write)


def _succeed(
    tx: Transaction, board_id: str, plan: MessagePlan, last: PostedMessage, ours: PostedMessage
) -> PostedMessage:
    """What to note in place of `last`. A message that is no longer the board is swept."""
    kept, room = ours, plan.room
    if last != plan.board:
        # Our lease lapsed and another has painted, so either edit may have been the last.
        newer = last if last.message != plan.board.message else ours
        check_at = max(filter(None, (last.check_at, ours.check_at)), default=None)
        kept = replace(newer, digest="", check_at=check_at)
        tx.schedule(PAINT.of(board_id))
    for spare in (last, ours):
        if spare.chat_id == room.chat.id and spare.message != kept.message and not spare.shut_out:
            stale_messages.order_sweep(tx, room, plan.view.thread, spare.message)
    return kept


async def redraw_boards(store: Store, archive: Archive) -> None:
    """Only a live table's board is kept with no expiry."""
    prefix = POSTED.key("")
    live = (
        entry.key.removeprefix(prefix)
        for entry in archive
        if entry.key.startswith(prefix) and entry.expires is None
    )
    for ahead in count(step=_AT_ONCE):
        if not (board_ids := list(islice(live, _AT_ONCE))):
            return
        await store.transact(partial(_redraw, board_ids, ahead))


async def _redraw(board_ids: Sequence[str], ahead: int, tx: Transaction) -> None:
    await tx.fetch(*map(POSTED.key, board_ids))
    for place, board_id in enumerate(board_ids, ahead):
        try:
            board = await tx.get(POSTED, board_id)
        except NewerData:
            continue
        if board:
            tx.put(POSTED, board_id, replace(board, digest=""))
            tx.schedule(PAINT.of(board_id), tx.now + place / _A_SECOND)
