"""Copy the store as it is at one moment, while the games go on.

While the marker key exists, commits note what they touch. Everything is scanned, and then the noted
keys are read again. The step that takes the last note is the moment that the copy shows.

Leases need no notes. A running job stays in its queue, due within seconds, and only a commit can
add a job or bring it forward. So the copy may hold a job that was just done, but lacks none.
"""

import logging
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any, cast

from redis.asyncio import Redis

from bot.base.errors import SetupError
from bot.store.archive import Writer, to_text
from bot.store.client import Unavailable, script
from bot.store.records import FORMAT_KEY
from bot.store.store import check_format

logger = logging.getLogger(__name__)

MARKER = "nardy:backup:marker"
_MARKER_SECONDS = 30
_AT_ONCE = 200
_TRANSIENT = tuple(
    f"nardy:{name}:".encode()
    for name in (
        *("backup", "budget", "claim", "discord-login-lane", "feed"),
        *("hold", "jobs", "line", "tally"),
    )
)
_QUEUES = b"nardy:due:"


def is_data(key: bytes) -> bool:
    return not key.startswith(_TRANSIENT) and key != FORMAT_KEY.encode()


async def scan(redis: Redis) -> AsyncIterator[list[bytes]]:
    """Yield every key of ours, a few at a time. A batch may be empty."""
    cursor = None
    while cursor != 0:
        cursor, keys = await redis.scan(cursor or 0, "nardy:*", _AT_ONCE)
        yield keys  # type: ignore[misc]


async def back_up(redis: Redis, writer: Writer, *, any_format: bool = False) -> None:
    """Write a backup. With `any_format`, a newer release's data is copied under its own format."""
    written = await redis.get(FORMAT_KEY) or b""
    if any_format and written.isdigit():
        writer.format = int(written)
    else:
        await check_format(redis)
    run_id = await _run_id(redis)
    copy = _Snapshot(redis, writer)
    await copy.step()
    try:
        await copy.everything()
        await copy.catch_up()
    finally:
        await copy.end()
    if await _run_id(redis) != run_id:
        raise SetupError("Redis restarted during the backup: run it again")
    if await redis.get(FORMAT_KEY) != written:
        await check_format(redis)
    if not writer.entries:
        raise SetupError("There is no Nardy data to back up: check REDIS_URL or NARDY_DATA_DIR")
    writer.finish()


async def _run_id(redis: Redis) -> object:
    """Identify this run of the server. A restart may lose writes, and voids a scan's cursor."""
    return (await redis.info("server")).get("run_id")


class _Snapshot:
    def __init__(self, redis: Redis, writer: Writer) -> None:
        self._redis = redis
        self._writer = writer
        self._step = script(redis, "backup")
        self._marker = ""

    async def everything(self) -> None:
        queues: set[bytes] = set()
        async for keys in scan(self._redis):
            queues.update(key for key in keys if key.startswith(_QUEUES))
            await self.step([key for key in keys if is_data(key) and key not in queues])
        # Last, so that few jobs are done between being copied and the end.
        await self.step(sorted(queues))

    async def catch_up(self) -> None:
        notes, before = _AT_ONCE, None
        while left := await self.step(notes=notes):
            if before is not None and left >= before:
                notes *= 2  # keys change faster than they are copied
            before = left

    async def step(self, names: Sequence[bytes] = (), notes: int = 0) -> int:
        """Copy these keys and up to so many noted ones. Return how many notes are left."""
        # A new value each time, so that a step repeated after a lost reply cannot lose notes.
        marker = secrets.token_hex(6)
        reply = await self._step([], [self._marker, marker, _MARKER_SECONDS, notes, *names])
        if not reply:
            raise SetupError(
                "The backup lost touch with Redis, or its output stalled: run it again"
                if self._marker
                else "Another backup is running: wait for it to end,"
                f" or {_MARKER_SECONDS} seconds if it was killed"
            )
        self._marker, (left, found) = marker, reply
        long_sets = [key for key, kind, _, held in found if kind == b"zset" and not held]
        self._write([each for each in found if is_data(each[0])])
        for key in long_sets:
            await self._long_set(key)
        return int(left)

    async def end(self) -> None:
        with suppress(Unavailable):
            if await self._redis.get(MARKER) == self._marker.encode():
                await self._redis.unlink(MARKER, "nardy:backup:touched")

    async def _long_set(self, key: bytes) -> None:
        cursor = None
        while cursor != 0:
            cursor, scored = await self._redis.zscan(key, cursor or 0, count=_AT_ONCE)
            await self.step([key + b"\xff" + cast(bytes, member) for member, _ in scored])

    def _write(self, found: list[Any]) -> None:
        entries: dict[bytes, dict[str, Any]] = {}
        now = self._writer.now()
        for key, kind, lives, held in found:
            if held is None and kind != b"none":
                if kind != b"zset":
                    logger.warning("%s is left out: Nardy stores no %s", key, to_text(kind))
                continue
            entry = entries.setdefault(key, {"key": to_text(key)})
            if lives >= 0:
                entry["expires"] = round(now + lives / 1000, 3)
            if kind == b"hash":
                entry["fields"] = _pairs(held)
            elif kind == b"zset":
                entry.setdefault("scores", {}).update(_pairs(held))
            elif kind == b"string":
                entry["string"] = to_text(held)
            elif held:
                entry["items"] = to_text(kind), list(map(to_text, held))
        for entry in entries.values():
            self._writer.add(entry)


def _pairs(flat: list[Any]) -> dict[str, str | None]:
    pairs = zip(flat[::2], flat[1::2], strict=True)
    return {to_text(name): None if value is None else to_text(value) for name, value in pairs}
