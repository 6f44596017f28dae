"""Who is in a server. Without a privileged intent Discord does not tell, so we ask."""

import logging
import time
from collections import OrderedDict

import discord

from bot.adapters.discord import internals
from bot.adapters.discord.client import Client
from bot.base.language import _, mark
from bot.chat.platform import ChatForbidden, Outage, RateLimited
from bot.chat.screen import Refusal

log = logging.getLogger(__name__)

RANK_UNKNOWN = mark("Discord did not tell me whether you are an admin. Please try again.")
FRESH_FOR = 60
MOST = 10_000

_MEMBER = "/guilds/{guild_id}/members/{member_id}"
_NO_SUCH_MEMBER = {10007, 10013}


class Members:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._known: OrderedDict[tuple[int, int], tuple[bool, float]] = OrderedDict()

    async def present(self, server: int, user: int) -> bool | None:
        key = server, user
        present, stale_at = self._known.get(key, (False, 0.0))
        if time.monotonic() < stale_at:
            return present
        try:
            async with self._client.lookup(server):
                await internals.get(self._client, _MEMBER, guild_id=server, member_id=user)
            present = True
        except discord.HTTPException as error:
            if error.code not in _NO_SUCH_MEMBER:
                return None
            present = False
        except (RateLimited, Outage, ChatForbidden):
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
            if not (guild := self._client.watched(server)):
                async with self._client.lookup(server):
                    guild = await self._client.fetch_guild(server, with_counts=False)
            async with self._client.lookup(server):
                member = await guild.fetch_member(user)
        except (discord.NotFound, ChatForbidden):
            return False
        except (RateLimited, Outage, discord.HTTPException) as error:
            log.warning("Could not look up an admin of server %s: %s", server, error)
            raise Refusal(_(RANK_UNKNOWN)) from None
        return member.guild_permissions.manage_guild
