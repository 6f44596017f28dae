"""Bring a posted message up to date. The painter always draws the newest state."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.intents import Chat
from bot.chat.platform import ChatForbidden, MessageGone, Outage, Platform
from bot.chat.screen import Screen
from bot.delivery.delivery_state import check_to_come, record, record_with_retries, unverified
from bot.delivery.posted import MessagePlan, Planner, PostedMessage
from bot.store.transaction import Transaction
from bot.tables import clock
from bot.tables.clock import ClockReading, Timer
from bot.tables.table import Table
from bot.ui.context import JobContext

logger = logging.getLogger(__name__)

_NO_WAIT = 0.02
"""After a longer wait for the rate limit, the state is read again."""


async def plan_message(
    planners: Sequence[Planner],
    context: JobContext,
    board_id: str,
    reader: Transaction | None = None,
) -> MessagePlan | None:
    reader = reader or context.store.reader()
    for planner in planners:
        if plan := await planner(context, reader, board_id):
            return plan
    return None


async def paint(planners: Sequence[Planner], context: JobContext, board_id: str) -> float | None:
    store, reader = context.store, context.store.reader()
    plan = await plan_message(planners, context, board_id, reader)
    if not plan:
        return None
    platform, chat = context.locate(plan.room, plan.placement.thread)
    shown = old = plan.posted
    uptime = await clock.uptime_of(reader, chat.platform)
    # The wait is counted in uptime, so that downtime within it is not given back twice.
    since, unbroken_since = uptime.at(reader.now), uptime.unbroken_since(reader.now)
    began = store.now()
    try:
        if (must_post := _must_post(plan, chat)) or _is_behind(plan, began):
            editing = "" if must_post else old.message
            urgent = bool(plan.table and not plan.table.on_touch)
            async with context.slot(
                platform, chat, urgent=urgent, owner=plan.owner, editing=editing
            ):
                if store.now() - began > _NO_WAIT:
                    reader = store.reader()
                    newer = await plan_message(planners, context, board_id, reader)
                    if not newer or newer.placement.room != plan.placement.room:
                        return store.now()
                    plan, old = newer, newer.posted
                screen = plan.to_send(await _clocks(reader, plan, since))
                check_at = check_to_come(old, store.now(), unbroken_since)
                shown = await _show(platform, chat, plan, screen, check_at)
    except MessageGone:
        await record(store, board_id, plan, replace(old, worn_out=True), _unchanged)
        return store.now()
    except ChatForbidden as reason:
        # Shutting the bot out does not stop a player's clock.
        logger.info("Cannot show %s: %s", board_id, reason)
        check_at = check_to_come(old, store.now(), unbroken_since)
        shown = replace(old, shut_out=True, digest="", check_at=check_at)
    except Exception as error:
        # The message may have changed all the same, if only the reply was lost.
        doubted = unverified(old, store.now(), in_flight=isinstance(error, Outage))
        await record(store, board_id, plan, doubted, partial(clock.held, since=since))
        raise
    painted = partial(clock.painted, since=since, seen=not shown.shut_out)
    await record_with_retries(store, board_id, plan, shown, painted)
    return min(filter(None, (plan.ping_at, shown.check_at)), default=None)


def _is_behind(plan: MessagePlan, now: float) -> bool:
    check_at = plan.posted.check_at
    return plan.digest != plan.posted.digest or bool(check_at and check_at <= now)


def _must_post(plan: MessagePlan, chat: Chat) -> bool:
    old = plan.posted
    moved = old.chat_id != chat.id or old.postings != plan.placement.postings
    return moved or old.worn_out or plan.with_ping is not None


async def _clocks(reader: Transaction, plan: MessagePlan, since: float) -> ClockReading:
    if not plan.table:
        return ClockReading()
    return await clock.read_clock(reader, plan.table, waiting_since=since if plan.awaited else None)


async def _show(
    platform: Platform, chat: Chat, plan: MessagePlan, screen: Screen, check_at: float | None
) -> PostedMessage:
    old = plan.posted
    message, called = old.message, old.called
    screen = replace(screen, table=plan.table.id if plan.table else "")
    if _must_post(plan, chat):
        message = await platform.post(chat, screen)
    else:
        await platform.edit(chat, message, screen)
    if plan.with_ping and plan.table:
        called = clock.turn(plan.table)
    return PostedMessage(
        chat.id, message, plan.digest, plan.placement.postings, called, check_at=check_at
    )


def _unchanged(clock: Timer | None, table: Table, now: float) -> Timer | None:
    """Leave the timer alone. A player can delete a board, so that wait is not given back."""
    return clock
