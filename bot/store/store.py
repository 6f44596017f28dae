"""The rest of the bot reads and changes the data in Redis through `Store`."""

import asyncio
import math
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from redis.asyncio import Redis

from bot.base.errors import SetupError
from bot.base.time import Clock, SteadyClock
from bot.store.budgets import Budgets, MinuteCounters
from bot.store.client import Unavailable, client, script
from bot.store.feed import Feed
from bot.store.job_queue import JobQueue
from bot.store.quarantine import Quarantine
from bot.store.records import FORMAT, FORMAT_KEY, RESTORING, Kind, NewerData
from bot.store.transaction import Transaction, index_key

T = TypeVar("T")

_ATTEMPTS = 50
STORE_ERRORS = (Unavailable, NewerData, TimeoutError)
"""A transaction fails with one of these if Redis is away, has newer data, or is too contended."""


class Store:
    def __init__(self, redis: Redis, now: Clock) -> None:
        self.now = now
        self._redis = redis
        self._commit = script(redis, "commit")
        self.jobs = JobQueue(redis, now)
        self.feed = Feed(redis)
        self.budgets = Budgets(redis)
        self.counters = MinuteCounters(redis, now)
        self.quarantine = Quarantine(redis)

    async def transact(self, decide: Callable[[Transaction], Awaitable[T]]) -> T:
        """Load, decide and commit. The loser of a race reloads and decides again."""
        for attempt in range(_ATTEMPTS):
            transaction = self.reader()
            outcome = await decide(transaction)
            if await transaction.commit(self._commit):
                return outcome
            await asyncio.sleep(random.uniform(0, 0.002 * attempt))
        raise TimeoutError(f"lost {_ATTEMPTS} races in a row")

    async def ping(self) -> None:
        await self._redis.ping()

    async def is_outdated(self) -> bool:
        """Say whether a newer release has written here, so that we can neither save nor work."""
        return await _format_of(self._redis) > FORMAT

    def reader(self) -> Transaction:
        """Begin a transaction for reads on which no write depends."""
        return Transaction(self._redis, self.quarantine, self.now())

    async def get(self, kind: Kind[T], record_id: str) -> T | None:
        return await self.reader().get(kind, record_id)

    async def ranked(self, index: str, start: int = 0, count: int | None = None) -> list[str]:
        """List the members of an index, the highest score first."""
        stop = -1 if count is None else start + count - 1
        members = await self._redis.zrevrange(index_key(index), start, stop)
        return [member.decode() for member in members]  # type: ignore[union-attr]

    async def around(self, index: str, score: float, count: int) -> list[str]:
        """List up to so many members of an index on each side of a score, the nearest first."""
        key = index_key(index)
        async with self._redis.pipeline(transaction=False) as both:
            both.zrangebyscore(key, score, math.inf, 0, count, withscores=True)
            both.zrevrangebyscore(key, f"({score!r}", -math.inf, 0, count, withscores=True)
            above, below = await both.execute()
        nearest = sorted([*above, *below], key=lambda found: abs(found[1] - score))
        return [member.decode() for member, _score in nearest]

    async def size(self, index: str, least: float = -math.inf) -> int:
        """Count the members of an index that have at least this score."""
        return int(await self._redis.zcount(index_key(index), least, math.inf))

    async def place(self, index: str, member: str) -> int | None:
        """Return a member's place in `ranked`, counted from 0."""
        return await self._redis.zrevrank(index_key(index), member)  # type: ignore[return-value]


@asynccontextmanager
async def connect(url: str, now: Clock | None = None) -> AsyncIterator[Store]:
    async with client(url) as redis:
        await check_format(redis)
        store = Store(redis, now or SteadyClock())
        await store.jobs.sync_clock()
        yield store


async def check_format(redis: Redis) -> None:
    if await is_half_restored(redis):
        raise SetupError(
            "A restore into this Redis has not finished, so its data is incomplete:"
            " wait for it, or run `nardy restore` again"
        )
    if (written := await _format_of(redis)) > FORMAT:
        raise SetupError(
            f"This Redis holds data of format {written}, from a newer Nardy. This release"
            f" reads format {FORMAT}, and has changed nothing: upgrade it"
        )


async def _format_of(redis: Redis) -> int:
    written = await redis.get(FORMAT_KEY) or b""
    return int(written) if written.isdigit() else 0


async def is_half_restored(redis: Redis) -> bool:
    return await redis.getrange(FORMAT_KEY, 0, len(RESTORING) - 1) == RESTORING.encode()
