"""Which shards this process connects, and whether all are up over all processes."""

import asyncio
import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.adapters.discord.client import Client
from bot.adapters.discord.commands import sync
from bot.adapters.discord.gateway import stay_connected
from bot.adapters.discord.logins import Logins
from bot.base.settings import Settings
from bot.chat.menu import MenuEntry
from bot.chat.platform import ChatForbidden, Outage, RateLimited
from bot.store.claims import CLAIM, WorkClaim, give_up, take
from bot.store.client import Unavailable
from bot.store.records import NewerData
from bot.store.store import Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

BEAT = 1.0
UP_FOR = 3
"""Seconds for which a shard's beat stands. Its claim stands longer, since a login is dear."""
CLAIMED_FOR = 10
SYNC_PAUSE = 60
_NOT_NOW = (Unavailable, NewerData, TimeoutError)
_WARN_AFTER = 60
"""Beats for which shards may be down, as they are in a start, before the log says so."""


class Shards:
    def __init__(
        self, settings: Settings, store: Store, client: Client, menu: Sequence[MenuEntry]
    ) -> None:
        self._count = settings.discord_shard_count
        self._wanted = settings.discord_shards or range(self._count)
        self._store = store
        self._client = client
        self._menu = menu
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
                    except _NOT_NOW:
                        self._beating = False
                    await asyncio.sleep(BEAT)
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        finally:
            self._beating = False
            self._held.clear()
            with suppress(*_NOT_NOW):
                await self._store.transact(self._leave)

    async def _claim(self, tx: Transaction) -> set[int] | None:
        """None while others use another count, under which their shards would overlap ours."""
        layout = f"discord:{self._client.application_id}"
        names = [name(shard) for shard in self._wanted for name in (self._name, self._beat)]
        await tx.fetch(*map(CLAIM.key, [layout, *names]))
        if await take(tx, layout, WorkClaim(str(self._count)), CLAIMED_FOR):
            return None
        ours = set()
        for shard in self._wanted:
            if not await take(tx, self._name(shard), WorkClaim(self._me), CLAIMED_FOR):
                ours.add(shard)
                await take(
                    tx, self._beat(shard), WorkClaim(self._me, shard in self._client.up), UP_FOR
                )
        return ours

    async def _leave(self, tx: Transaction) -> None:
        for shard in self._wanted:
            await give_up(tx, self._beat(shard), self._me)
            await give_up(tx, self._name(shard), self._me)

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
        reader, names = self._store.reader(), list(map(self._beat, range(self._count)))
        await reader.fetch(*map(CLAIM.key, names))
        beats = [await reader.get(CLAIM, name) for name in names]
        down = [shard for shard, beat in enumerate(beats) if not (beat and beat.online)]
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
                await sync(self._client, self._store, self._menu)
                self.published.set()
            except (RateLimited, Outage, ChatForbidden, discord.HTTPException, *_NOT_NOW) as error:
                log.warning("The commands will be sent to Discord again later: %s", error)
                await asyncio.sleep(error.seconds if isinstance(error, RateLimited) else SYNC_PAUSE)

    def _name(self, shard: int) -> str:
        return f"discord:{self._client.application_id}:{shard}/{self._count}"

    def _beat(self, shard: int) -> str:
        return f"{self._name(shard)}:beat"


def _listed(shards: list[int]) -> str:
    return ", ".join(map(str, shards[:10])) + ("…" if len(shards) > 10 else "")
