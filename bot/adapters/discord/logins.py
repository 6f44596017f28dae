"""Logins to the gateway, spaced and rationed over all processes.

Discord resets the token of a bot that logs in 1,000 times in a day. A crash loop could.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import aiohttp
import discord

from bot.adapters.discord import internals
from bot.store.client import Unavailable
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

LOGINS = Kind("discord-logins", float)
"""When an application's recent logins will all be paid off."""
LANE = Kind("discord-login-lane", float)
"""When the next login may begin in one of the lanes that Discord allows side by side."""

SPACING = 5.0
PATIENCE = 30
"""Seconds for a login. A process that dies in one holds its lane no longer."""
_BURST = 20
_FRESH_FOR = 30
_RESERVE = 10
"""Logins a lane that we leave unused: more than can be made while Discord's count is fresh."""
_DAY = 24 * 3600
_ASK_AGAIN = 600


@dataclass(frozen=True, slots=True)
class Allowance:
    """What Discord says of a bot's logins."""

    url: str
    shards: int
    """As many as it recommends."""
    total: int
    remaining: int
    renewed_in: float
    lanes: int

    @property
    def spent(self) -> bool:
        return self.remaining <= _RESERVE * self.lanes

    @property
    def cost(self) -> float:
        """Seconds in which a login is paid off, so that 48% of the total are in a day."""
        return _DAY / (0.48 * self.total)

    def burst(self, shard_count: int) -> float:
        """Two starts of every shard and some to spare, but at most 40% of the total."""
        return min(_BURST + 2 * (shard_count - 1), 0.4 * self.total)


async def allowance_of(client: discord.Client) -> Allowance:
    told = await internals.get(client, "/gateway/bot")
    limit = told["session_start_limit"]
    return Allowance(
        told["url"],
        told["shards"],
        limit["total"],
        limit["remaining"],
        limit["reset_after"] / 1000,
        limit["max_concurrency"],
    )


class Logins:
    def __init__(self, store: Store, client: discord.Client, shard_count: int) -> None:
        self._store = store
        self._client = client
        self._shard_count = shard_count
        self._fronts: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._asking = asyncio.Lock()
        self._told: tuple[Allowance, float] | None = None

    @asynccontextmanager
    async def turn(self, shard: int) -> AsyncIterator[str]:
        """Leave to log in once, at the address that it gives."""
        lane = shard % (await self._allowance()).lanes
        name = f"{self._client.application_id}:{lane}"
        async with self._fronts[lane]:
            allowance, refund = await self._wait(name), 0.0
            try:
                yield allowance.url
            except (aiohttp.ClientConnectorError, aiohttp.WSServerHandshakeError):
                refund = allowance.cost  # No socket was opened, so an outage uses up nothing.
                raise
            finally:
                with suppress(Unavailable):
                    await self._store.transact(lambda tx: self._leave(tx, name, refund))

    async def _wait(self, lane: str) -> Allowance:
        while True:
            allowance = await self._allowance()
            if allowance.spent:
                wait = max(min(allowance.renewed_in, _ASK_AGAIN), _FRESH_FOR)
            elif (owed := await self._enter(lane, allowance)) is None:
                await asyncio.sleep(SPACING / 10)
                continue
            elif (wait := owed) <= 0:
                return allowance
            log.warning(
                "This bot keeps logging in to Discord: waiting %.0f s, lest its token be reset",
                wait,
            )
            await asyncio.sleep(wait)

    async def _enter(self, lane: str, allowance: Allowance) -> float | None:
        """None while the lane is taken, and else the seconds until we can afford a login."""
        application = str(self._client.application_id)

        async def enter(tx: Transaction) -> float | None:
            if (await tx.get(LANE, lane) or 0) > tx.now:
                return None
            owed = max((await tx.get(LOGINS, application) or 0) - tx.now, 0) + allowance.cost
            wait = owed - allowance.burst(self._shard_count) * allowance.cost
            if wait <= 0:
                tx.put(LOGINS, application, tx.now + owed)
                tx.put(LANE, lane, tx.now + PATIENCE + SPACING, _DAY)
            return wait

        return await self._store.transact(enter)

    async def _leave(self, tx: Transaction, lane: str, refund: float) -> None:
        """Counted from Discord's answer, the spacing holds however slow the connection was."""
        tx.put(LANE, lane, tx.now + SPACING, _DAY)
        application = str(self._client.application_id)
        if refund and (paid_off := await tx.get(LOGINS, application)):
            tx.put(LOGINS, application, paid_off - refund)

    async def _allowance(self) -> Allowance:
        """Discord's count has the logins that ours may lack: another program's, or lost ones."""
        async with self._asking:
            if not self._told or self._store.now() >= self._told[1]:
                async with asyncio.timeout(PATIENCE):
                    allowance = await allowance_of(self._client)
                self._told = allowance, self._store.now() + _FRESH_FOR
            return self._told[0]
