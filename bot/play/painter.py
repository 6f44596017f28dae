"""Brings a table's message up to date. It always draws the newest state."""

import logging
import time
from dataclasses import replace

from bot.adapters.platform import MessageGone, Migrated, Platform, ShutOut
from bot.play import timer
from bot.play.boards import BOARD, TABLE_ID, Board, message_key
from bot.play.intents import Chat
from bot.play.jobs import Job
from bot.play.places import Platforms, place_of
from bot.play.table import TABLE, Table
from bot.play.tables import follow_migration, keep_for
from bot.play.terms import DAY
from bot.play.uptime import uptime_of
from bot.screens.board import table_screen
from bot.store.store import Store
from bot.store.transaction import Transaction

logger = logging.getLogger(__name__)

_REPLIES_WORK_FOR = 90 * DAY
_NO_WAIT = 0.02
"""After a longer wait in line, the table is read again."""


async def paint(store: Store, platforms: Platforms, table_id: str) -> float | None:
    table = await store.get(TABLE, table_id)
    if not table:
        return None
    platform, chat = await place_of(store, platforms, table)
    old = await store.get(BOARD, table_id) or Board()
    message = old.message if old.chat_id == chat.id else ""
    if message and old.edition == table.edition:
        return None
    began = time.time()
    try:
        async with platform.slot(chat):
            if time.time() - began > _NO_WAIT:
                table = await store.get(TABLE, table_id) or table
            shown = await _show(platform, chat, table, message, old)
    except Migrated as migrated:
        new_id = migrated.new_id
        await store.transact(lambda tx: follow_migration(store, tx, chat, new_id))
        return time.time()
    except MessageGone:
        await _note(store, table, chat, replace(old, worn_out=True), waited=None)
        return time.time()
    except ShutOut as reason:
        # Shutting the bot out does not stop a player's clock.
        logger.info("Cannot show table %s: %s", table_id, reason)
        shown = replace(old, shut_out=True)
    except Exception:
        await _note(store, table, chat, old, waited=None)
        raise
    await _note(store, table, chat, shown, waited=time.time() - began)
    if message and shown.message != message and not old.shut_out:
        async with platform.slot(chat):
            await platform.delete(chat, message)
    return None


async def _show(platform: Platform, chat: Chat, table: Table, message: str, old: Board) -> Board:
    screen = table_screen(table)
    if message and old.postings == table.postings and not old.worn_out:
        await platform.edit(chat, message, screen)
    else:
        message = await platform.post(chat, screen)
    return Board(chat.id, message, table.edition, table.postings)


async def _note(store: Store, table: Table, chat: Chat, board: Board, waited: float | None) -> None:
    """Record what the chat now shows. `waited` is None if the board did not get through."""
    uptime = await uptime_of(store, chat.platform, time.time())

    async def note(tx: Transaction) -> None:
        old = await tx.get(BOARD, table.id) or Board()
        now = uptime.at(tx.now)
        if waited is None:
            clock = timer.held(old.timer, now)
        else:
            clock = timer.after_painting(old.timer, table, now, waited)
        tx.put(BOARD, table.id, replace(board, timer=clock), keep_for(table))
        if board.message and board.message != old.message:
            await tx.get(TABLE_ID, key := message_key(chat, board.message))
            tx.put(TABLE_ID, key, table.id, _REPLIES_WORK_FOR)
        if clock and clock != old.timer:
            tx.schedule(Job.CLOCK.of(table.id), tx.now + timer.next_alarm(clock, table) - now)

    await store.transact(note)
