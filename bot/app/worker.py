"""Take jobs from the queue, and run each under a lease."""

import asyncio
import logging
import random
import time
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress

from bot.app.features import JOBS
from bot.base import metrics
from bot.base.logs import about
from bot.chat.platform import Outage, RateLimited
from bot.store.client import Unavailable
from bot.store.job_queue import LEASE, POLL, Lease, Outcome
from bot.store.records import NewerData
from bot.ui.context import JobContext

logger = logging.getLogger(__name__)


_AT_ONCE = 16
_SUSPECT_AFTER = 3
QUARANTINE_AFTER = 8
"""A job is set aside after this many faults in a row, which take about two minutes."""
_QUARANTINED_FOR = 3600
_LONGEST_PAUSE_IN_AN_OUTAGE = 30
_DRAIN = 3.0


class Worker:
    def __init__(self, context: JobContext, on_turn: Callable[[], None] | None = None) -> None:
        self._context = context
        self._on_turn = on_turn
        self._now = context.store.now
        self._queue = context.store.jobs
        self._kinds = [kind for kind, spec in JOBS.items() if context.platforms or not spec.posts]
        self._leases: dict[str, Lease] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._running: Counter[str] = Counter()
        self._renewed = 0.0
        self._stopping = False

    async def run(self) -> None:
        """Run jobs until `stop` is called. Cancelling it instead could lose leases."""
        listener = asyncio.create_task(self._queue.listen_for_notifications())
        try:
            while not self._stopping:
                if self._on_turn:
                    self._on_turn()
                self._queue.changed.clear()
                try:
                    pause = await self._take_jobs(self._kinds)
                except Exception as error:
                    logger.warning("Cannot take work: %s", error)
                    pause = POLL
                with suppress(TimeoutError):
                    async with asyncio.timeout(0 if self._stopping else pause):
                        await self._queue.changed.wait()
            listener.cancel()
            with suppress(Unavailable, NewerData):
                await self._finish()
        finally:
            for task in (listener, *self._tasks):
                task.cancel()
            await asyncio.gather(listener, *self._tasks, return_exceptions=True)

    def stop(self) -> None:
        self._stopping = True
        self._queue.changed.set()

    async def _take_jobs(self, kinds: Collection[str]) -> float:
        if not self._leases:
            self._renewed = self._now()
        elif self._now() - self._renewed > LEASE / 4:
            await self._queue.renew(self._leases.values())
            self._renewed = self._now()
        spare = {kind: JOBS[kind].concurrency - self._running[kind] for kind in kinds}
        wanted = {kind: min(count, _AT_ONCE) for kind, count in spare.items() if count}
        leases, upcoming = await self._queue.lease(wanted)
        for lease in leases:
            # Our own lease can lapse while Redis is away, with the job still running.
            running, self._leases[lease.job] = lease.job in self._leases, lease
            if not running:
                self._running[lease.kind] += 1
                self._tasks.add(task := asyncio.create_task(self._do(lease)))
                task.add_done_callback(self._tasks.discard)
        return min(POLL, upcoming - self._now())

    async def _do(self, lease: Lease) -> None:
        with about(job=lease.job), metrics.JOB_SECONDS.labels(lease.kind).time():
            again_at, outcome = await self._attempt(lease)
        metrics.JOBS.labels(lease.kind, outcome).inc()
        if (newest := self._leases.pop(lease.job)) != lease:
            again_at = self._now()  # It was leased again while it ran, so it runs once more.
        if self._running[lease.kind] == JOBS[lease.kind].concurrency:
            self._queue.changed.set()
        self._running[lease.kind] -= 1
        try:
            await self._queue.release(newest, again_at, outcome)
        except Unavailable as error:
            logger.warning("%s will be done again when its lease ends: %s", lease.job, error)

    async def _attempt(self, lease: Lease) -> tuple[float | None, Outcome]:
        job, spec = lease.job, JOBS[lease.kind]
        try:
            if spec.recover and (lease.faults or lease.outages):
                await spec.recover(self._context, lease.subject)
            if lease.lapsed and lease.faults >= _SUSPECT_AFTER:
                # Jobs that died together get random pauses, so that only the culprit dies again.
                return await self._failed(job, lease.faults, "its workers keep dying"), "held"
            return await spec.work(self._context, lease.subject), "done"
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
        if faults < QUARANTINE_AFTER:
            return self._now() + random.uniform(0.5, 1) * 2.0 ** (faults - 1)
        logger.error(
            "%s has failed %d times (%s), and is set aside for an hour", job, faults, reason
        )
        await self._context.store.quarantine.job(job, f"{job} has failed {faults} times: {reason}")
        return self._now() + _QUARANTINED_FOR

    async def _finish(self) -> None:
        """Paint the last presses' boards, and leave the jobs that take longer to other workers."""
        live = [kind for kind in self._kinds if JOBS[kind].drains]
        for kinds in (live, []):
            deadline = time.monotonic() + _DRAIN
            await self._take_jobs(kinds)
            while self._tasks and time.monotonic() < deadline:
                await asyncio.wait(self._tasks, timeout=POLL / 4)
                await self._take_jobs(kinds)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._queue.renew(self._leases.values(), seconds=0)
