"""Publish the menu as slash commands."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

import discord
from discord import AppCommandOptionType as OptionType

from bot.adapters.discord import internals
from bot.adapters.discord.failures import translated
from bot.base.language import ENGLISH, _, nearest, speaking
from bot.chat.menu import MenuEntry, MenuOption
from bot.chat.text import clipped
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction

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
