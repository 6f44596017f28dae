"""Reading records in as few round trips as can be foreseen."""

from functools import lru_cache
from typing import cast

from redis.asyncio import Redis

_MOST_FORESEEN = 3


class Reading:
    """One decision's. It asks ahead for what followed the same first keys last time.

    Nothing is cached: a wrong guess costs only the bytes of a record that is not used.
    """

    def __init__(self, redis: Redis) -> None:
        self.documents: dict[str, bytes | None] = {}
        """Those that were asked for, as they were."""
        self._redis = redis
        self._ahead: dict[str, bytes | None] = {}
        self._sequel: list[str] | None = None

    async def fetch(self, keys: list[str]) -> None:
        if self._sequel is None:
            self._sequel = _sequel_of(*keys)
            wanted = keys + self._sequel
            self._sequel.clear()
        else:
            wanted = [key for key in keys if key not in self._ahead]
            self._sequel += keys[: _MOST_FORESEEN - len(self._sequel)]
        if wanted:
            found = cast("list[bytes | None]", await self._redis.mget(wanted))
            self._ahead.update(zip(wanted, found, strict=True))
        self.documents.update((key, self._ahead[key]) for key in keys)


@lru_cache(maxsize=2048)
def _sequel_of(*first_keys: str) -> list[str]:
    return []
