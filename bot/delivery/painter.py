"""Brings a board's message up to date. It always draws the newest state."""

import logging
import time
from dataclasses import replace
from functools import partial

from bot.chat.intents import Chat
from bot.chat.platform import MessageGone, Outage, Platform, ShutOut
from bot.delivery.delivery_state import doubted, note, note_patiently
from bot.delivery.posted import Board
from bot.features.play.viewing import Viewing, viewing_of
from bot.tables import clock
from bot.tables.clock import Timer
from bot.tables.table import Table
from bot.ui.context import Desk

logger = logging.getLogger(__name__)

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
        await note(store, board_id, viewing, replace(old, worn_out=True), _unchanged)
        return time.time()
    except ShutOut as reason:
        # Shutting the bot out does not stop a player's clock.
        logger.info("Cannot show %s: %s", board_id, reason)
        shown = replace(old, shut_out=True, digest="", check_at=_check_to_come(old))
    except Exception as error:
        # The message may have changed all the same, if only the reply was lost.
        outage = isinstance(error, Outage)
        held = partial(clock.held, waited=time.time() - began if outage else 0)
        await note(store, board_id, viewing, doubted(old, in_flight=outage), held)
        raise
    painted = partial(clock.painted, waited=time.time() - began, seen=not shown.shut_out)
    await note_patiently(store, board_id, viewing, shown, painted)
    return min(filter(None, (viewing.call_at, shown.check_at)), default=None)


def _is_behind(viewing: Viewing) -> bool:
    check_at = viewing.board.check_at
    return viewing.digest != viewing.board.digest or bool(check_at and check_at <= time.time())


def _must_post(viewing: Viewing, chat: Chat) -> bool:
    old = viewing.board
    moved = old.chat_id != chat.id or old.postings != viewing.view.postings
    return moved or old.worn_out or viewing.calling is not None


async def _show(platform: Platform, chat: Chat, viewing: Viewing) -> Board:
    old = viewing.board
    message, called, check_at = old.message, old.called, _check_to_come(old)
    if _must_post(viewing, chat):
        message = await platform.post(chat, viewing.calling or viewing.screen)
    else:
        await platform.edit(chat, message, viewing.screen)
    if viewing.calling and isinstance(viewing.subject, Table):
        called = clock.turn(viewing.subject)
    return Board(chat.id, message, viewing.digest, viewing.view.postings, called, check_at=check_at)


def _check_to_come(board: Board) -> float | None:
    """Only an edit that is sent after its time stands for the check."""
    return board.check_at if board.check_at and board.check_at > time.time() else None


def _unchanged(clock: Timer | None, table: Table, now: float) -> Timer | None:
    """A player can delete a board, so the wait for a new one is not given back."""
    return clock
