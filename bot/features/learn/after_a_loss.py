"""Tell a beginner who has lost to the bot the one thing to do better, and offer its lesson."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from bot.base.language import _, ngettext
from bot.chat.intents import Person
from bot.chat.platform import ChatForbidden
from bot.chat.screen import Screen
from bot.chat.text import SHORT_NAME, Text, lines, name, phrase
from bot.engine.serving import EngineFault
from bot.engine.situation import Situation
from bot.engine.weak_spot import WeakSpot, weak_spot
from bot.features.learn.course_screens import lesson_button
from bot.features.learn.lesson import BestPlay, Lesson
from bot.features.learn.lessons import LESSONS, PROGRESS, Progress, lesson_on
from bot.rooms.profiles import profile_of
from bot.store.job_queue import JobKind
from bot.store.transaction import Transaction
from bot.tables import log
from bot.tables.rated_positions import is_among, rated_positions
from bot.tables.table import TABLE, Table
from bot.ui.context import JobContext
from bot.ui.labels import GAMES
from core import Move, NardyError, Seat, Variant
from core.game import Ending

logger = logging.getLogger(__name__)

ADVISE = JobKind("advise")
_MOST_PLAYS = 100
"""Only so many of the player's last plays are looked at."""


async def order(tx: Transaction, table: Table) -> Table:
    """Order advice for a beginner who has lost one game to the bot, and did not just walk away.

    Anyone else wants the board's Review button, which the advice would push out of sight.
    """
    if not table.bot or not table.bot.is_for_beginners or table.match.length > 1:
        return table
    result = table.game.result
    lost = table.match.winner is Seat.BLACK
    played_out = result and result.ending is not Ending.FORFEITED
    if lost and played_out and (await profile_of(tx, table.person(Seat.WHITE))).tips:
        tx.schedule(ADVISE.of(table.id))
    return table


async def advise(context: JobContext, table_id: str) -> None:
    if not (table := await context.store.get(TABLE, table_id)):
        return
    with context.one_at_a_time(ADVISE, table.owner):
        spot = await _weak_spot(context, table)
    # The player may have been forgotten meanwhile.
    table = await context.store.get(TABLE, table_id)
    if not table or not (person := table.person(Seat.WHITE)).id:
        return
    if spot:
        screen = partial(_to_do_better, person, spot, table.terms.rules.variant)
    elif lesson := _next_lesson(table, await context.store.get(PROGRESS, person.id) or Progress()):
        screen = partial(_to_learn_next, person, lesson)
    else:
        return
    where = table.placements[table.viewer(Seat.WHITE)]
    with suppress(ChatForbidden):
        await context.post(where.room, where.thread, screen, table.owner)


async def _weak_spot(context: JobContext, table: Table) -> WeakSpot | None:
    withheld = await rated_positions(context.store, table.person(Seat.WHITE))
    try:
        plays = (await asyncio.to_thread(list, _own_plays(table)))[-_MOST_PLAYS:]
        plays = [play for play in plays if not is_among(play[0].game, withheld)]
        return await context.review_engine.run(weak_spot, plays) if plays else None
    except (EngineFault, NardyError) as fault:
        logger.warning("Could not go over table %s: %s", table.id, fault)
        return None


def _own_plays(table: Table) -> Iterator[tuple[Situation, Move]]:
    match = table.first_match
    for action in log.actions(table.log):
        if isinstance(action, Move) and match.game and match.game.turn is Seat.WHITE:
            yield Situation.of(match), action
        match = match.apply(action)


def _next_lesson(table: Table, progress: Progress) -> Lesson | None:
    """Return the first unsolved lesson in this game's strategy, or in its rules if it has none."""
    own = [one for one in LESSONS if one.rules.variant is table.terms.rules.variant]
    strategy = [one for one in own if isinstance(one.task, BestPlay)]
    return next((one for one in strategy or own if not progress.has(one)), None)


def _to_do_better(person: Person, spot: WeakSpot, game: Variant) -> Screen:
    lesson = lesson_on(spot.idea)
    heading = _("💡 {who}, one thing to do better: <b>{title}</b>")
    how_often = ngettext(
        "You missed this on {n} turn, and it cost you most.",
        "You missed this on {n} turns, and it cost you most.",
        spot.turns,
    )
    text: list[Text | str] = [
        phrase(heading, who=name(person, SHORT_NAME), title=_(lesson.title)),
        how_often.format(n=spot.turns),
    ]
    if lesson.rules.variant is not game:
        note = _("The lesson shows this in another game: {game}.")
        text.append(note.format(game=_(GAMES[lesson.rules.variant])))
    return Screen(lines(text), ((lesson_button(lesson),),))


def _to_learn_next(person: Person, lesson: Lesson) -> Screen:
    text = _("💡 {who}, one thing to learn for the next game: <b>{title}</b>")
    words = phrase(text, who=name(person, SHORT_NAME), title=_(lesson.title))
    return Screen(words, ((lesson_button(lesson),),))
