"""Fill a Redis from a backup.

From its first change to its last, the store's format reads "restoring". No process starts on such
a store and no commit lands in it, so a restore that is cut short cannot pass for a whole one.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator

from redis.asyncio import Redis

from bot.base.errors import SetupError
from bot.base.time import Clock
from bot.store.archive import Archive, BackupEntry, to_bytes
from bot.store.backup import is_data, scan
from bot.store.client import Unavailable, script
from bot.store.job_queue import NOTIFICATIONS
from bot.store.records import FORMAT_KEY, RESTORING
from bot.store.store import is_half_restored

_ANSWERED_WITHIN = 1.0
_WORDS_AT_ONCE = 3000
_BYTES_AT_ONCE = 256_000
_INDEX_GRACE = 3_600_000
"""An expired sorted set is kept for these milliseconds, as a later line may prolong it."""
_UNFINISHED = "No bot will start on this Redis until `nardy restore` has run to its end"
_IN_SPITE_OF_MEMORY = "redis.call('DEL', KEYS[1]) return redis.call(ARGV[1], KEYS[1], ARGV[2])"
"""This script writes even to a full Redis, by deleting first. Restoring may be what makes room."""


async def restore(
    redis: Redis, archive: Archive, keep_old: Callable[[], Awaitable[None]] | None, now: Clock
) -> None:
    """Load a backup. Existing data is replaced only once `keep_old` has put it somewhere safe."""
    if not keep_old and await _holds_data(redis):
        raise SetupError("This Redis already holds Nardy's data: add --force to replace all of it")
    # A running process takes any notification at once, and so shows that it is there.
    await redis.eval(_IN_SPITE_OF_MEMORY, 1, NOTIFICATIONS, "LPUSH", "")
    await asyncio.sleep(_ANSWERED_WITHIN)
    if keep_old and await redis.exists(NOTIFICATIONS) and await _holds_data(redis):
        await keep_old()
    # Asked only now, for a bot that started meanwhile has made moves that the copy lacks.
    if not await redis.exists(NOTIFICATIONS):
        raise SetupError("A bot or a worker is running on this Redis: stop them all, then restore")
    try:
        await _replace(redis, archive, now)
    except (Unavailable, SetupError) as error:
        raise SetupError(f"{str(error).rstrip('.')}. {_UNFINISHED}") from None


async def _holds_data(redis: Redis) -> bool:
    """Say whether there is data to lose. What an unfinished restore has left does not count."""
    if await is_half_restored(redis):
        return False
    async for keys in scan(redis):
        if any(map(is_data, keys)):
            return True
    return False


async def _replace(redis: Redis, archive: Archive, now: Clock) -> None:
    mark, run = f"{RESTORING} {secrets.token_hex(6)}", script(redis, "restore")
    await redis.eval(_IN_SPITE_OF_MEMORY, 1, FORMAT_KEY, "SET", mark)
    async for keys in scan(redis):
        if old := set(keys) - {FORMAT_KEY.encode(), NOTIFICATIONS.encode()}:
            await redis.unlink(*old)
    evicted = await _evicted(redis)
    for batch in _batches(archive, now):
        marked = await run([], [mark, *batch])
        if await _evicted(redis) != evicted:
            await redis.eval(_IN_SPITE_OF_MEMORY, 1, FORMAT_KEY, "SET", mark)
            raise SetupError("Redis is full, and evicts keys: raise its maxmemory")
        if not marked:
            raise SetupError("Redis has lost its data, or another restore has begun")
    if not await redis.delete(NOTIFICATIONS):
        raise SetupError("A bot or a worker started during the restore: stop them all")
    await redis.set(FORMAT_KEY, archive.format)


async def _evicted(redis: Redis) -> object:
    return (await redis.info("stats")).get("evicted_keys")


def _batches(archive: Archive, now: Clock) -> Iterator[list[bytes]]:
    """Yield the commands in batches of whole entries, so that each is safe to repeat."""
    batch: list[bytes] = []
    size = 0
    for entry in archive:
        if not is_data(to_bytes(entry.key)):
            continue
        for command in _commands(entry, now()):
            batch += [b"%d" % len(command), *map(to_bytes, command)]
            size += sum(map(len, command))
        if len(batch) > _WORDS_AT_ONCE or size > _BYTES_AT_ONCE:
            yield batch
            batch, size = [], 0
    yield batch


def _commands(entry: BackupEntry, now: float) -> Iterator[tuple[str, ...]]:
    key = entry.key
    if not entry.scores:
        yield "DEL", key
    for member, score in entry.scores.items():
        yield ("ZREM", key, member) if score is None else ("ZADD", key, score, member)
    for field, value in entry.fields.items():
        yield "HSET", key, field, value
    if entry.string is not None:
        yield "SET", key, entry.string
    if entry.items:
        kind, items = entry.items
        yield from (("RPUSH" if kind == "list" else "SADD", key, item) for item in items)
    if entry.expires is not None:
        lives = round((entry.expires - now) * 1000)
        yield "PEXPIRE", key, str(max(lives, _INDEX_GRACE if entry.scores else 0))
