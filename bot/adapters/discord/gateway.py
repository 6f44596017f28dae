"""One shard's connection.

discord.py's own loop cannot give up one shard, and reconnects them all in one queue, where a
shard that waits for its login would hold up the rest.
"""

import asyncio
import logging

import aiohttp
import discord

from bot.adapters.discord.client import Client
from bot.adapters.discord.failures import NEW_TOKEN, WRONG_TOKEN, stated_wait
from bot.adapters.discord.internals import GatewaySession, ReconnectWebSocket
from bot.adapters.discord.logins import PATIENCE, Logins
from bot.base.errors import SetupError
from bot.store.client import Unavailable
from bot.store.records import NewerData

log = logging.getLogger(__name__)

FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 30
_RESUME_TRIES = 5
_CLOSE_PATIENCE = 2
_SET_COUNT = "set DISCORD_SHARD_COUNT in every process to the number that `nardy doctor` recommends"
_UPGRADE = "Discord no longer takes this release's way of connecting: upgrade Nardy"
_FINAL = {
    4004: f"{WRONG_TOKEN}: {NEW_TOKEN}",
    4010: f"Discord refused this number of shards: {_SET_COUNT}",
    4011: f"This bot is in too many servers for its shards, which take 2,500 each: {_SET_COUNT}",
    4012: _UPGRADE,
    4013: _UPGRADE,
    4014: _UPGRADE,
}
_PASSING = (
    discord.ConnectionClosed,
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    OSError,
    Unavailable,
    NewerData,
)


async def stay_connected(client: Client, logins: Logins, shard: int) -> None:
    await _Connection(client, logins, shard).keep()


class _Connection:
    def __init__(self, client: Client, logins: Logins, shard: int) -> None:
        self._client = client
        self._logins = logins
        self._shard = shard
        self._session = GatewaySession(client, shard)
        self._failures = 0

    async def keep(self) -> None:
        try:
            while True:
                try:
                    await self._listen()
                except (ReconnectWebSocket, *_PASSING) as error:
                    self._client.up.discard(self._shard)
                    await asyncio.sleep(await self._recover(error))
        finally:
            self._client.up.discard(self._shard)
            await self._close(resumable=False)

    async def _listen(self) -> None:
        if self._session.resumable and self._failures <= _RESUME_TRIES:
            async with asyncio.timeout(PATIENCE):
                await self._session.connect()
        else:
            async with self._logins.turn(self._shard) as address, asyncio.timeout(PATIENCE):
                await self._session.connect(address)
        self._failures = 0
        self._client.up.add(self._shard)
        await self._session.listen()

    async def _recover(self, error: Exception) -> float:
        """The seconds to wait before the next try."""
        if isinstance(error, discord.ConnectionClosed) and error.code in _FINAL:
            raise SetupError(_FINAL[error.code]) from None
        if isinstance(error, discord.HTTPException) and error.status == 401:
            raise SetupError(_FINAL[4004]) from None
        await self._close(resumable=True)
        pause: float = min(FIRST_PAUSE * 2 ** min(self._failures, 10), _LONGEST_PAUSE)
        if isinstance(error, discord.HTTPException) and error.status == 429:
            pause = max(pause, stated_wait(error.response))
        if self._failures or not isinstance(error, ReconnectWebSocket):
            log.warning(
                "Shard %d cannot reach Discord's gateway (%s): trying again in %.0f s",
                self._shard,
                type(error).__name__,
                pause,
            )
        self._failures += 1
        return pause

    async def _close(self, *, resumable: bool) -> None:
        try:
            async with asyncio.timeout(_CLOSE_PATIENCE):
                await self._session.close(resumable=resumable)
        except (aiohttp.ClientError, OSError):
            log.debug("Shard %d was not closed in good order", self._shard)
