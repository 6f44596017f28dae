"""Claim the shards that this process connects, and tell whether all shards are up."""

import asyncio
import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.adapters.discord.client import Client
from bot.adapters.discord.commands import sync
from bot.adapters.discord.failures import REQUEST_ERRORS
from bot.adapters.discord.gateway import Logins, stay_connected
from bot.base.settings import Settings
from bot.chat.menu import MenuEntry
from bot.chat.platform import RateLimited
from bot.store.claims import CLAIM, WorkClaim, give_up, take
from bot.store.store import STORE_ERRORS, Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

HEARTBEAT = 1.0
UP_FOR = 3
"""A heartbeat expires after this many seconds. A claim lasts longer, as logins are rationed."""
CLAIMED_FOR = 10
SYNC_PAUSE = 60
_WARN_AFTER = 60
"""The log names shards that stay down for this many heartbeats, longer than a start takes."""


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
        self._connections: dict[int, asyncio.Task[None]] = {}
        self._all_reported_up = False
        self._checks_down = 0
        self._standby_reason = ""

    @property
    def all_up(self) -> bool:
        return self._all_reported_up and self._connections.keys() <= self._client.up

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                while True:
                    # Without Redis the shards stay connected: logins are rationed, and players
                    # should hear why nothing moves.
                    try:
                        self._connect_claimed(await self._store.transact(self._claim), tasks)
                        await self._check_heartbeats()
                    except STORE_ERRORS:
                        self._all_reported_up = False
                    await asyncio.sleep(HEARTBEAT)
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        finally:
            self._all_reported_up = False
            self._connections.clear()
            with suppress(*STORE_ERRORS):
                await self._store.transact(self._leave)

    async def _claim(self, tx: Transaction) -> set[int] | None:
        """Claim free shards. Give None while others use another count, as theirs would overlap."""
        layout = f"discord:{self._client.application_id}"
        names = [*map(self._claim_name, self._wanted), *map(self._heartbeat_name, self._wanted)]
        await tx.fetch(*map(CLAIM.key, [layout, *names]))
        if await take(tx, layout, WorkClaim(str(self._count)), CLAIMED_FOR):
            return None
        ours = set()
        for shard in self._wanted:
            if not await take(tx, self._claim_name(shard), WorkClaim(self._me), CLAIMED_FOR):
                ours.add(shard)
                heartbeat = WorkClaim(self._me, shard in self._client.up)
                await take(tx, self._heartbeat_name(shard), heartbeat, UP_FOR)
        return ours

    async def _leave(self, tx: Transaction) -> None:
        for shard in self._wanted:
            await give_up(tx, self._heartbeat_name(shard), self._me)
            await give_up(tx, self._claim_name(shard), self._me)

    def _connect_claimed(self, ours: set[int] | None, tasks: asyncio.TaskGroup) -> None:
        for shard in self._connections.keys() - (ours or set()):
            self._connections.pop(shard).cancel()
        for shard in sorted((ours or set()) - self._connections.keys()):
            self._connections[shard] = tasks.create_task(self.connect(shard))
            if shard == 0:  # It has one holder, who publishes the commands for all.
                tasks.create_task(self._publish())
        if ours is None:
            reason = f"another process has a DISCORD_SHARD_COUNT other than {self._count}"
        elif others := [shard for shard in self._wanted if shard not in ours]:
            reason = f"another process holds shard {_listed(others)}"
        else:
            reason = ""
        if reason and reason != self._standby_reason:
            level = logging.WARNING if ours is None else logging.INFO
            log.log(level, "Standing by for Discord: %s", reason)
        self._standby_reason = reason

    async def _check_heartbeats(self) -> None:
        reader, names = self._store.reader(), list(map(self._heartbeat_name, range(self._count)))
        await reader.fetch(*map(CLAIM.key, names))
        heartbeats = [await reader.get(CLAIM, name) for name in names]
        down = [shard for shard, beat in enumerate(heartbeats) if not (beat and beat.online)]
        self._all_reported_up = not down
        self._checks_down = self._checks_down + 1 if down else 0
        if self._checks_down == _WARN_AFTER:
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
            except (*REQUEST_ERRORS, *STORE_ERRORS) as error:
                log.warning("The commands will be sent to Discord again later: %s", error)
                await asyncio.sleep(error.seconds if isinstance(error, RateLimited) else SYNC_PAUSE)

    def _claim_name(self, shard: int) -> str:
        return f"discord:{self._client.application_id}:{shard}/{self._count}"

    def _heartbeat_name(self, shard: int) -> str:
        return f"{self._claim_name(shard)}:beat"


def _listed(shards: list[int]) -> str:
    return ", ".join(map(str, shards[:10])) + ("…" if len(shards) > 10 else "")
