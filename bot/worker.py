"""Does the deferred work in `due`, each job under a lease."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.adapters.platform import Held
from bot.club import forgetting
from bot.history import filming
from bot.learn import puzzles
from bot.play import clocks, painter, thinking
from bot.play.desk import Desk
from bot.play.jobs import Job
from bot.review import reviewing
from bot.store.due import LEASE

logger = logging.getLogger(__name__)

_WORK: dict[str, Callable[[Desk, str], Awaitable[float | None]]] = {
    Job.PAINT: painter.paint,
    Job.THINK: thinking.think,
    Job.CLOCK: clocks.check,
    Job.REVIEW: reviewing.review,
    Job.PUZZLE: puzzles.post,
    Job.FILM: filming.film,
    Job.FORGET: forgetting.forget,
}
"""Each gives the time at which to run it again, if any."""

_MOST_IN_HAND = 500
"""Most of them only wait in line for a chat's rate limit."""
_POLL = 1.0
"""How soon work is noticed that another process has made due."""
_LONGEST_BACK_OFF = 300
_DRAIN = 3.0


class Worker:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._due = desk.store.due
        self._in_hand: dict[str, asyncio.Task[None]] = {}
        self._failures: Counter[str] = Counter()
        self._renewed = 0.0

    async def run(self) -> None:
        """Work until cancelled, then give the jobs in hand a moment to finish."""
        changed = self._due.changed
        try:
            while True:
                changed.clear()
                try:
                    pause = await self._take_work()
                except Exception as error:
                    logger.warning("Cannot take work from Redis: %s", error)
                    pause = _POLL
                with suppress(TimeoutError):
                    async with asyncio.timeout(pause):
                        await changed.wait()
        finally:
            await self._drain()

    async def _take_work(self) -> float:
        due = self._due
        if self._in_hand and time.time() - self._renewed > LEASE / 4:
            await due.renew(self._in_hand)
            self._renewed = time.time()
        room = _MOST_IN_HAND - len(self._in_hand)
        jobs, upcoming = await due.lease(room)
        for job in jobs:
            # Our own lease can lapse while Redis is away, with the job still running.
            if job not in self._in_hand:
                self._in_hand[job] = asyncio.create_task(self._do(job))
        return min(_POLL, max(upcoming - time.time(), 0 if room else 0.05))

    async def _do(self, job: str) -> None:
        again_at: float | None = time.time()
        try:
            again_at = await self._attempt(job)
        finally:
            del self._in_hand[job]
            try:
                await self._due.release(job, again_at)
            except Exception as error:
                logger.warning("%s will be done again when its lease ends: %s", job, error)

    async def _attempt(self, job: str) -> float | None:
        kind, _, subject_id = job.partition(":")
        try:
            again_at = await _WORK[kind](self._desk, subject_id)
        except Held as held:
            return time.time() + held.seconds
        except Exception:
            pause: int = min(2 ** self._failures[job], _LONGEST_BACK_OFF)
            self._failures[job] += 1
            logger.exception("%s failed, and will be tried again in %d s", job, pause)
            return time.time() + pause
        self._failures.pop(job, None)
        return again_at

    async def _drain(self) -> None:
        if tasks := list(self._in_hand.values()):
            _, unfinished = await asyncio.wait(tasks, timeout=_DRAIN)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)
