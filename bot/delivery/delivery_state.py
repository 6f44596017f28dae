"""Record what each posted message shows, and start or hold the turn's clock to match."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice

from bot.base.time import DAY
from bot.delivery import closed_chats, stale_messages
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
"""The link between a finished table and its message is kept for this long."""
LATE_EDITS_LAND_IN = 45.0
"""For this many seconds, an edit that timed out may yet arrive and overwrite a newer one."""

_BOARDS_A_SECOND = 10
"""Redrawing at this pace leaves most of a platform's rate limit to those who are playing."""
_AT_ONCE = 200


async def mark_unverified(context: JobContext, board_id: str) -> None:
    """Stop trusting a message's record, since a failed painter may have sent an unrecorded edit."""

    async def forget_digest(tx: Transaction) -> None:
        if posted := await tx.get(POSTED, board_id):
            tx.put(POSTED, board_id, unverified(posted, tx.now, in_flight=True))

    await context.store.transact(forget_digest)


def unverified(posted: PostedMessage, now: float, *, in_flight: bool) -> PostedMessage:
    if in_flight and posted.message:
        posted = replace(posted, check_at=now + LATE_EDITS_LAND_IN)
    return replace(posted, digest="")


def check_to_come(posted: PostedMessage, now: float, unbroken_since: float) -> float | None:
    """Return when the message must still be drawn once more, given that it is edited now.

    A check that came due across a gap in time is made again, as the clock may only have stepped.
    """
    if not posted.check_at or posted.check_at > now:
        return posted.check_at
    again_at = unbroken_since + LATE_EDITS_LAND_IN
    return again_at if again_at > now else None


async def record_with_retries(
    store: Store, board_id: str, plan: MessagePlan, posted: PostedMessage, timing: Timing
) -> None:
    """Record a new message even through a Redis outage, or the next painter would post it twice."""
    while True:
        try:
            return await record(store, board_id, plan, posted, timing)
        except Unavailable:
            if posted.message == plan.posted.message:
                raise
        await asyncio.sleep(POLL)


async def record(
    store: Store, board_id: str, plan: MessagePlan, posted: PostedMessage, timing: Timing
) -> None:
    """Record what the chat now shows, and what that means for the clock."""
    table, chat = plan.table, plan.room.chat
    subject = table.id if table else board_id

    async def write(tx: Transaction) -> None:
        if await closed_chats.is_withdrawn(tx, board_id, plan):
            if posted.message:
                stale_messages.schedule_deletion(
                    tx, plan.room, plan.placement.thread, posted.message
                )
            return
        timed = [TABLE.key(table.id), TIMER.key(table.id)] if table and plan.awaited else []
        await tx.fetch(POSTED.key(board_id), UPTIME.key(chat.platform), *timed)
        uptime = await uptime_of(tx, chat.platform)
        last = await tx.get(POSTED, board_id) or PostedMessage()
        saved = _reconciled(tx, board_id, plan, last, posted)
        if saved.shut_out and not (table and table.is_live):
            tx.rank(unshown(plan.room.id), subject, tx.now, _REMEMBERED_FOR)
        elif last.shut_out:
            tx.unrank(unshown(plan.room.id), subject)
        if not table:
            tx.put(POSTED, board_id, _dated(saved, last, uptime.at(tx.now)), plan.keep_for)
            return
        tx.put(
            POSTED, board_id, saved, None if table.is_live else keep_for(table) or _REMEMBERED_FOR
        )
        if posted.message != plan.posted.message:
            tx.put(TABLE_ID, message_key(plan.room, posted.message), table.id, _REMEMBERED_FOR)
        if plan.awaited:
            await set_timer(tx, table, timing, uptime.at(tx.now))

    if posted.shut_out and chat.private:
        await store.transact(partial(closed_chats.note_refusal, plan))
    await store.transact(write)


def _dated(posted: PostedMessage, last: PostedMessage, uptime: float) -> PostedMessage:
    is_first = last.first_sent is None and (posted.message or posted.shut_out)
    return replace(posted, first_sent=uptime if is_first else last.first_sent)


def _reconciled(
    tx: Transaction, board_id: str, plan: MessagePlan, last: PostedMessage, ours: PostedMessage
) -> PostedMessage:
    """Return the record that replaces `last`, and delete any message that is now spare."""
    kept, room = ours, plan.room
    if last != plan.posted:
        # Our lease lapsed and another has painted, so either edit may have been the last.
        newer = last if last.message != plan.posted.message else ours
        check_at = max(filter(None, (last.check_at, ours.check_at)), default=None)
        kept = replace(newer, digest="", check_at=check_at)
        tx.schedule(PAINT.of(board_id))
    for spare in (last, ours):
        if spare.chat_id == room.chat.id and spare.message != kept.message and not kept.shut_out:
            stale_messages.schedule_deletion(tx, room, plan.placement.thread, spare.message)
    return kept


async def redraw_boards(store: Store, archive: Archive) -> None:
    """Repaint a restored backup's live boards, which are those that are kept with no expiry."""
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
            posted = await tx.get(POSTED, board_id)
        except NewerData:
            continue
        if posted:
            tx.put(POSTED, board_id, replace(posted, digest=""))
            tx.schedule(PAINT.of(board_id), tx.now + place / _BOARDS_A_SECOND)
