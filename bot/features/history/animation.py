"""Asking for the animation of a past game, and the deferred work of making it."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.base.language import _, speaking
from bot.chat.platform import ShutOut
from bot.chat.screen import Answer, Screen
from bot.engine.serving import EngineFault
from bot.features.history.past_scenes import moment_scene
from bot.features.history.replay import Moment, moments
from bot.features.history.screens import film_screen
from bot.rooms.rooms import ROOM, theme_in
from bot.rooms.terms import MINUTE, TEXT
from bot.store.records import Kind
from bot.store.transaction import Transaction
from bot.tables.jobs import Job
from bot.tables.table import TABLE, Table
from bot.ui import quotas
from bot.ui.context import Desk
from bot.ui.visit import Visit
from core import Seat
from renderer import Look, Scene
from renderer.animation import gif

logger = logging.getLogger(__name__)

_TRIED_FOR = 15 * MINUTE
_NOT_AGAIN_FOR = 30


@dataclass(frozen=True, slots=True)
class Film:
    """An animation that a chat is waiting for."""

    table: str
    game: int
    room: str
    thread: str
    seen_from: Seat
    look: Look
    sent: bool = False


FILM = Kind("film", Film, version=1)


async def order(visit: Visit, table: Table, game: int, seen_from: Seat) -> Answer:
    room = visit.room
    film_id = f"{table.id}:{game}:{room.id}:{visit.chat.thread}"
    ordered = await visit.tx.get(FILM, film_id)
    if ordered and ordered.sent:
        return Answer(_("I have just sent that animation."))
    if not ordered:
        await quotas.join_the_queue(visit, Job.FILM, film_id)
        theme = await theme_in(visit.tx, room)
        look = Look(theme) if theme and theme != TEXT else Look.WALNUT
        ordered = Film(table.id, game, room.id, visit.chat.thread, seen_from, look)
        visit.tx.put(FILM, film_id, ordered, _TRIED_FOR)
        visit.tx.schedule(Job.FILM.of(film_id))
    return Answer(_("The animation is on its way."))


async def film(desk: Desk, film_id: str) -> None:
    store = desk.store
    ordered = await store.get(FILM, film_id)
    room = await store.get(ROOM, ordered.room) if ordered else None
    if not ordered or ordered.sent or not room:
        return
    # Before any drawing, in case this process does not run that platform.
    desk.place(room, ordered.thread)
    try:
        sent = await _send(desk, ordered, room.speaks)
    except ShutOut as reason:
        logger.info("Cannot send an animation of %s: %s", ordered.table, reason)
        sent = False

    async def close(tx: Transaction) -> None:
        if sent:
            tx.put(FILM, film_id, replace(ordered, sent=True), _NOT_AGAIN_FOR)
        else:
            tx.drop(FILM, film_id)

    await store.transact(close)


def scenes(table: Table, game: list[Moment], seen_from: Seat, look: Look) -> list[Scene]:
    """The points keep one player's numbers, which would otherwise flicker with every turn."""
    return [
        replace(moment_scene(table, moment, seen_from), numbered_for=seen_from, look=look)
        for moment in game
    ]


async def _send(desk: Desk, ordered: Film, language: str) -> bool:
    async def post(build: Callable[[], Screen]) -> None:
        await desk.post(ordered.room, ordered.thread, build)

    table = await desk.store.reader().need(TABLE, ordered.table)
    game = await asyncio.to_thread(moments, table, ordered.game)
    with speaking(language):
        frames = await asyncio.to_thread(scenes, table, game, ordered.seen_from, ordered.look)
    try:
        # One call at a time, in a process that yields the processor to live games.
        content = await desk.reviewer.run(gif, frames)
    except EngineFault as fault:
        logger.warning("Could not animate %s: %s", table.id, fault)
        await post(lambda: Screen((_("The animation failed on my side. Please try again."),)))
        return False
    await post(lambda: film_screen(table, ordered.game, game[-1], content))
    return True
