"""The menu as slash commands."""

import asyncio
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
"""The hash of the commands that an application was last given."""

_PATIENCE = 15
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
    """Discord rations the creation of commands, so send them only when they have changed."""
    assert client.application_id is not None
    application = str(client.application_id)
    tree = [_command(entry) for entry in menu]
    digest = hashlib.sha256(json.dumps(tree).encode()).hexdigest()
    if await store.get(SYNCED, application) == digest:
        return
    with translated():
        async with asyncio.timeout(_PATIENCE):
            await internals.put_commands(client, application, tree)

    async def note(transaction: Transaction) -> None:
        transaction.put(SYNCED, application, digest)

    await store.transact(note)


def _command(entry: MenuEntry) -> dict[str, Any]:
    required_first = sorted(entry.options, key=lambda option: not option.required)
    return {
        "type": discord.AppCommandType.chat_input.value,
        "name": entry.name,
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
