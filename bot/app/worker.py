"""Does the deferred work in `due`, each job under a lease."""

import asyncio
import logging
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from bot.base.logs import about
from bot.base.metrics import JOB_SECONDS, JOBS
from bot.chat.platform import Outage, RateLimited
from bot.delivery import delivery_state, painter, stale_messages
from bot.features.account import forgetting
from bot.features.history import animation
from bot.features.learn import puzzles
from bot.features.play import thinking, timeouts
from bot.features.review import reviewing
from bot.store.client import Unavailable
from bot.store.job_queue import LEASE, POLL, Lease, Outcome
from bot.tables.jobs import Job
from bot.ui.context import JobContext

logger = logging.getLogger(__name__)


class JobSpec(NamedTuple):
    work: Callable[[JobContext, str], Awaitable[float | None]]
    """Gives the time at which to run the job again, if any."""
    most_in_hand: int
    """Each kind has its own, so that none crowds out another, and the rest go to other workers."""
    posts: bool = True
    recover: Callable[[JobContext, str], Awaitable[None]] | None = None
    """Comes first when the last attempt failed, and may have done a part of the job."""


_TRADES: dict[str, JobSpec] = {
    Job.PAINT: JobSpec(painter.paint, 1000, recover=delivery_state.doubt),  # most only wait in line
    Job.THINK: JobSpec(thinking.think, 20, posts=False),
    Job.CLOCK: JobSpec(timeouts.check, 200),
    Job.SWEEP: JobSpec(stale_messages.sweep, 100),
    Job.REVIEW: JobSpec(reviewing.review, 4, posts=False),
    Job.PUZZLE: JobSpec(puzzles.post, 20),
    Job.FILM: JobSpec(animation.animate, 8),
    Job.FORGET: JobSpec(forgetting.forget, 4, posts=False),
}
_AT_ONCE = 16
_SUSPECT_AFTER = 3
SET_ASIDE_AFTER = 8
"""Faults in a row, which take about two minutes."""
_ASIDE_FOR = 3600
_LONGEST_PAUSE_IN_AN_OUTAGE = 30
_DRAIN = 3.0


class Worker:
    def __init__(self, context: JobContext, on_turn: Callable[[], None] | None = None) -> None:
        self._context = context
        self._on_turn = on_turn
        self._now = context.store.now
        self._due = context.store.jobs
        self._kinds = [
            kind for kind, trade in _TRADES.items() if context.platforms or not trade.posts
        ]
        self._in_hand: dict[str, Lease] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._busy: Counter[str] = Counter()
        self._renewed = 0.0
        self._stopping = False

    async def run(self) -> None:
        """Until told to stop: cancelled in the middle of a call, it would lose leases."""
        bell = asyncio.create_task(self._due.mind_the_bell())
        try:
            while not self._stopping:
                if self._on_turn:
                    self._on_turn()
                self._due.changed.clear()
                try:
                    pause = await self._take_work(self._kinds)
                except Exception as error:
                    logger.warning("Cannot take work: %s", error)
                    pause = POLL
                with suppress(TimeoutError):
                    async with asyncio.timeout(0 if self._stopping else pause):
                        await self._due.changed.wait()
            bell.cancel()
            with suppress(Unavailable):
                await self._finish()
        finally:
            for task in (bell, *self._tasks):
                task.cancel()
            await asyncio.gather(bell, *self._tasks, return_exceptions=True)

    def stop(self) -> None:
        self._stopping = True
        self._due.changed.set()

    async def _take_work(self, kinds: Collection[str]) -> float:
        if not self._in_hand:
            self._renewed = self._now()
        elif self._now() - self._renewed > LEASE / 4:
            await self._due.renew(self._in_hand.values())
            self._renewed = self._now()
        spare = {kind: _TRADES[kind].most_in_hand - self._busy[kind] for kind in kinds}
        room = {kind: min(count, _AT_ONCE) for kind, count in spare.items() if count}
        leases, upcoming = await self._due.lease(room)
        for lease in leases:
            # Our own lease can lapse while Redis is away, with the job still running.
            running, self._in_hand[lease.job] = lease.job in self._in_hand, lease
            if not running:
                self._busy[lease.kind] += 1
                self._tasks.add(task := asyncio.create_task(self._do(lease)))
                task.add_done_callback(self._tasks.discard)
        return min(POLL, upcoming - self._now())

    async def _do(self, lease: Lease) -> None:
        with about(job=lease.job), JOB_SECONDS.labels(lease.kind).time():
            again_at, outcome = await self._attempt(lease)
        JOBS.labels(lease.kind, outcome).inc()
        if (newest := self._in_hand.pop(lease.job)) != lease:
            again_at = self._now()  # the second lease stood for whatever was asked meanwhile
        if self._busy[lease.kind] == _TRADES[lease.kind].most_in_hand:
            self._due.changed.set()
        self._busy[lease.kind] -= 1
        try:
            await self._due.release(newest, again_at, outcome)
        except Unavailable as error:
            logger.warning("%s will be done again when its lease ends: %s", lease.job, error)

    async def _attempt(self, lease: Lease) -> tuple[float | None, Outcome]:
        job, trade = lease.job, _TRADES[lease.kind]
        try:
            if trade.recover and (lease.faults or lease.outages):
                await trade.recover(self._context, lease.subject)
            if lease.lapsed and lease.faults >= _SUSPECT_AFTER:
                # The pauses differ, so that its innocent neighbours come to run without it.
                return await self._failed(job, lease.faults, "its workers keep dying"), "held"
            return await trade.work(self._context, lease.subject), "done"
        except RateLimited as held:
            return self._now() + held.seconds, "held"
        except (Outage, Unavailable) as error:
            pause = min(2 ** min(lease.outages, 10), _LONGEST_PAUSE_IN_AN_OUTAGE)
            logger.warning("%s will be tried again in %d s: %s", job, pause, error)
            return self._now() + pause, "outage"
        except Exception as error:
            logger.exception("%s failed", job)
            # The error's own words could quote a record.
            return await self._failed(job, lease.faults + 1, type(error).__name__), "fault"

    async def _failed(self, job: str, faults: int, reason: str) -> float:
        if faults < SET_ASIDE_AFTER:
            return self._now() + random.uniform(0.5, 1) * 2.0 ** (faults - 1)
        logger.error(
            "%s has failed %d times (%s), and is set aside for an hour", job, faults, reason
        )
        await self._context.store.quarantine.job(job, f"{job} has failed {faults} times: {reason}")
        return self._now() + _ASIDE_FOR

    async def _finish(self) -> None:
        """The last presses still get their boards. What waits for longer is left to others."""
        live = [kind for kind in self._kinds if kind in (Job.PAINT, Job.THINK)]
        for kinds in (live, []):
            deadline = time.monotonic() + _DRAIN
            await self._take_work(kinds)
            while self._tasks and time.monotonic() < deadline:
                await asyncio.wait(self._tasks, timeout=POLL / 4)
                await self._take_work(kinds)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._due.renew(self._in_hand.values(), seconds=0)
