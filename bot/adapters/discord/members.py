"""Who is in a server. Without a privileged intent Discord does not tell, so we ask."""

import time
from collections import OrderedDict

import aiohttp
import discord

FRESH_FOR = 60
MOST = 10_000

_NO_SUCH_MEMBER = {10007, 10013}


class Members:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._known: OrderedDict[tuple[int, int], tuple[bool, float]] = OrderedDict()

    async def present(self, server: int, user: int) -> bool | None:
        key = server, user
        present, stale_at = self._known.get(key, (False, 0.0))
        if time.monotonic() < stale_at:
            return present
        try:
            await self._client.http.get_member(server, user)
            present = True
        except discord.HTTPException as error:
            if error.code not in _NO_SUCH_MEMBER:
                return None
            present = False
        except (discord.RateLimited, aiohttp.ClientError, OSError):
            return None
        self._known[key] = present, time.monotonic() + FRESH_FOR
        self._known.move_to_end(key)
        if len(self._known) > MOST:
            self._known.popitem(last=False)
        return present

    def seen(self, server: int, user: int) -> None:
        """Someone who acts in a server has come back, if they had left."""
        if (known := self._known.get((server, user))) and not known[0]:
            del self._known[server, user]

    async def manages(self, server: int, user: int) -> bool:
        """Never cached: a right that was taken away is gone at once."""
        try:
            guild = self._client.get_guild(server)
            if guild is None or guild.unavailable:
                guild = await self._client.fetch_guild(server)
            member = await guild.fetch_member(user)
        except (discord.NotFound, discord.Forbidden):
            return False
        return member.guild_permissions.manage_guild
