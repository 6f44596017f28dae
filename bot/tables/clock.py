"""Keep the time left for a turn, which runs only while the player has an up-to-date board.

Under a match clock a turn has its delay and all the player's bank, and is charged when it ends.
Time is counted in a platform's uptime, so an outage costs nobody their game.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.base.time import DAY
from bot.chat.platform import Platform
from bot.rooms.rooms import ROOM
from bot.store.job_queue import JobKind
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.table import TABLE, Stage, Table
from core import Seat
from core.dice import Run

logger = logging.getLogger(__name__)

CLOCK = JobKind("clock")
BEAT = 2.0
_DOWN_AFTER = 2.5 * BEAT
LOOK_AGAIN_IN = 2 * BEAT
"""A job that waits for uptime looks no more often, since only a heartbeat proves any."""

ABANDONED_AFTER = 30 * DAY
"""A turn with no clock may last this long."""


@dataclass(frozen=True, slots=True)
class Uptime:
    beat: float
    """The platform was last known to be up at this time."""
    lost: float = 0.0
    """It was down for this many seconds before that."""
    resumed: float = 0.0
    """The last gap between its heartbeats ended at this time."""

    @property
    def proven(self) -> float:
        """Return the uptime for checking deadlines, since an outage may have just begun."""
        return self.beat - self.lost

    def is_up(self, now: float) -> bool:
        return now - self.beat <= _DOWN_AFTER

    def at(self, now: float) -> float:
        """Return the uptime that a new deadline is counted from."""
        return self.proven + min(max(now - self.beat, 0), _DOWN_AFTER)

    def unbroken_since(self, now: float) -> float:
        """Return the time since which there has been no outage, and no step of the clock."""
        return self.resumed if self.is_up(now) else now


UPTIME = Kind("uptime", Uptime)


async def uptime_of(tx: Transaction, platform: str) -> Uptime:
    """Return a platform's uptime. It counts from 0, so losing the record forfeits nobody."""
    return await tx.get(UPTIME, platform) or Uptime(tx.now, lost=tx.now)


async def awaited_uptime(tx: Transaction, table: Table) -> Uptime:
    """Return the uptime in which the turn now being played is counted."""
    room = await tx.need(ROOM, table.awaited_at.room)
    return await uptime_of(tx, room.chat.platform)


async def beat(tx: Transaction, platform: str) -> None:
    last = await uptime_of(tx, platform)
    if abs(gap := tx.now - last.beat) > _DOWN_AFTER:
        last = replace(last, lost=last.lost + gap, resumed=tx.now)
    tx.put(UPTIME, platform, replace(last, beat=tx.now))


async def keep_beating(store: Store, platform: Platform) -> None:
    while True:
        try:
            if platform.online:
                await store.transact(lambda tx: beat(tx, platform.name))
        except Exception as error:
            logger.warning("Clocks stand still: %s", error)
        await asyncio.sleep(BEAT)


@dataclass(frozen=True, slots=True)
class Timer:
    """This is the clock of one turn. Its times are in the platform's uptime."""

    turn: tuple[int, ...]
    progress: tuple[int, int]
    """The board has been shown this far into that turn."""
    deadline: float
    seen: bool
    """A board of this turn has reached the chat. None does while we may not post there."""
    held_since: float | None = None
    """At this time the platform began to hold back or lose a newer board."""
    reminded: bool = False
    reminder: str = ""
    """This is the `message_key` of the reminder, if one was posted."""

    def is_running(self, table: Table) -> bool:
        shown = self.turn == turn(table) and self.progress >= _progress(table)
        return shown and self.held_since is None

    def is_past(self, table: Table) -> bool:
        return self.progress[0] > table.turn


TIMER = Kind("timer", Timer, announced=True)
"""A table has just one, so that going from board to board buys no time."""


def allowance(table: Table) -> float:
    """Return the seconds that the turn has if it starts now."""
    if not table.terms.match_clock:
        return table.terms.clock or ABANDONED_AFTER
    seat = table.game.actor
    return table.bank(seat) + table.terms.match_clock.delay(on_touch=table.players[seat].on_touch)


def painted(timer: Timer | None, table: Table, now: float, *, since: float, seen: bool) -> Timer:
    """Return the timer once a board is shown: a new one for a new turn, or the old one resumed.

    The wait for the board, which began at `since`, is given back only if the player had got further
    into the turn. Otherwise they could stop their clock by going back and forth, or with `/board`.
    """
    if not timer or timer.turn != turn(table):
        return Timer(turn(table), _progress(table), now + allowance(table), seen)
    timer = replace(timer, seen=timer.seen or seen)
    if timer.is_running(table):
        return timer
    stood = max(0, now - (since if timer.held_since is None else timer.held_since))
    progress = max(timer.progress, _progress(table))
    return replace(timer, progress=progress, deadline=timer.deadline + stood, held_since=None)


def next_alarm(timer: Timer, table: Table) -> float:
    """Return the time of the reminder, with a quarter of the time left, or else the deadline.

    Under a match clock that is a quarter of the whole bank, so it comes once in a match.
    """
    quarter = (table.terms.bank or allowance(table)) / 4
    too_late = table.terms.match_clock and table.bank(table.game.actor) <= quarter
    return timer.deadline if timer.reminded or too_late else timer.deadline - quarter


def held(timer: Timer | None, table: Table, now: float, *, since: float) -> Timer | None:
    """Pause the timer from the start of a failed delivery, unless the player has what they need."""
    if not timer or timer.is_running(table) or timer.held_since is not None:
        return timer
    return replace(timer, held_since=since)


def turn(table: Table) -> tuple[int, ...]:
    """Identify the turn that is timed. Rolling is a part of it, but each cube action starts one.

    So does each group of a run, which takes as many taps as any double.
    """
    game, roll = table.game, table.game.roll
    group = (roll.steps, int(roll.inherited)) if isinstance(roll, Run) else ()
    return table.games, game.turns_played, game.stake, int(game.doubled), *group


def _progress(table: Table) -> tuple[int, int]:
    return table.turn, len(table.draft.replace("-", ""))


Timing = Callable[[Timer | None, Table, float], Timer | None]
"""This gives a table's next timer from its last one and the platform's uptime."""


async def set_timer(tx: Transaction, table: Table, timing: Timing, now: float) -> None:
    """Change the timer after an attempt to show `table`, and schedule its next alarm."""
    newest = await tx.get(TABLE, table.id)
    if not newest or not newest.is_live:
        return  # The match ended while this board was on its way.
    running = await tx.get(TIMER, table.id)
    if running and running.is_past(table):
        return  # The other player's board has got ahead of this one.
    if timer := timing(running, table, now):
        tx.put(TIMER, table.id, timer)
        tx.schedule(CLOCK.of(table.id), tx.now + next_alarm(timer, table) - now)


@dataclass(frozen=True, slots=True)
class ClockReading:
    """This is what a table's clocks show at one moment."""

    left: tuple[float | None, float | None] = (None, None)
    """Each seat has these seconds, or no clock to show."""
    delay: float = 0.0
    """These free seconds pass before the running clock begins to fall."""
    running: Seat | None = None


async def read_clock(
    tx: Transaction, table: Table, *, waiting_since: float | None = None
) -> ClockReading:
    """Read the clocks. A finished match keeps its banks, and the bot has no clock.

    A painter gives the uptime at which its wait began, as `painted` may give that time back.
    """
    terms = table.terms
    if not table.log or not terms.clock:
        return ClockReading()
    left = [
        table.bank(seat) if terms.match_clock and not table.person(seat).is_bot else None
        for seat in Seat
    ]
    seat, delay, running = table.game.actor, 0.0, False
    if table.stage is Stage.PLAYING and not table.person(seat).is_bot:
        seconds, running = await _turn_left(tx, table, waiting_since)
        left[seat] = min(seconds, table.bank(seat) if terms.match_clock else terms.clock)
        delay = max(0.0, seconds - table.bank(seat)) if terms.match_clock else 0.0
    return ClockReading((left[0], left[1]), delay, seat if running else None)


async def charged(tx: Transaction, table: Table) -> Table:
    """Return a table that is about to be saved, with any turn that it ends taken from the bank.

    This is a part of the move's own commit, so the wait for the next board costs nobody.
    """
    before = await tx.get(TABLE, table.id) if table.terms.match_clock else None
    if not before or before.stage is not Stage.PLAYING:
        return table
    seat = before.game.actor
    if before.person(seat).is_bot or (table.is_live and turn(table) == turn(before)):
        return table
    room = await tx.need(ROOM, before.awaited_at.room)
    await tx.fetch(TIMER.key(table.id), UPTIME.key(room.chat.platform))
    seconds, _running = await _turn_left(tx, before)
    if seconds >= before.bank(seat):
        return table
    return table.with_player(seat, spent=round(table.terms.bank - seconds, 2))


async def _turn_left(
    tx: Transaction, table: Table, waiting_since: float | None = None
) -> tuple[float, bool]:
    """Return the seconds until the player on turn loses on time, and whether they are passing."""
    timer = await tx.get(TIMER, table.id)
    if not timer or timer.turn != turn(table):
        return allowance(table), False
    uptime = await awaited_uptime(tx, table)
    is_up, running = uptime.is_up(tx.now), timer.is_running(table)
    now = uptime.at(tx.now) if is_up else uptime.proven
    if timer.held_since is not None:
        now = timer.held_since
    elif waiting_since is not None and not running:
        now = waiting_since
    return max(0.0, timer.deadline - now), is_up and running
