"""Redis and `nardy` as processes of their own, which can be killed and started again."""

import asyncio
import itertools
import os
import signal
import socket
import subprocess
from contextlib import suppress
from functools import partial

from redis.asyncio import Redis
from redis.exceptions import ConnectionError as RedisAway

from bot.store.programs import find_server
from tests.fakes.forks import fork_nardy, shorten_leases

BREAKAGES = {
    "unchecked": "for i, key in ipairs(KEYS) do local held = redis.call('GET', key)"
    " ARGV[i] = held and redis.sha1hex(held) or '' end",
    "forgetful": "if redis.sha1hex(ARGV[#KEYS + 2]):sub(1, 2) == '00' then return 1 end",
}
"""Lua to put before the commit's own: it wins every race, or writes nothing one time in 256."""


class RedisServer:
    def __init__(self, folder):
        self.url = f"unix://{folder}/redis.sock"
        self._folder = folder
        self._program = find_server().path
        self._process = None

    async def start(self):
        settings = f"--port 0 --unixsocket {self._folder}/redis.sock --appendonly yes"
        self._process = await asyncio.create_subprocess_exec(
            *(self._program, *settings.split(), "--appendfsync", "always", "--save", ""),
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
            process_group=0,
        )
        while self._process.returncode is None:
            with suppress(RedisAway):
                return await self.tell("PING")
            await asyncio.sleep(0.02)
        raise AssertionError("Redis cannot start on what it wrote")

    async def kill(self):
        if self._process and self._process.returncode is None:
            # With the child that may be rewriting its file.
            os.killpg(self._process.pid, signal.SIGKILL)
            await self._process.wait()

    async def tell(self, *command):
        async with Redis.from_url(self.url) as redis:
            return await redis.execute_command(*command)


class Nardy:
    """One `nardy run` or `nardy worker`, started again whenever it ends, as a service is."""

    def __init__(self, command, folder, environment, plan):
        self.command = command
        self.held_down = False
        self._folder = folder
        self._plan = plan
        self._process = None
        # Bound but not listening, it keeps the port ours while the process is dead.
        self._reserved = socket.socket()
        self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reserved.bind(("127.0.0.1", 0))
        self.port = self._reserved.getsockname()[1]
        self._environment = environment | {"TELEGRAM_WEBHOOK_LISTEN": str(self.port)}
        self._log = None

    @property
    def ready(self):
        alive = self._process and self._process.is_alive()
        return bool(alive and self._log.exists() and b"Ctrl-C" in self._log.read_bytes())

    async def keep_running(self):
        try:
            for life in itertools.count():
                self._log = self._folder / f"{self.command}-{self.port}-{life}.log"
                prepare = partial(_prepare, self._plan)
                self._process = fork_nardy(self.command, self._log, self._environment, prepare)
                while self._process.is_alive() or self.held_down:  # noqa: ASYNC110
                    await asyncio.sleep(0.3)
        finally:
            self.kill()
            self._process.join()
            self._reserved.close()

    def kill(self):
        self._process.kill()


def _prepare(plan):
    if plan.broken_commit:
        _break_the_commit(BREAKAGES[plan.broken_commit])
    if plan.request_timeout:
        _hurry(plan.request_timeout)


def _break_the_commit(lua):
    from bot.store import store

    sound = store.script

    def script(redis, name):
        found = sound(redis, name)
        return redis.register_script(f"{lua}\n{found.script}") if name == "commit" else found

    store.script = script


def _hurry(seconds):
    from bot.adapters.telegram.api import Api
    from bot.delivery import delivery_state

    Api.call.__defaults__ = (seconds,)
    delivery_state.LATE_EDITS_LAND_IN = 1.5 * seconds
    shorten_leases(2 * seconds)
