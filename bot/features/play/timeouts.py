"""Act when time is up: expire a challenge, remind a player, or end a match."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.base.language import _, speaking
from bot.chat.buttons import ButtonData, Verb
from bot.chat.platform import ChatForbidden, RateLimited
from bot.chat.screen import Screen
from bot.chat.text import name, phrase
from bot.delivery.stale_messages import schedule_deletion
from bot.rooms.profiles import profile_of
from bot.rooms.rooms import ROOM
from bot.store.transaction import Transaction
from bot.tables import dealer
from bot.tables.clock import BEAT, TIMER, Timer, awaited_uptime, next_alarm
from bot.tables.seat_options import seat_options
from bot.tables.storage import message_key, save
from bot.tables.table import TABLE, Stage, Table
from bot.ui.context import JobContext
from bot.ui.labels import duration
from core.actions import Forfeit


async def check(context: JobContext, table_id: str) -> float | None:
    """Check a table's time, and return when to look again. A new timer schedules this anew."""
    alarm = await context.store.transact(lambda tx: _check(context, tx, table_id))
    if not isinstance(alarm, tuple):
        return alarm
    table, timer, left = alarm
    try:
        await _remind(context, table, timer, left)
    except RateLimited as limited:
        return context.store.now() + min(limited.seconds, max(left, BEAT))
    return context.store.now()


async def _check(
    context: JobContext, tx: Transaction, table_id: str
) -> float | tuple[Table, Timer, float] | None:
    table = await tx.get(TABLE, table_id)
    if not table or not table.is_live:
        tx.drop(TIMER, table_id)
        return None
    if table.stage is Stage.OPEN:
        if tx.now < table.expires:
            return table.expires
        await save(tx, replace(table, stage=Stage.EXPIRED), context.hooks)
        return None
    timer = await tx.get(TIMER, table_id)
    deadline = seat_options(table, table.game.actor, timer).deadline
    if not timer or deadline is None:
        return None
    if dealer.awaits_engine(table):
        return tx.now + BEAT
    uptime = await awaited_uptime(tx, table)
    wait = next_alarm(timer, table) - uptime.proven
    if wait > 0:
        return tx.now + max(wait, BEAT)
    if uptime.proven < deadline:
        return table, timer, deadline - uptime.at(tx.now)
    # Anyone may have shut us out of a shared board, but a player answers for their own.
    fair = timer.seen or table.viewer(table.game.actor) is not None
    await save(
        tx, _out_of_time(table) if fair else replace(table, stage=Stage.UNSEEN), context.hooks
    )
    room, message = await tx.need(ROOM, table.awaited_at.room), timer.reminder.rpartition(":")[2]
    # In another chat, or in a group with a new id, that number is somebody else's message.
    if timer.reminder == message_key(room, message):
        schedule_deletion(tx, room, table.awaited_at.thread, message)
    return None


def _out_of_time(table: Table) -> Table:
    if not table.games_finished and not all(player.has_moved for player in table.players):
        return replace(table, stage=Stage.UNPLAYED)
    # Where a rating is at stake, walking away must not save the loser.
    if not table.terms.clock and not table.rated:
        return replace(table, stage=Stage.ABANDONED)
    return dealer.act(replace(table, timed_out=True), Forfeit(table.game.actor))


async def _remind(context: JobContext, table: Table, timer: Timer, left: float) -> None:
    reader, view = context.store.reader(), table.awaited_at
    room = await reader.need(ROOM, view.room)
    platform, chat = context.locate(room, view.thread)
    player, posted = table.players[table.game.actor], ""
    sees_the_clock = table.terms.match_clock and player.on_touch
    if not sees_the_clock and (await profile_of(reader, player.person)).reminded:
        # This job also ends the match, so it waits for the chat no longer than the time left.
        limit = asyncio.timeout(max(left, BEAT))
        with suppress(ChatForbidden, TimeoutError), speaking(room.speaks):
            async with limit, context.slot(platform, chat, owner=table.owner):
                newest = await context.store.get(TABLE, table.id)
                if newest and newest.stage is Stage.PLAYING and timer.is_running(newest):
                    posted = message_key(room, await platform.post(chat, reminder(newest, left)))

    async def note(tx: Transaction) -> None:
        if (newest := await tx.get(TIMER, table.id)) and newest.turn == timer.turn:
            tx.put(TIMER, table.id, replace(newest, reminded=True, reminder=posted))

    await context.store.transact(note)


def reminder(table: Table, seconds_left: float) -> Screen:
    seat = table.game.actor
    person = table.person(seat)
    text = _("{who}, it is your turn against {opponent}. In {time} your time runs out.")
    if not table.terms.clock:
        text = _("{who}, it is your turn against {opponent}. In {time} the game is closed.")
    who, opponent = name(person, ping=True), name(table.person(seat.other))
    words = ("⏰ ", *phrase(text, who=who, opponent=opponent, time=duration(seconds_left)))
    show = ButtonData(Verb.CHOOSE, table.id, detail=f"board {seat}").button(_("Show the board"))
    return Screen(words, ((show,),), awaits=person)
