"""What the bot must be allowed to do before it can show a board."""

import discord

from bot.language import _

NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
MISSING_RIGHT = 50013


def may_attach(client: discord.Client, channel_id: int) -> bool:
    """True unless we know better: a process with no gateway connection knows no channels."""
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    if not isinstance(channel, discord.abc.GuildChannel) or not channel.guild.me:
        return True
    return channel.permissions_for(channel.guild.me).attach_files


async def obstacle(interaction: discord.Interaction) -> str:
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
    if await _hidden(interaction.client, interaction.channel_id):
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


async def _hidden(client: discord.Client, channel: int) -> bool:
    """Commands also arrive from private threads and servers that the bot is not in."""
    if client.get_channel(channel):
        return False
    try:
        await client.fetch_channel(channel)
    except (discord.HTTPException, discord.RateLimited) as error:
        return isinstance(error, discord.Forbidden | discord.NotFound)
    return False
