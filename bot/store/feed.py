"""Tell every process which records have just changed.

The feed is a short Redis stream that commits append to. Unlike a channel, it needs no rights beyond
our keys, and a reader that lost its connection goes on where it was.
"""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from bot.store.client import COMMAND_TIMEOUT, Unavailable
from bot.store.job_queue import POLL

KEY = "nardy:feed:changes"
_WAIT_MS = int(1000 * (COMMAND_TIMEOUT - 2))


class Feed:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def changes(self) -> AsyncIterator[set[str]]:
        """Yield the ids of announced records as they change, beginning with the recent past."""
        last = b"0"
        while True:
            try:
                streams: Any = await self._redis.xread({KEY: last}, block=_WAIT_MS)
            except (Unavailable, ResponseError):  # The next commit replaces a damaged stream.
                await asyncio.sleep(POLL)
                continue
            for _key, entries in streams:
                last = entries[-1][0]
                yield {fields[b"id"].decode() for _entry, fields in entries}
