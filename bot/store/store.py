"""The door to Redis."""

import asyncio
import math
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import AuthenticationError, RedisError

from bot.errors import SetupError
from bot.store.budgets import Budgets
from bot.store.due import Due
from bot.store.records import Kind
from bot.store.scripts import script
from bot.store.transaction import Transaction, index_key

T = TypeVar("T")

_CONNECTIONS = 32
_TIMEOUT = 5
_ATTEMPTS = 50


class Store:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._read = script(redis, "read")
        self._commit = script(redis, "commit")
        self.due = Due(redis)
        self.budgets = Budgets(redis)

    async def transact(self, decide: Callable[[Transaction], Awaitable[T]]) -> T:
        """Load, decide and commit. The loser of a race reloads and decides again."""
        for attempt in range(_ATTEMPTS):
            transaction = self.reader()
            outcome = await decide(transaction)
            if await transaction.commit(self._commit):
                if transaction.schedules:
                    self.due.changed.set()
                return outcome
            await asyncio.sleep(random.uniform(0, 0.002 * attempt))
        raise TimeoutError(f"lost {_ATTEMPTS} races in a row")

    def reader(self) -> Transaction:
        """For reads on which no write depends."""
        return Transaction(self._read)

    async def get(self, kind: Kind[T], record_id: str) -> T | None:
        return await self.reader().get(kind, record_id)

    async def ranked(self, index: str, start: int = 0, count: int | None = None) -> list[str]:
        """Members of an index, the highest score first."""
        stop = -1 if count is None else start + count - 1
        members = await self._redis.zrevrange(index_key(index), start, stop)
        return [member.decode() for member in members]  # type: ignore[union-attr]

    async def size(self, index: str, least: float = -math.inf) -> int:
        """How many members of an index have at least this score."""
        return int(await self._redis.zcount(index_key(index), least, math.inf))

    async def place(self, index: str, member: str) -> int | None:
        """Where `ranked` has a member, from 0."""
        return await self._redis.zrevrank(index_key(index), member)  # type: ignore[return-value]


class _TimedRedis(Redis):
    """redis-py's own timeout uses `asyncio.wait_for`, which on Python 3.11 can drop a
    cancellation: a task told to stop would then run on for ever."""

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        async with asyncio.timeout(_TIMEOUT):
            return await super().execute_command(*args, **options)  # type: ignore[no-untyped-call]


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Store]:
    """Messages never quote the URL, which may hold a password."""
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=_CONNECTIONS,
            socket_timeout=None,
        )
    except ValueError:
        raise SetupError(
            "REDIS_URL is not a Redis address: write it like redis://localhost:6379/0"
        ) from None
    async with _TimedRedis.from_pool(pool) as redis:
        try:
            await redis.ping()
        except AuthenticationError:
            raise SetupError(
                "Redis refused the password: correct it in REDIS_URL (redis://:PASSWORD@host:6379)"
            ) from None
        except (RedisError, OSError, TypeError) as error:
            cause = str(error).rstrip(".") or "it does not answer"
            raise SetupError(
                f"Cannot reach Redis ({cause}): start it, correct REDIS_URL,"
                " or unset REDIS_URL to use a private server"
            ) from None
        yield Store(redis)
