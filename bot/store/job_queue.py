"""Queue deferred work. Each kind of job has a sorted set, ordered by when each is due.

A job is `kind:subject`. A worker takes only the kinds that it knows and has capacity for.
"""

import asyncio
import secrets
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from redis.asyncio import Redis

from bot.base.time import Clock, SteadyClock
from bot.store.client import COMMAND_TIMEOUT, Unavailable, script
from bot.store.records import FORMAT, OUTDATED, NewerData

LEASE = 6.0
"""A lease lasts these seconds, so a dead process's jobs wait that long. A live one renews it."""
POLL = 1.0
"""Workers look this often. For a job that is due sooner, a notification wakes one of them."""
NOTIFICATIONS = "nardy:jobs:bell"
_LATEST_TIME = "nardy:jobs:time"
"""Commits and leases keep this within two seconds of the latest time."""

Outcome = Literal["done", "held", "outage", "fault"]


class JobKind(str):
    """This names one queue of jobs. The name is a part of the stored format."""

    def of(self, subject: str) -> str:
        """Return the job of this kind that works on `subject`, such as a table's id."""
        return f"{self}:{subject}"


class Lease(NamedTuple):
    """A lease is one worker's right to run a job."""

    job: str
    token: str
    lapsed: bool
    """Its last worker never came back, and may have done a part of it."""
    faults: int
    """It has failed this often since it last succeeded, lapses included."""
    outages: int

    @property
    def kind(self) -> str:
        return self.job.partition(":")[0]

    @property
    def subject(self) -> str:
        return self.job.partition(":")[2]


class Backlog(NamedTuple):
    jobs: int
    """The number of all jobs, including those that are running or due later."""
    overdue: int
    longest_wait: float


class JobQueue:
    def __init__(self, redis: Redis, now: Clock) -> None:
        self._now = now
        self._redis = redis
        self._lease = script(redis, "lease")
        self._renew = script(redis, "renew")
        self._release = script(redis, "release")
        self.changed = asyncio.Event()
        """This is set when there may be work to take."""

    async def lease(self, capacity: Mapping[str, int]) -> tuple[list[Lease], float]:
        """Take up to so many jobs of each kind, and say when the next one is due."""
        now, token = self._now(), secrets.token_hex(6)
        reply = await self._lease(
            list(map(_queue, capacity)), [now, now + LEASE, token, FORMAT, *capacity.values()]
        )
        if reply is None:
            raise NewerData(OUTDATED)
        latest, upcoming, taken = reply
        self._catch_up(latest)
        leases = [Lease(job.decode(), token, bool(lapsed), *rest) for job, lapsed, *rest in taken]
        return leases, float(upcoming)

    async def sync_clock(self) -> None:
        """Move this process's clock on to the latest time that any has reached.

        One that starts after the wall clock has stepped back then goes on where the others stand.
        """
        self._catch_up((await self._redis.mget([_LATEST_TIME]))[0])

    def _catch_up(self, latest: Any) -> None:
        if isinstance(self._now, SteadyClock):
            with suppress(TypeError, ValueError):  # It is missing or damaged.
                self._now.catch_up(float(latest))

    async def renew(self, leases: Collection[Lease], seconds: float = LEASE) -> None:
        held = [part for lease in leases for part in (lease.job, lease.token)]
        await self._renew([_queue(lease.kind) for lease in leases], [self._now() + seconds, *held])

    async def release(
        self, lease: Lease, again_at: float | None = None, outcome: Outcome = "done"
    ) -> None:
        arguments = [lease.job, lease.token, "" if again_at is None else repr(again_at), outcome]
        at = await self._release([_queue(lease.kind)], arguments)
        if at and float(at) < self._now() + POLL:
            self.changed.set()

    async def listen_for_notifications(self) -> None:
        """Set `changed` on each notification. Redis wakes the process that has waited longest."""
        while True:
            with suppress(Unavailable):
                if await self._redis.blpop([NOTIFICATIONS], COMMAND_TIMEOUT - 2):
                    self.changed.set()
                continue
            await asyncio.sleep(POLL)

    async def is_waiting(self, job: str) -> bool:
        return await self._redis.zscore(_queue(job.partition(":")[0]), job) is not None

    async def count(self, kind: str) -> int:
        return await self._redis.zcard(_queue(kind))

    async def backlog(self, kind: str) -> Backlog:
        queue, now = _queue(kind), self._now()
        oldest = await self._redis.zrange(queue, 0, 0, withscores=True)
        wait = max(0.0, now - float(oldest[0][1])) if oldest else 0.0
        overdue = await self._redis.zcount(queue, "-inf", now)
        return Backlog(await self.count(kind), overdue, wait)


def _queue(kind: str) -> str:
    return f"nardy:due:{kind}"
