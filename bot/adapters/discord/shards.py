"""Which shards this process connects, and whether all are up over all processes."""

import asyncio
import logging
import secrets
from contextlib import suppress
from functools import partial

import discord

from bot.adapters.discord.client import Client
from bot.adapters.discord.commands import sync
from bot.adapters.discord.gateway import stay_connected
from bot.adapters.discord.logins import Logins
from bot.adapters.platform import Held, Outage, ShutOut
from bot.config import Settings
from bot.play.menu import MENU
from bot.store.claims import CLAIM, claim, give_up
from bot.store.client import Unavailable
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

UP = Kind("discord-shard-up", bool, version=1)
"""A connected shard's beat."""

BEAT = 1.0
UP_FOR = 3
CLAIMED_FOR = 10
SYNC_PAUSE = 60
_WARN_AFTER = 60
"""Beats for which shards may be down, as they are in a start, before the log says so."""


class Shards:
    def __init__(self, settings: Settings, store: Store, client: Client) -> None:
        self._count = settings.discord_shard_count
        self._wanted = settings.discord_shards or range(self._count)
        self._store = store
        self._client = client
        self.connect = partial(stay_connected, client, Logins(store, client, self._count))
        self.published = asyncio.Event()
        self._me = secrets.token_hex(8)
        self._held: dict[int, asyncio.Task[None]] = {}
        self._beating = False
        self._beats_down = 0
        self._standing = ""

    @property
    def all_up(self) -> bool:
        return self._beating and self._held.keys() <= self._client.up

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                while True:
                    # Without Redis the shards stay connected: a login is dear, and players
                    # should hear why nothing moves.
                    try:
                        self._follow(await self._store.transact(self._claim), tasks)
                        await self._look()
                    except (Unavailable, TimeoutError):
                        self._beating = False
                    await asyncio.sleep(BEAT)
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        finally:
            self._beating = False
            self._held.clear()
            with suppress(Unavailable, TimeoutError):
                await self._store.transact(self._leave)

    async def _claim(self, tx: Transaction) -> set[int] | None:
        """None while others use another count, under which their shards would overlap ours."""
        layout = f"discord:{self._client.application_id}"
        await tx.fetch(CLAIM.key(layout), *(CLAIM.key(self._name(each)) for each in self._wanted))
        if not await claim(tx, layout, str(self._count), CLAIMED_FOR):
            return None
        ours = set()
        for shard in self._wanted:
            if await claim(tx, self._name(shard), self._me, CLAIMED_FOR):
                ours.add(shard)
                if shard in self._client.up:
                    tx.put(UP, self._name(shard), True, UP_FOR)
                else:
                    tx.drop(UP, self._name(shard))
        return ours

    async def _leave(self, tx: Transaction) -> None:
        for name in map(self._name, self._wanted):
            if await tx.get(CLAIM, name) == self._me:
                tx.drop(UP, name)
            await give_up(tx, name, self._me)

    def _follow(self, ours: set[int] | None, tasks: asyncio.TaskGroup) -> None:
        for shard in self._held.keys() - (ours or set()):
            self._held.pop(shard).cancel()
        for shard in sorted((ours or set()) - self._held.keys()):
            self._held[shard] = tasks.create_task(self.connect(shard))
            if shard == 0:  # It has one holder, who publishes the commands for all.
                tasks.create_task(self._publish())
        if ours is None:
            standing = f"another process has a DISCORD_SHARD_COUNT other than {self._count}"
        elif others := [shard for shard in self._wanted if shard not in ours]:
            standing = f"another process holds shard {_listed(others)}"
        else:
            standing = ""
        if standing and standing != self._standing:
            level = logging.WARNING if ours is None else logging.INFO
            log.log(level, "Standing by for Discord: %s", standing)
        self._standing = standing

    async def _look(self) -> None:
        reader, shards = self._store.reader(), range(self._count)
        await reader.fetch(*(UP.key(self._name(shard)) for shard in shards))
        down = [shard for shard in shards if not await reader.get(UP, self._name(shard))]
        self._beating = not down
        self._beats_down = self._beats_down + 1 if down else 0
        if self._beats_down == _WARN_AFTER:
            log.warning(
                "Clocks on Discord stand still until every shard is up. Down: %s."
                " Each must be in the DISCORD_SHARDS of a running process",
                _listed(down),
            )

    async def _publish(self) -> None:
        while not self.published.is_set():
            try:
                await sync(self._client, self._store, MENU)
                self.published.set()
            except (Held, Outage, ShutOut, Unavailable, discord.HTTPException) as error:
                log.warning("The commands will be sent to Discord again later: %s", error)
                await asyncio.sleep(error.seconds if isinstance(error, Held) else SYNC_PAUSE)

    def _name(self, shard: int) -> str:
        return f"discord:{self._client.application_id}:{shard}/{self._count}"


def _listed(shards: list[int]) -> str:
    return ", ".join(map(str, shards[:10])) + ("…" if len(shards) > 10 else "")
