"""Brings a board's message up to date. It always draws the newest state."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.intents import Chat
from bot.chat.platform import ChatForbidden, MessageGone, Outage, Platform
from bot.delivery.delivery_state import doubted, note, note_patiently
from bot.delivery.posted import MessagePlan, Planner, PostedMessage
from bot.tables import clock
from bot.tables.clock import Timer
from bot.tables.table import Table
from bot.ui.context import JobContext

logger = logging.getLogger(__name__)

_NO_WAIT = 0.02
"""After a longer wait in line, the subject is read again."""


async def plan_message(
    planners: Sequence[Planner], context: JobContext, board_id: str
) -> MessagePlan | None:
    reader = context.store.reader()
    for planner in planners:
        if plan := await planner(context, reader, board_id):
            return plan
    return None


async def paint(planners: Sequence[Planner], context: JobContext, board_id: str) -> float | None:
    store = context.store
    plan = await plan_message(planners, context, board_id)
    if not plan:
        return None
    platform, chat = context.locate(plan.room, plan.view.thread)
    shown = old = plan.board
    began = store.now()
    try:
        if _must_post(plan, chat) or _is_behind(plan, began):
            async with context.slot(platform, chat, urgent=bool(plan.table)):
                if store.now() - began > _NO_WAIT:
                    newer = await plan_message(planners, context, board_id)
                    if not newer or newer.view.room != plan.view.room:
                        return store.now()
                    plan, old = newer, newer.board
                shown = await _show(platform, chat, plan, store.now())
    except MessageGone:
        await note(store, board_id, plan, replace(old, worn_out=True), _unchanged)
        return store.now()
    except ChatForbidden as reason:
        # Shutting the bot out does not stop a player's clock.
        logger.info("Cannot show %s: %s", board_id, reason)
        shown = replace(old, shut_out=True, digest="", check_at=_check_to_come(old, store.now()))
    except Exception as error:
        # The message may have changed all the same, if only the reply was lost.
        outage = isinstance(error, Outage)
        held = partial(clock.held, waited=store.now() - began if outage else 0)
        await note(store, board_id, plan, doubted(old, store.now(), in_flight=outage), held)
        raise
    painted = partial(clock.painted, waited=store.now() - began, seen=not shown.shut_out)
    await note_patiently(store, board_id, plan, shown, painted)
    return min(filter(None, (plan.call_at, shown.check_at)), default=None)


def _is_behind(plan: MessagePlan, now: float) -> bool:
    check_at = plan.board.check_at
    return plan.digest != plan.board.digest or bool(check_at and check_at <= now)


def _must_post(plan: MessagePlan, chat: Chat) -> bool:
    old = plan.board
    moved = old.chat_id != chat.id or old.postings != plan.view.postings
    return moved or old.worn_out or plan.calling is not None


async def _show(platform: Platform, chat: Chat, plan: MessagePlan, now: float) -> PostedMessage:
    old = plan.board
    message, called, check_at = old.message, old.called, _check_to_come(old, now)
    if _must_post(plan, chat):
        message = await platform.post(chat, plan.calling or plan.screen)
    else:
        await platform.edit(chat, message, plan.screen)
    if plan.calling and plan.table:
        called = clock.turn(plan.table)
    return PostedMessage(
        chat.id, message, plan.digest, plan.view.postings, called, check_at=check_at
    )


def _check_to_come(board: PostedMessage, now: float) -> float | None:
    """Only an edit that is sent after its time stands for the check."""
    return board.check_at if board.check_at and board.check_at > now else None


def _unchanged(clock: Timer | None, table: Table, now: float) -> Timer | None:
    """A player can delete a board, so the wait for a new one is not given back."""
    return clock
