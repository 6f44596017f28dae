"""Brings the message of a table or a study up to date. It always draws the newest state."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.adapters.platform import MessageGone, Migrated, Platform, ShutOut
from bot.play import timer
from bot.play.boards import BOARD, TABLE_ID, Board, message_key
from bot.play.desk import Desk
from bot.play.intents import Chat
from bot.play.jobs import Job
from bot.play.table import TABLE, Table
from bot.play.tables import follow_migration, keep_for
from bot.play.terms import DAY
from bot.play.timer import Timer
from bot.play.uptime import UPTIME, uptime_of
from bot.review.study import KEPT_FOR, STUDY, Study
from bot.screens.board import table_screen
from bot.screens.review import study_screen
from bot.store.store import Store
from bot.store.transaction import Transaction

logger = logging.getLogger(__name__)

Subject = Table | Study
_Timing = Callable[[Timer | None, Table, float], Timer | None]

_REPLIES_WORK_FOR = 90 * DAY
_NO_WAIT = 0.02
"""After a longer wait in line, the subject is read again."""


async def paint(desk: Desk, subject_id: str) -> float | None:
    store = desk.store
    reader = store.reader()
    await reader.fetch(TABLE.key(subject_id), BOARD.key(subject_id))
    subject = await _load(reader, subject_id)
    if not subject:
        return None
    platform, chat = await desk.place(subject.room, subject.thread)
    old = await reader.get(BOARD, subject_id) or Board()
    message = old.message if old.chat_id == chat.id else ""
    if message and old.edition == subject.edition:
        return None
    began = time.time()
    try:
        async with platform.slot(chat):
            if time.time() - began > _NO_WAIT:
                subject = await _load(store.reader(), subject_id) or subject
            shown = await _show(platform, chat, subject, message, old)
    except Migrated as migrated:
        new_id = migrated.new_id
        await store.transact(lambda tx: follow_migration(store, tx, chat, new_id))
        return time.time()
    except MessageGone:
        await _note(store, subject, chat, replace(old, worn_out=True), _unchanged)
        return time.time()
    except ShutOut as reason:
        # Shutting the bot out does not stop a player's clock.
        logger.info("Cannot show %s: %s", subject_id, reason)
        shown = replace(old, shut_out=True)
    except Exception:
        await _note(store, subject, chat, old, timer.held)
        raise
    painted = partial(timer.painted, waited=time.time() - began, seen=not shown.shut_out)
    await _note(store, subject, chat, shown, painted)
    if message and shown.message != message and not old.shut_out:
        async with platform.slot(chat):
            await platform.delete(chat, message)
    return None


async def _load(tx: Transaction, subject_id: str) -> Subject | None:
    return await tx.get(TABLE, subject_id) or await tx.get(STUDY, subject_id)


async def _show(
    platform: Platform, chat: Chat, subject: Subject, message: str, old: Board
) -> Board:
    screen = table_screen(subject) if isinstance(subject, Table) else study_screen(subject)
    if message and old.postings == subject.postings and not old.worn_out:
        await platform.edit(chat, message, screen)
    else:
        message = await platform.post(chat, screen)
    return Board(chat.id, message, subject.edition, subject.postings)


def _unchanged(clock: Timer | None, table: Table, now: float) -> Timer | None:
    """A player can delete a board, so the wait for a new one is not given back."""
    return clock


async def _note(store: Store, subject: Subject, chat: Chat, board: Board, timing: _Timing) -> None:
    """Record what the chat now shows, and what that means for the clock."""

    async def note(tx: Transaction) -> None:
        await tx.fetch(BOARD.key(subject.id), UPTIME.key(chat.platform))
        old = await tx.get(BOARD, subject.id) or Board()
        if isinstance(subject, Study):
            tx.put(BOARD, subject.id, board, KEPT_FOR)
            return
        now = (await uptime_of(tx, chat.platform)).at(tx.now)
        clock = timing(old.timer, subject, now)
        tx.put(BOARD, subject.id, replace(board, timer=clock), keep_for(subject))
        if board.message and board.message != old.message:
            tx.put(TABLE_ID, message_key(chat, board.message), subject.id, _REPLIES_WORK_FOR)
        if clock:
            tx.schedule(Job.CLOCK.of(subject.id), tx.now + timer.next_alarm(clock, subject) - now)

    await store.transact(note)
