"""The connection to Redis, which sits out a restart and has one error for "not now"."""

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

PATIENCE = 5.0
"""Seconds for one command, its repeats included."""
_CONNECTIONS = 32
_PAUSE = 0.1
_CANNOT_WRITE = re.compile(r"\b(OOM|MISCONF|BUSY|NOREPLICAS)\b")
_DEMOTED = re.compile(r"\b(READONLY|MASTERDOWN|UNBLOCKED)\b")
_STRIPPED: dict[type[Exception], str] = {
    exceptions.OutOfMemoryError: "OOM ",
    exceptions.ReadOnlyError: "READONLY ",
    exceptions.MasterDownError: "MASTERDOWN ",
}
"""redis-py takes the code off the errors that have a class of their own."""


class Unavailable(Exception):
    """Redis is away, full or unable to write. A write that raised this may have landed."""


class _PatientRedis(Redis):
    """Every script of ours is safe to repeat after a lost reply.

    redis-py's own timeout uses `asyncio.wait_for`, which on Python 3.11 can drop a cancellation:
    a task told to stop would then run on for ever.
    """

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        cause = "it does not answer"
        try:
            async with asyncio.timeout(PATIENCE):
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
    """The Lua of that name, which lies beside this file."""
    return redis.register_script(files("bot.store").joinpath(f"{name}.lua").read_text("utf-8"))


@asynccontextmanager
async def client(url: str) -> AsyncIterator[Redis]:
    """Messages never quote the URL, which may hold a password."""
    try:
        pool = BlockingConnectionPool.from_url(
            url, max_connections=_CONNECTIONS, socket_timeout=None
        )
    except ValueError:
        raise SetupError(
            "REDIS_URL is not a Redis address: write it like redis://localhost:6379/0"
        ) from None
    async with _PatientRedis.from_pool(pool) as redis:
        await _greet(Redis(connection_pool=pool))
        yield redis


async def _greet(redis: Redis) -> None:
    """A wrong address fails at once, but a server may load its data for any time."""
    while True:
        try:
            async with asyncio.timeout(PATIENCE):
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
