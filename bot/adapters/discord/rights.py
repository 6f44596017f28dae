"""What the bot must be allowed to do before it can show a board."""

import discord

NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


async def obstacle(interaction: discord.Interaction) -> str:
    """Why no board can be posted where the interaction came from, or "" if one can."""
    if not interaction.guild_id or not interaction.channel_id:
        return ""
    granted, channel = interaction.app_permissions, interaction.channel
    rights = {"View Channel": granted.view_channel}
    if isinstance(channel, discord.Thread):
        if channel.locked and not granted.manage_threads:
            return "I can't show a board in a locked thread. Ask a moderator to unlock it."
        rights["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        rights["Send Messages"] = granted.send_messages
    rights["Attach Files"] = granted.attach_files
    if missing := [name for name, held in rights.items() if not held]:
        return (
            f"I can't show a board here. Ask an admin to allow me {' and '.join(missing)}"
            " in this channel, then use /board."
        )
    if await _hidden(interaction.client, interaction.channel_id):
        cure = (
            "Mention me in this thread to let me in"
            if isinstance(channel, discord.Thread)
            else "Ask an admin to add me to this server as a bot"
        )
        return f"I can't show a board here. {cure}, then use /board."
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
