"""Tell Telegram how to present the bot: its command menus and its descriptions."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from aiogram import methods
from aiogram.types import BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from bot.adapters.telegram.api import DELIVERY_ERRORS, Api
from bot.base.language import ENGLISH, LANGUAGES, _, mark, speaking
from bot.chat.menu import MenuEntry
from bot.chat.platform import Outage, RateLimited
from bot.store.client import Unavailable
from bot.store.records import Kind, NewerData, fingerprint
from bot.store.store import Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

# Translators: at most 512 characters.
DESCRIPTION = mark(
    "Play long nardy and backgammon with a friend or against me. The dice roll themselves, and"
    " every legal move is a button.\n\n"
    "I teach the rules, give hints and review your games. Add me to a group, and it gets its own"
    " leaderboard."
)
# Translators: at most 120 characters.
SHORT_DESCRIPTION = mark(
    "Long nardy and backgammon, with friends or against the bot. Lessons, hints and a leaderboard"
    " for your group."
)
RETRY_PAUSE = 30.0
_TIMEOUT = 5
_WRITTEN = Kind("telegram-description", bool)
"""There is one under the fingerprint of each description that we ever wrote."""


@dataclass(frozen=True, slots=True)
class _Description:
    text: str
    field: str
    getter: Callable[..., methods.TelegramMethod[Any]]
    setter: Callable[..., methods.TelegramMethod[bool]]


_DESCRIPTIONS = (
    _Description(DESCRIPTION, "description", methods.GetMyDescription, methods.SetMyDescription),
    _Description(
        SHORT_DESCRIPTION,
        "short_description",
        methods.GetMyShortDescription,
        methods.SetMyShortDescription,
    ),
)


async def publish(api: Api, store: Store, menu: Sequence[MenuEntry]) -> None:
    """Set the menus and descriptions. The bot works without them, so a failure is only logged."""
    menus = [
        _until_answered("command menu", partial(_set_menu, api, menu, language, groups))
        for language, groups in product(LANGUAGES, (False, True))
    ]
    descriptions = [
        _until_answered("description", partial(_describe, api, store, description))
        for description in _DESCRIPTIONS
    ]
    await asyncio.gather(*menus, *descriptions)


async def _until_answered(what: str, attempt: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await attempt()
        except RateLimited as limited:
            await asyncio.sleep(limited.seconds)
        except (Outage, Unavailable, TimeoutError) as error:
            log.debug("Could not set the %s yet: %s", what, error)
            await asyncio.sleep(RETRY_PAUSE)
        except (*DELIVERY_ERRORS, NewerData) as error:
            log.warning("Telegram did not take the %s (%s); the bot works without it", what, error)
            return None


async def _set_menu(api: Api, menu: Sequence[MenuEntry], language: str, groups: bool) -> None:
    """Give Telegram the few commands to offer as one types. The rest work all the same."""
    with speaking(language):
        commands = [
            BotCommand(command=entry.name, description=_(entry.summary))
            for entry in menu
            if entry.is_first_in(private=not groups)
        ]
    scope = BotCommandScopeAllGroupChats() if groups else BotCommandScopeAllPrivateChats()
    request = methods.SetMyCommands(commands=commands, scope=scope, language_code=_code(language))
    await api.call(request, _TIMEOUT)


async def _describe(api: Api, store: Store, description: _Description) -> None:
    """Write a description in each language, but never over one that the host wrote.

    @BotFather sets the text for all languages, which is where our English goes. When the host has
    written there, our translations are removed, since they would hide the host's text.
    """
    host_wrote_for_all = False
    for language in LANGUAGES:
        code = _code(language)
        answer = await api.call(description.getter(language_code=code), _TIMEOUT)
        shown = getattr(answer, description.field)
        with speaking(language):
            ours = _(description.text)
        # It is noted first, so that a crash cannot leave our text looking like the host's.
        await store.transact(partial(_note_as_ours, ours))
        if shown and not await store.get(_WRITTEN, _fingerprint(shown)):
            host_wrote_for_all |= language == ENGLISH
        elif shown != (wanted := "" if host_wrote_for_all else ours):
            fields = {description.field: wanted, "language_code": code}
            await api.call(description.setter(**fields), _TIMEOUT)


async def _note_as_ours(text: str, tx: Transaction) -> None:
    if not await tx.get(_WRITTEN, _fingerprint(text)):
        tx.put(_WRITTEN, _fingerprint(text), True)


def _fingerprint(text: str) -> str:
    return fingerprint(text, 16)


def _code(language: str) -> str | None:
    """English has no code, which makes it the text for every language that lacks its own."""
    return None if language == ENGLISH else language
