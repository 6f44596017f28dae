"""Publish the menu as slash commands, and turn commands and presses into intents."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import AppCommandOptionType as OptionType

from bot.adapters.discord import internals
from bot.adapters.discord.client import PLATFORM, person_id
from bot.adapters.discord.failures import NETWORK_ERRORS, cause_of, translated
from bot.base.language import ENGLISH, _, mark, nearest, speaking
from bot.chat.intents import NARDY, Attachment, Chat, Command, Person, Press, Reply
from bot.chat.menu import MenuEntry, MenuOption
from bot.chat.screen import Refusal
from bot.chat.text import clipped
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

SYNCED = Kind("discord-commands", str)
"""This records a hash of the commands that were last sent, and of what Discord made of them."""
_SYNC_TIMEOUT = 15
_ENTRY_POINT = 4
_LONGEST_TEXT = 100
_SERVER, _DIRECT_MESSAGE = 0, 1
_INSTALLED_IN_A_SERVER = 0
_TYPES = {
    "person": OptionType.user,
    "text": OptionType.string,
    "number": OptionType.integer,
    "choice": OptionType.string,
    "file": OptionType.attachment,
}
DOWNLOAD_TIMEOUT = 20
NOT_FETCHED = mark("I couldn't get that file from Discord. Please send it again.")


async def sync(client: discord.Client, store: Store, menu: Iterable[MenuEntry]) -> None:
    """Send the commands if ours or Discord's have changed, since it rations their creation.

    Discord adds and drops fields, so its list is compared with its own list after the last sending.
    """
    assert client.application_id is not None
    application = str(client.application_id)
    tree = [_command(entry) for entry in menu]
    async with translated(_SYNC_TIMEOUT):
        listed = await internals.get_commands(client, application)
    if await store.get(SYNCED, application) == _digest(tree, listed):
        return
    # Activities add a command of their own, and Discord refuses a list that leaves it out.
    entry_points = [command for command in listed if command.get("type") == _ENTRY_POINT]
    async with translated(_SYNC_TIMEOUT):
        await internals.put_commands(client, application, tree + entry_points)
        digest = _digest(tree, await internals.get_commands(client, application))

    async def note(transaction: Transaction) -> None:
        transaction.put(SYNCED, application, digest)

    await store.transact(note)


def _digest(tree: list[dict[str, Any]], listed: list[dict[str, Any]]) -> str:
    both = tree, sorted(listed, key=lambda command: command["id"])
    return hashlib.sha256(json.dumps(both, sort_keys=True).encode()).hexdigest()


def _command(entry: MenuEntry) -> dict[str, Any]:
    required_first = sorted(entry.options, key=lambda option: not option.required)
    return {
        "type": discord.AppCommandType.chat_input.value,
        **(_localized("name", entry.alias) if entry.alias else {"name": entry.name}),
        **_localized("description", entry.summary),
        "options": [_option(option) for option in required_first],
        "contexts": [_SERVER] if entry.groups_only else [_SERVER, _DIRECT_MESSAGE],
        # Installed on a user's account, the bot could answer but never post a board.
        "integration_types": [_INSTALLED_IN_A_SERVER],
    }


def _option(option: MenuOption) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "type": _TYPES[option.kind].value,
        "name": option.name,
        **_localized("description", option.summary),
        "required": option.required,
    }
    if option.choices:
        fields["choices"] = [
            {**_localized("name", each.label), "value": each.word} for each in option.choices
        ]
    if option.span:
        fields |= {"min_value": option.span[0], "max_value": option.span[-1]}
    return fields


def _localized(field: str, text: str) -> dict[str, Any]:
    translations = {}
    for locale in discord.Locale:
        if nearest(locale.value) != ENGLISH:
            with speaking(locale.value):
                # One text over the limit would cost the whole menu.
                translations[locale.value] = clipped(_(text), _LONGEST_TEXT)
    return {field: text, f"{field}_localizations": translations}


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
