"""One shard's connection.

discord.py's own loop cannot give up one shard, and reconnects them all in one queue, where a
shard that waits for its login would hold up the rest.
"""

import asyncio
import logging

import aiohttp
import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from yarl import URL

from bot.adapters.discord.client import Client
from bot.adapters.discord.failures import NEW_TOKEN, WRONG_TOKEN, stated_wait
from bot.adapters.discord.logins import PATIENCE, Logins
from bot.base.errors import SetupError
from bot.store.client import Unavailable
from bot.store.records import NewerData

log = logging.getLogger(__name__)

FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 30
_RESUME_TRIES = 5
_CLOSE_PATIENCE = 2
_SESSION_OVER = {4003, 4007, 4009}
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
        self._socket: DiscordWebSocket | None = None
        """The last one, which knows the session to resume."""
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
            await self._hang_up(1000)

    async def _listen(self) -> None:
        last = self._socket
        if last and last.session_id and self._failures <= _RESUME_TRIES:
            socket = await self._open(last.gateway, last)
        else:
            async with self._logins.turn(self._shard) as address:
                socket = await self._open(URL(address), None)
        self._failures = 0
        self._client.up.add(self._shard)
        while True:
            await socket.poll_event()

    async def _open(self, address: URL, last: DiscordWebSocket | None) -> DiscordWebSocket:
        async with asyncio.timeout(PATIENCE):
            self._socket = socket = await DiscordWebSocket.from_client(
                self._client,
                gateway=address,
                shard_id=self._shard,
                resume=last is not None,
                session=last.session_id if last else None,
                sequence=last.sequence if last else None,
            )
            greeted = socket.wait_for("RESUMED" if last else "READY", lambda _: True)
            while not greeted.done():
                await socket.poll_event()
        return socket

    async def _recover(self, error: Exception) -> float:
        """The seconds to wait before the next try."""
        if isinstance(error, discord.ConnectionClosed) and error.code in _FINAL:
            raise SetupError(_FINAL[error.code]) from None
        if isinstance(error, discord.HTTPException) and error.status == 401:
            raise SetupError(_FINAL[4004]) from None
        # discord.py would go on resuming a session that Discord has ended.
        if self._socket and self._socket.socket.close_code in _SESSION_OVER:
            self._socket.session_id = None
        await self._hang_up(4000)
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

    async def _hang_up(self, code: int) -> None:
        """Any code but 1000 leaves the session open to be resumed."""
        if self._socket:
            try:
                async with asyncio.timeout(_CLOSE_PATIENCE):
                    await self._socket.close(code)
            except (aiohttp.ClientError, OSError):
                log.debug("Shard %d was not closed in good order", self._shard)
