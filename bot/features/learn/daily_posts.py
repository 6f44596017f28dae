"""Post the puzzle every day in the chats that have asked for it, with those who have solved it."""

from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from typing import NamedTuple

from bot.base.language import _
from bot.base.time import DAY, HOUR
from bot.chat.intents import Person
from bot.chat.screen import Screen
from bot.chat.text import Text, length, name, phrase
from bot.delivery.posted import POSTED, MessagePlan, plan_for
from bot.engine.puzzles import Puzzle
from bot.features.learn.daily import KEPT_FOR, PUZZLE, STREAK, Daily, Streak
from bot.features.learn.puzzle_screens import question
from bot.features.learn.puzzles import Attempt, of_the_day
from bot.rooms.rooms import ROOM, Room, private_rooms
from bot.store.job_queue import JobKind
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.storage import PAINT
from bot.tables.table import Placement, Table
from bot.ui.context import JobContext, RequestContext
from bot.ui.zones import local
from core.numbering import Numbering

POST_DAILY = JobKind("daily")
QUIET_AFTER = 7 * DAY
"""Nothing is posted where nobody has finished a game, or answered a post, for this long."""
_LATEST = 3 * HOUR
"""After a longer downtime, that day's post is left out rather than sent at an odd hour."""
_SOLVERS_GATHER_FOR = 30
_MOST_NAMED = 100
_POSTS_REMEMBERED = 100
_ROOM_FOR_NAMES = 600
_MESSAGE = "daily-"


@dataclass(frozen=True, slots=True)
class Subscription:
    hour: int
    thread: str
    posted: float
    """It was last posted, or switched on, at this time."""
    active: float
    """Somebody last played here at about this time."""

    def last_due(self, zone: str, now: float) -> float:
        return max(at for at in self._times(zone, now) if at <= now)

    def next_due(self, zone: str, now: float) -> float:
        return min(at for at in self._times(zone, now) if at > now)

    def _times(self, zone: str, now: float) -> list[float]:
        here = local(now, zone)
        days = (here.date() + timedelta(ahead) for ahead in (-1, 0, 1))
        return [datetime.combine(day, time(self.hour), here.tzinfo).timestamp() for day in days]


class Solver(NamedTuple):
    person: Person
    streak: int


@dataclass(frozen=True, slots=True)
class DailyPost:
    key: str
    """This is the key of its puzzle."""
    numbering: Numbering
    view: Placement
    solvers: tuple[Solver, ...] = ()
    unnamed: int = 0
    """So many more have solved it than are kept."""


SUBSCRIPTION = Kind("daily", Subscription)
"""This is kept under a room's id."""
DAILY_POST = Kind("daily-post", DailyPost)
"""This is kept under a room's id and its puzzle's day."""


async def post(context: JobContext, room_id: str) -> float | None:
    """Post today's puzzle if it is due. It looks every hour, as the room's zone may change."""
    store, now = context.store, context.store.now()
    room, wanted = await store.get(ROOM, room_id), await store.get(SUBSCRIPTION, room_id)
    if not room or not wanted:
        return None
    due = wanted.last_due(room.zone, now)
    if wanted.posted < due and now - due < _LATEST and now - wanted.active < QUIET_AFTER:
        daily = Daily.at(due, room.defaults.rules)
        if not room.closed and await of_the_day(context, daily):
            await store.transact(lambda tx: _publish(tx, room, daily))
    return min(wanted.next_due(room.zone, now), now + HOUR)


async def _publish(tx: Transaction, room: Room, daily: Daily) -> None:
    if not (wanted := await tx.get(SUBSCRIPTION, room.id)):
        return
    tx.put(SUBSCRIPTION, room.id, replace(wanted, posted=tx.now))
    if not await tx.get(DAILY_POST, post_id := _post_id(room.id, daily.day)):
        view = Placement(room.id, wanted.thread)
        tx.put(DAILY_POST, post_id, DailyPost(daily.key, room.defaults.numbering, view), KEPT_FOR)
        tx.schedule(PAINT.of(_MESSAGE + post_id))


async def note_attempt(request: RequestContext, attempt: Attempt) -> None:
    """Add whoever has solved a post's puzzle to that post."""
    tx, sender, daily = request.tx, request.sender, Daily.parse(attempt.key)
    await _note_activity(tx, request.room.id)
    post_id = _post_id(request.room.id, daily.day if daily else 0)
    old = await tx.get(DAILY_POST, post_id)
    if not old or old.key != attempt.key or not attempt.solved:
        return
    if await request.store.place(_solved_by(sender), post_id) is not None:
        return
    solver = Solver(sender, (await tx.get(STREAK, sender.id) or Streak()).days)
    solvers = sorted((*old.solvers, solver), key=lambda each: -each.streak)
    unnamed = old.unnamed + len(solvers[_MOST_NAMED:])
    new = replace(old, solvers=tuple(solvers[:_MOST_NAMED]), unnamed=unnamed)
    tx.put(DAILY_POST, post_id, new, KEPT_FOR)
    tx.rank(_solved_by(sender), post_id, tx.now, 2 * KEPT_FOR)
    for stale in await request.store.ranked(_solved_by(sender), start=_POSTS_REMEMBERED):
        tx.unrank(_solved_by(sender), stale)
    tx.schedule(
        PAINT.of(_MESSAGE + post_id), tx.now + _SOLVERS_GATHER_FOR * (not request.chat.private)
    )


async def note_game(tx: Transaction, table: Table) -> None:
    rooms = {table.room, *(view.room for view in table.placements.values())}
    await tx.fetch(*map(SUBSCRIPTION.key, rooms))
    for room_id in rooms:
        await _note_activity(tx, room_id)


async def _note_activity(tx: Transaction, room_id: str) -> None:
    if (wanted := await tx.get(SUBSCRIPTION, room_id)) and tx.now - wanted.active > HOUR:
        tx.put(SUBSCRIPTION, room_id, replace(wanted, active=tx.now))


async def plan(context: JobContext, reader: Transaction, message_id: str) -> MessagePlan | None:
    post_id = message_id.removeprefix(_MESSAGE)
    if post_id == message_id or not (posted := await reader.get(DAILY_POST, post_id)):
        return None
    puzzle, daily = await reader.get(PUZZLE, posted.key), Daily.parse(posted.key)
    if not puzzle or not daily:
        return None
    return await plan_for(
        reader, message_id, posted.view, lambda: _screen(posted, daily, puzzle), 2 * KEPT_FOR
    )


def _screen(posted: DailyPost, daily: Daily, puzzle: Puzzle) -> Screen:
    about: list[Text | str] = [_("You have one try. Those who solve it are named here.")]
    if posted.solvers:
        about.append(phrase(_("✅ Solved by {who}"), who=_names(posted)))
    if any(solver.streak > 1 for solver in posted.solvers):
        about.append(_("🔥 counts the days in a row."))
    return question(daily, puzzle, posted.numbering, about)


def _names(posted: DailyPost) -> Text:
    names: Text = ()
    left = len(posted.solvers) + posted.unnamed
    for person, streak in posted.solvers:
        if length(names) < _ROOM_FOR_NAMES:
            names += (", " * bool(names), name(person, 20), f" 🔥{streak}" * (streak > 1))
            left -= 1
    return (*names, f" +{left}" * bool(left))


async def forget(store: Store, tx: Transaction, person: Person) -> None:
    for post_id in await store.ranked(_solved_by(person)):
        tx.unrank(_solved_by(person), post_id)
        if old := await tx.get(DAILY_POST, post_id):
            others = tuple(each for each in old.solvers if each.person.id != person.id)
            tx.put(DAILY_POST, post_id, replace(old, solvers=others), KEPT_FOR)
    today = int(tx.now // DAY)
    for room_id in await store.ranked(private_rooms(person.id)):
        tx.drop(SUBSCRIPTION, room_id)
        # A message's record holds the id of a private chat, which on Telegram is the person's own.
        for day in range(today - 4 * KEPT_FOR // DAY, today + 1):
            tx.drop(POSTED, _MESSAGE + _post_id(room_id, day))


def _post_id(room_id: str, day: int) -> str:
    return f"{room_id}-{day}"


def _solved_by(person: Person) -> str:
    return f"solved:{person.id}"
