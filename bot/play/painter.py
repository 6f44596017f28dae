"""Brings a board's message up to date. It always draws the newest state."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.adapters.platform import MessageGone, Outage, Platform, ShutOut
from bot.club.rooms import ROOM
from bot.play import timer
from bot.play.boards import BOARD, TABLE_ID, Board, message_key
from bot.play.desk import Desk
from bot.play.intents import Chat
from bot.play.jobs import Job
from bot.play.table import Table
from bot.play.tables import keep_for, unshown
from bot.play.terms import DAY
from bot.play.timer import TIMER, Timer
from bot.play.uptime import UPTIME, uptime_of
from bot.play.viewing import Viewing, viewing_of
from bot.review.study import KEPT_FOR
from bot.store.client import Unavailable
from bot.store.due import POLL
from bot.store.store import Store
from bot.store.transaction import Transaction

logger = logging.getLogger(__name__)

_Timing = Callable[[Timer | None, Table, float], Timer | None]

_REMEMBERED_FOR = 90 * DAY
"""Which table a message shows, and which message shows a finished table."""
LATE_EDITS_LAND_IN = 45.0
"""Seconds. An edit that timed out may yet arrive, and overwrite a newer one."""
_NO_WAIT = 0.02
"""After a longer wait in line, the subject is read again."""


async def paint(desk: Desk, board_id: str) -> float | None:
    store = desk.store
    viewing = await viewing_of(desk, board_id)
    if not viewing:
        return None
    platform, chat = desk.place(viewing.room, viewing.view.thread)
    shown = old = viewing.board
    began = time.time()
    try:
        if _must_post(viewing, chat) or _is_behind(viewing):
            async with desk.slot(platform, chat, urgent=isinstance(viewing.subject, Table)):
                if time.time() - began > _NO_WAIT:
                    newer = await viewing_of(desk, board_id)
                    if not newer or newer.view.room != viewing.view.room:
                        return time.time()
                    viewing, old = newer, newer.board
                shown = await _show(platform, chat, viewing)
    except MessageGone:
        await _note(store, board_id, viewing, replace(old, worn_out=True), _unchanged)
        return time.time()
    except ShutOut as reason:
        # Shutting the bot out does not stop a player's clock.
        logger.info("Cannot show %s: %s", board_id, reason)
        shown = replace(old, shut_out=True, digest="", check_at=None)
    except Exception as error:
        # The message may have changed all the same, if only the reply was lost.
        outage = isinstance(error, Outage)
        held = partial(timer.held, waited=time.time() - began if outage else 0)
        await _note(store, board_id, viewing, _doubted(old, in_flight=outage), held)
        raise
    painted = partial(timer.painted, waited=time.time() - began, seen=not shown.shut_out)
    await _note_patiently(store, board_id, viewing, shown, painted)
    return min(filter(None, (viewing.call_at, shown.check_at)), default=None)


async def sweep(desk: Desk, subject: str) -> None:
    """Delete a board that has been posted anew."""
    message, room_id, thread = subject.split(" ", 2)
    if room := await desk.store.get(ROOM, room_id):
        platform, chat = desk.place(room, thread)
        async with desk.slot(platform, chat):
            await platform.delete(chat, message)


async def doubt(desk: Desk, board_id: str, *, in_flight: bool) -> None:
    """A painter that died or lost Redis may have sent an edit, and not noted it."""

    async def forget_digest(tx: Transaction) -> None:
        if board := await tx.get(BOARD, board_id):
            tx.put(BOARD, board_id, _doubted(board, in_flight=in_flight))

    await desk.store.transact(forget_digest)


def _doubted(board: Board, *, in_flight: bool) -> Board:
    if in_flight and board.message:
        board = replace(board, check_at=time.time() + LATE_EDITS_LAND_IN)
    return replace(board, digest="")


def _is_behind(viewing: Viewing) -> bool:
    check_at = viewing.board.check_at
    return viewing.digest != viewing.board.digest or bool(check_at and check_at <= time.time())


def _must_post(viewing: Viewing, chat: Chat) -> bool:
    old = viewing.board
    moved = old.chat_id != chat.id or old.postings != viewing.view.postings
    return moved or old.worn_out or viewing.calling is not None


async def _show(platform: Platform, chat: Chat, viewing: Viewing) -> Board:
    message, called, check_at = viewing.board.message, viewing.board.called, viewing.board.check_at
    if _must_post(viewing, chat):
        message = await platform.post(chat, viewing.calling or viewing.screen)
    else:
        await platform.edit(chat, message, viewing.screen)
    if viewing.calling and isinstance(viewing.subject, Table):
        called = timer.turn(viewing.subject)
    shown = Board(chat.id, message, viewing.digest, viewing.view.postings, called)
    return replace(shown, check_at=check_at if check_at and check_at > time.time() else None)


def _unchanged(clock: Timer | None, table: Table, now: float) -> Timer | None:
    """A player can delete a board, so the wait for a new one is not given back."""
    return clock


async def _note_patiently(
    store: Store, board_id: str, viewing: Viewing, board: Board, timing: _Timing
) -> None:
    """Nobody else knows a new message's id, and the next painter would post its twin."""
    while True:
        try:
            return await _note(store, board_id, viewing, board, timing)
        except Unavailable:
            if board.message == viewing.board.message:
                raise
        await asyncio.sleep(POLL)


async def _note(
    store: Store, board_id: str, viewing: Viewing, board: Board, timing: _Timing
) -> None:
    """Record what the chat now shows, and what that means for the clock."""
    table, chat = viewing.subject, viewing.room.chat

    async def note(tx: Transaction) -> None:
        await tx.fetch(BOARD.key(board_id), TIMER.key(table.id), UPTIME.key(chat.platform))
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
        elif table.ended and await tx.get(TIMER, table.id) is not None:
            # The note of the board before this one came after the end, and started it again.
            tx.schedule(Job.CLOCK.of(table.id))

    await store.transact(note)


async def _time(tx: Transaction, table: Table, timing: _Timing, now: float) -> None:
    running = await tx.get(TIMER, table.id)
    if running and running.is_past(table):
        return  # The other player's board has got ahead of this one.
    if clock := timing(running, table, now):
        tx.put(TIMER, table.id, clock)
        tx.schedule(Job.CLOCK.of(table.id), tx.now + timer.next_alarm(clock, table) - now)


def _succeed(tx: Transaction, board_id: str, viewing: Viewing, last: Board, ours: Board) -> Board:
    """What to note in place of `last`. A message that is no longer the board is swept."""
    kept, room = ours, viewing.room
    if last != viewing.board:
        # Our lease lapsed and another has painted, so either edit may have been the last.
        kept = replace(last if last.message != viewing.board.message else ours, digest="")
        tx.schedule(Job.PAINT.of(board_id))
    for spare in (last, ours):
        if spare.chat_id == room.chat.id and spare.message != kept.message and not spare.shut_out:
            tx.schedule(Job.SWEEP.of(f"{spare.message} {room.id} {viewing.view.thread}"))
    return kept
