"""Connect to Redis, retry through a restart, and raise one error for every outage."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.commands.core import AsyncScript

from bot.base.errors import SetupError

COMMAND_TIMEOUT = 5.0
"""One command gets these seconds, its retries included."""
_CONNECTIONS = 32
_PAUSE = 0.1
_CANNOT_WRITE = re.compile(r"\b(OOM|MISCONF|BUSY|NOREPLICAS)\b")
_DEMOTED = re.compile(r"\b(READONLY|MASTERDOWN|UNBLOCKED)\b")
_STRIPPED: dict[type[Exception], str] = {
    exceptions.OutOfMemoryError: "OOM ",
    exceptions.ReadOnlyError: "READONLY ",
    exceptions.MasterDownError: "MASTERDOWN ",
}
"""The codes that redis-py takes off those errors that have a class of their own."""


class Unavailable(Exception):
    """Redis is away, full or unable to write. A write that raised this may have landed."""


class _RetryingRedis(Redis):
    """This repeats a command whose reply was lost, which is safe for every script of ours.

    redis-py's own timeout uses `asyncio.wait_for`, which on Python 3.11 can drop a cancellation:
    a task told to stop would then run on for ever.
    """

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        cause = "it does not answer"
        try:
            async with asyncio.timeout(COMMAND_TIMEOUT):
                while True:
                    try:
                        return await super().execute_command(*args, **options)  # type: ignore[no-untyped-call]
                    except (exceptions.ConnectionError, ConnectionError) as error:
                        cause = str(error)
                    await asyncio.sleep(_PAUSE)
        except (TimeoutError, exceptions.TimeoutError):
            raise Unavailable(f"Redis is away: {cause}") from None
        except exceptions.ResponseError as error:
            words = f"{_STRIPPED.get(type(error), '')}{error}"
            if _DEMOTED.search(words):
                # After a failover the address leads to the new master, but old connections do not.
                await self.connection_pool.disconnect(inuse_connections=False)
            elif not _CANNOT_WRITE.search(words):
                raise
            raise Unavailable(f"Redis refuses to write: {error}") from None


def script(redis: Redis, name: str) -> AsyncScript:
    """Load the Lua script of that name, which lies beside this file."""
    return redis.register_script(files("bot.store").joinpath(f"{name}.lua").read_text("utf-8"))


@asynccontextmanager
async def client(url: str) -> AsyncIterator[Redis]:
    """Connect during the block. Errors never quote the URL, which may hold a password."""
    try:
        pool = BlockingConnectionPool.from_url(
            url, max_connections=_CONNECTIONS, socket_timeout=None
        )
    except ValueError:
        raise SetupError(
            "REDIS_URL is not a Redis address: write it like redis://localhost:6379/0"
        ) from None
    async with _RetryingRedis.from_pool(pool) as redis:
        await _wait_until_ready(Redis(connection_pool=pool))
        yield redis


async def _wait_until_ready(redis: Redis) -> None:
    """Wait for an answer. A wrong address fails at once, but loading data may take any time."""
    while True:
        try:
            async with asyncio.timeout(COMMAND_TIMEOUT):
                await redis.ping()
            return
        except exceptions.BusyLoadingError:
            await asyncio.sleep(_PAUSE)
        except exceptions.AuthenticationError:
            raise SetupError(
                "Redis refused the password: correct it in REDIS_URL (redis://:PASSWORD@host:6379)"
            ) from None
        except (exceptions.RedisError, OSError, TypeError) as error:
            cause = str(error).rstrip(".") or "it does not answer"
            raise SetupError(
                f"Cannot reach Redis ({cause}): start it, correct REDIS_URL,"
                " or unset REDIS_URL to use a private server"
            ) from None
