"""What the bot must be allowed to do before it can show a board."""

import time

import discord

from bot.adapters.discord import internals
from bot.adapters.discord.client import Client
from bot.base.language import _
from bot.chat.platform import ChatForbidden, Outage, RateLimited
from bot.store.client import Unavailable

NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
MISSING_RIGHT = 50013
REFUSAL_STANDS = 60


class Attaching:
    """Where files may be attached. Each refusal counts towards a ban, so few must be drawn."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._refused_until: dict[int, float] = {}

    def allowed(self, server: int, channel_id: int) -> bool:
        """Without the server's shard, we can learn only by being refused."""
        guild = self._client.watched(server)
        channel = guild and guild.get_channel_or_thread(channel_id)
        if isinstance(channel, discord.Thread):
            channel = channel.parent
        if guild and guild.me and channel:
            return channel.permissions_for(guild.me).attach_files
        return time.monotonic() >= self._refused_until.get(channel_id, 0)

    def refused(self, channel_id: int) -> None:
        now = time.monotonic()
        standing = {each: until for each, until in self._refused_until.items() if until > now}
        self._refused_until = standing | {channel_id: now + REFUSAL_STANDS}


async def obstacle(client: Client, interaction: discord.Interaction) -> str:
    """Why no board can be posted where the interaction came from, or "" if one can."""
    if not interaction.guild_id or not interaction.channel_id:
        return ""
    granted, channel = interaction.app_permissions, interaction.channel
    rights = {_("View Channel"): granted.view_channel}
    if isinstance(channel, discord.Thread):
        if channel.locked and not granted.manage_threads:
            return _("I can't show a board in a locked thread. Ask a moderator to unlock it.")
        rights[_("Send Messages in Threads")] = granted.send_messages_in_threads
    else:
        rights[_("Send Messages")] = granted.send_messages
    if missing := [name for name, held in rights.items() if not held]:
        return _(
            "I can't show a board here. Ask an admin to allow me {rights} in this channel,"
            " then use /board."
        ).format(rights=", ".join(missing))
    if await _hidden(client, interaction.guild_id, interaction.channel_id):
        if isinstance(channel, discord.Thread):
            return _(
                "I can't show a board here. Mention me in this thread to let me in,"
                " then use /board."
            )
        return _(
            "I can't show a board here. Ask an admin to add me to this server as a bot,"
            " then use /board."
        )
    return ""


async def _hidden(client: Client, server: int, channel: int) -> bool:
    """Commands also arrive from private threads and servers that the bot is not in."""
    if (guild := client.watched(server)) and guild.get_channel_or_thread(channel):
        return False
    try:
        async with client.lookup(server):
            await internals.get(client, "/channels/{channel_id}", channel_id=channel)
    except (ChatForbidden, RateLimited, Outage, Unavailable, discord.HTTPException) as error:
        return isinstance(error, ChatForbidden)
    return False
