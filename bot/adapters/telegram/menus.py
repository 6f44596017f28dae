"""The lists of commands that Telegram offers as one types."""

import asyncio
import logging
from collections.abc import Sequence
from itertools import product

from aiogram.methods import SetMyCommands
from aiogram.types import BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from bot.adapters.telegram.api import DELIVERY_ERRORS, Api
from bot.base.language import ENGLISH, LANGUAGES, _, speaking
from bot.chat.menu import MenuEntry

log = logging.getLogger(__name__)


async def register_menus(api: Api, menu: Sequence[MenuEntry]) -> None:
    menus = product(LANGUAGES, (False, True))
    await asyncio.gather(*(_register(api, menu, tag, groups=groups) for tag, groups in menus))


async def _register(api: Api, menu: Sequence[MenuEntry], language: str, *, groups: bool) -> None:
    with speaking(language):
        commands = [
            BotCommand(command=entry.name, description=_(entry.summary))
            for entry in menu
            if groups or not entry.groups_only
        ]
    scope = BotCommandScopeAllGroupChats() if groups else BotCommandScopeAllPrivateChats()
    # The menu with no language is for everyone who has none of their own.
    code = None if language == ENGLISH else language
    try:
        await api.call(SetMyCommands(commands=commands, scope=scope, language_code=code), 5)
    except DELIVERY_ERRORS as error:
        log.warning("Telegram did not take the command menu (%s); commands still work", error)
