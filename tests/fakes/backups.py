"""Backups, and what a Redis holds."""

import asyncio
import io
import time
from functools import partial

from redis import Redis

from bot.store.archive import Archive, Writer
from bot.store.backup import back_up, is_data
from bot.store.client import client
from bot.store.restore import restore


async def backup_of(url, now=time.time):
    file = io.BytesIO()
    async with client(url) as redis:
        await back_up(redis, Writer(file, now))
    return file.getvalue()


async def restore_to(url, backup, force=False, now=time.time):
    keep_old = partial(asyncio.sleep, 0) if force else None
    async with client(url) as redis:
        await restore(redis, Archive(io.BytesIO(backup), "backup"), keep_old, now)


def contents(url):
    """Each lasting key's value, and whether it expires."""
    with Redis.from_url(url) as redis:
        keys, ask = list(filter(is_data, redis.keys())), redis.pipeline()
        readers = {
            b"hash": ask.hgetall,
            b"zset": lambda key: ask.zrange(key, 0, -1, withscores=True),
            b"string": ask.get,
            b"list": lambda key: ask.lrange(key, 0, -1),
            b"set": ask.smembers,
        }

        def each(command):
            for key in keys:
                command(key)
            return dict(zip(keys, ask.execute(), strict=True))

        kinds, lives = each(ask.type), each(ask.ttl)
        values = each(lambda key: readers[kinds[key]](key))
        return {key: (values[key], lives[key] >= 0) for key in keys}
