"""All deferred work: one sorted set of jobs by the time at which each is due."""

import asyncio
import secrets
import time
from collections.abc import Collection

from redis.asyncio import Redis

from bot.store.scripts import script

KEYS = ["nardy:due", "nardy:due:leases", "nardy:due:again"]
LEASE = 6.0
"""Seconds for which the work of a dead process waits. A live one renews its leases."""


class Due:
    def __init__(self, redis: Redis) -> None:
        self._lease = script(redis, "lease")
        self._renew = script(redis, "renew")
        self._release = script(redis, "release")
        self._holder = secrets.token_hex(8)
        self.changed = asyncio.Event()
        """Set when this process has made work due, so that its worker need not poll for it."""

    async def lease(self, most: int) -> tuple[list[str], float]:
        """Take jobs that are due, and say when the next one will be."""
        now = time.time()
        upcoming, *jobs = await self._lease(KEYS, [now, now + LEASE, self._holder, most])
        return [job.decode() for job in jobs], float(upcoming)

    async def renew(self, jobs: Collection[str]) -> None:
        await self._renew(KEYS, [self._holder, time.time() + LEASE, *jobs])

    async def release(self, job: str, again_at: float | None = None) -> None:
        if await self._release(KEYS, [job, self._holder, "" if again_at is None else again_at]):
            self.changed.set()
