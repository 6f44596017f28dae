"""Keep unreadable records and ever-failing jobs for the host to look at."""

import logging
from contextlib import suppress

from redis.asyncio import Redis

from bot.store.client import Unavailable, script

logger = logging.getLogger(__name__)

REPORTS = "nardy:aside"
COPIES_KEPT_FOR = 30 * 24 * 3600


class Quarantine:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._copy = script(redis, "quarantine")

    async def record(self, key: str, reason: str) -> None:
        """Copy an unreadable record, and report it for as long as the copy is kept."""
        with suppress(Unavailable):
            if await self._copy([key, _copy_of(key), REPORTS], [reason, COPIES_KEPT_FOR]):
                logger.error("%s; a copy is kept at %s", reason, _copy_of(key))

    async def job(self, job: str, reason: str) -> None:
        """Report a job until it succeeds."""
        with suppress(Unavailable):
            await self._redis.hset(REPORTS, job, reason)

    async def reports(self, *, tidy: bool = True) -> dict[str, str]:
        """Return the reason by record's key or by job. `tidy` deletes the expired reports."""
        found = {}
        async for name, reason in self._redis.hscan_iter(REPORTS):
            is_record = name.startswith(b"nardy:")
            if not is_record or await self._redis.exists(_copy_of(name.decode())):
                found[name.decode()] = reason.decode()
            elif tidy:
                await self._redis.hdel(REPORTS, name)
        return found


def _copy_of(key: str) -> str:
    return f"{REPORTS}:{key}"
