"""A second real Redis, and what a Redis holds."""

import io
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from bot.store.archive import Archive, Writer
from bot.store.backup import back_up, is_data
from bot.store.client import client
from bot.store.programs import find_server
from bot.store.restore import restore


@contextmanager
def another_redis():
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        path = Path(folder, "redis.sock")
        command = [find_server().path, "--port", "0", "--unixsocket", path, "--save", ""]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
            try:
                while server.poll() is None and not path.exists():
                    time.sleep(0.01)
                time.sleep(0.02)
                yield f"unix://{path}"
            finally:
                server.terminate()


async def backup_of(url):
    file = io.BytesIO()
    async with client(url) as redis:
        await back_up(redis, Writer(file))
    return file.getvalue()


async def restore_to(url, backup, force=False):
    async with client(url) as redis:
        await restore(redis, Archive(io.BytesIO(backup), "backup"), force=force)


async def contents(url):
    """Each lasting key's value, and whether it expires."""
    async with client(url) as redis:
        readers = {
            b"hash": redis.hgetall,
            b"zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
            b"string": redis.get,
            b"list": lambda key: redis.lrange(key, 0, -1),
            b"set": redis.smembers,
        }
        return {
            key: (await readers[await redis.type(key)](key), await redis.ttl(key) >= 0)
            for key in filter(is_data, await redis.keys())
        }
