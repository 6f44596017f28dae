"""Brings a board's message up to date. It always draws the newest state."""

import hashlib
import logging
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.adapters.platform import MessageGone, Platform, ShutOut
from bot.play import timer
from bot.play.boards import BOARD, TABLE_ID, Board, message_key
from bot.play.desk import Desk
from bot.play.intents import Chat
from bot.play.jobs import Job
from bot.play.table import Table
from bot.play.tables import keep_for
from bot.play.terms import DAY
from bot.play.timer import TIMER, Timer
from bot.play.uptime import UPTIME, uptime_of
from bot.play.viewing import Viewing, viewing_of
from bot.review.study import KEPT_FOR
from bot.store.store import Store
from bot.store.transaction import Transaction

logger = logging.getLogger(__name__)

_Timing = Callable[[Timer | None, Table, float], Timer | None]

_REPLIES_WORK_FOR = 90 * DAY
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
        if _must_post(viewing, chat) or _digest(desk, viewing) != old.digest:
            async with desk.slot(platform, chat):
                if time.time() - began > _NO_WAIT:
                    newer = await viewing_of(desk, board_id)
                    if not newer or newer.view.room != viewing.view.room:
                        return time.time()
                    viewing = newer
                shown = await _show(desk, platform, chat, viewing)
    except MessageGone:
        await _note(store, board_id, viewing, replace(old, worn_out=True), _unchanged)
        return time.time()
    except ShutOut as reason:
        # Shutting the bot out does not stop a player's clock.
        logger.info("Cannot show %s: %s", board_id, reason)
        shown = replace(old, shut_out=True, digest="")
    except Exception:
        # The message may have changed all the same, if only the reply was lost.
        await _note(store, board_id, viewing, replace(old, digest=""), timer.held)
        raise
    painted = partial(timer.painted, waited=time.time() - began, seen=not shown.shut_out)
    await _note(store, board_id, viewing, shown, painted)
    if old.chat_id == chat.id and shown.message != old.message and not old.shut_out:
        async with desk.slot(platform, chat):
            await platform.delete(chat, old.message)
    return viewing.call_at


def _must_post(viewing: Viewing, chat: Chat) -> bool:
    old = viewing.board
    moved = old.chat_id != chat.id or old.postings != viewing.view.postings
    return moved or old.worn_out or viewing.calling is not None


def _digest(desk: Desk, viewing: Viewing) -> str:
    return hashlib.blake2b(repr(viewing.screen).encode(), digest_size=6, salt=desk.run).hexdigest()


async def _show(desk: Desk, platform: Platform, chat: Chat, viewing: Viewing) -> Board:
    message, called = viewing.board.message, viewing.board.called
    if _must_post(viewing, chat):
        message = await platform.post(chat, viewing.calling or viewing.screen)
    else:
        await platform.edit(chat, message, viewing.screen)
    if viewing.calling and isinstance(viewing.subject, Table):
        called = timer.turn(viewing.subject)
    return Board(chat.id, message, _digest(desk, viewing), viewing.view.postings, called)


def _unchanged(clock: Timer | None, table: Table, now: float) -> Timer | None:
    """A player can delete a board, so the wait for a new one is not given back."""
    return clock


async def _note(
    store: Store, board_id: str, viewing: Viewing, board: Board, timing: _Timing
) -> None:
    """Record what the chat now shows, and what that means for the clock."""
    table, chat = viewing.subject, viewing.room.chat

    async def note(tx: Transaction) -> None:
        if not isinstance(table, Table):
            tx.put(BOARD, board_id, board, KEPT_FOR)
            return
        tx.put(BOARD, board_id, board, keep_for(table))
        if board.message != viewing.board.message:
            key = message_key(viewing.room, board.message)
            tx.put(TABLE_ID, key, table.id, _REPLIES_WORK_FOR)
        if viewing.awaited:
            await tx.fetch(TIMER.key(table.id), UPTIME.key(chat.platform))
            now = (await uptime_of(tx, chat.platform)).at(tx.now)
            if clock := timing(await tx.get(TIMER, table.id), table, now):
                tx.put(TIMER, table.id, clock)
                tx.schedule(Job.CLOCK.of(table.id), tx.now + timer.next_alarm(clock, table) - now)

    await store.transact(note)
