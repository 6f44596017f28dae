"""Turn slash commands, presses and direct messages into intents."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord

from bot.adapters.discord import internals
from bot.adapters.discord.client import PLATFORM, person_id
from bot.adapters.discord.failures import NETWORK_ERRORS, cause_of
from bot.base.language import _, mark
from bot.chat.intents import NARDY, Attachment, Chat, Command, Person, Press, Reply
from bot.chat.menu import MenuEntry
from bot.chat.screen import Refusal

log = logging.getLogger(__name__)

DOWNLOAD_TIMEOUT = 20
NOT_FETCHED = mark("I couldn't get that file from Discord. Please send it again.")


def reply_of(message: discord.Message) -> Reply:
    """Read a direct message. It does not tell the language of its author's app."""
    user, channel = message.author, str(message.channel.id)
    sender = Person(person_id(user.id), user.display_name, user.name)
    quoted = str(message.reference.message_id or "") if message.reference else ""
    chat = Chat(PLATFORM, channel, private=True, thread=channel)
    return Reply(str(message.id), chat, sender, message.content, quoted)


def intent_of(interaction: discord.Interaction, menu: Iterable[MenuEntry]) -> Command | Press:
    data: Mapping[str, Any] = interaction.data or {}
    user, channel = interaction.user, str(interaction.channel_id)
    language = interaction.locale.value
    sender = Person(person_id(user.id), user.display_name, user.name, user.bot, language)
    if interaction.guild_id:
        chat = Chat(PLATFORM, str(interaction.guild_id), thread=channel)
    else:
        chat = Chat(PLATFORM, channel, private=True, thread=channel)
    if interaction.type is discord.InteractionType.component:
        return Press(str(interaction.id), chat, sender, data["custom_id"])

    # Options come in the order in which they were filled in.
    names = [
        option.name for entry in menu if entry.name == data["name"] for option in entry.options
    ]
    places = {name: place for place, name in enumerate(names)}
    words, named, file = [], None, None
    for option in sorted(data.get("options", ()), key=lambda o: places.get(o["name"], len(names))):
        value = str(option["value"])
        if option["type"] == discord.AppCommandOptionType.attachment.value:
            file = attachment(interaction.client, data["resolved"]["attachments"][value])
        elif option["type"] != discord.AppCommandOptionType.user.value:
            words.append(value.strip())
        elif interaction.client.user and value == str(interaction.client.user.id):
            named = NARDY
        else:
            named = _named(data["resolved"], value)
    said = " ".join(words)
    return Command(str(interaction.id), chat, sender, data["name"], said, named, file=file)


def _named(resolved: Mapping[str, Any], number: str) -> Person:
    user = resolved["users"][number]
    nickname = resolved.get("members", {}).get(number, {}).get("nick")
    name = nickname or user.get("global_name") or user["username"]
    return Person(person_id(number), name, user["username"], user.get("bot", False))


def attachment(client: discord.Client, described: Mapping[str, Any]) -> Attachment:
    """Offer an attachment that is fetched only if it is read."""

    async def read() -> bytes:
        try:
            async with asyncio.timeout(DOWNLOAD_TIMEOUT):
                return await internals.download(client, described["url"])
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            log.warning("Could not get a file from Discord: %s", cause_of(error))
            raise Refusal(_(NOT_FETCHED)) from None

    return Attachment(described["size"], read)
