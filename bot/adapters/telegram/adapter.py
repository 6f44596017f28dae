"""Telegram as a `Platform`."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager
from functools import partial
from itertools import product
from weakref import WeakValueDictionary

from aiogram.methods import GetChatMember, GetMe, SetMyCommands
from aiogram.types import (
    BotCommand,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
    ChatMemberUnion,
    Update,
    User,
)

from bot.adapters.platform import Handler
from bot.adapters.telegram.answers import Answers
from bot.adapters.telegram.api import DELIVERY_ERRORS, TOKEN_CURE, Api, WrongToken
from bot.adapters.telegram.greetings import Greetings
from bot.adapters.telegram.limits import pacer
from bot.adapters.telegram.messages import Messages
from bot.adapters.telegram.people import PLATFORM, is_present, user_id
from bot.adapters.telegram.polling import Poller
from bot.adapters.telegram.reading import Arrival, read
from bot.config import Settings
from bot.errors import SetupError
from bot.language import ENGLISH, LANGUAGES, _, speaking
from bot.play.intents import Chat, Person
from bot.play.menu import MENU
from bot.screens.screen import Answer, Screen
from bot.store.store import Store

log = logging.getLogger(__name__)

ORDER_WAIT = 0.5
"""A chat's updates are handled in order, unless one takes more seconds than this."""
_LAST_ANSWERS = 3.0
_LOOK_UP = 5


class Telegram:
    name = PLATFORM
    whispers = False
    lively_boards: int | None = 2

    def __init__(self, settings: Settings, store: Store) -> None:
        token = settings.telegram_bot_token
        self._own_server = bool(settings.telegram_api_url)
        self._api = Api(token.get_secret_value() if token else "", settings.telegram_api_url)
        self._pacer = pacer(settings, store.budgets)
        self._messages = Messages(self._api, self._pacer)
        # An answer that has waited for over a minute is of no use.
        backlog = settings.telegram_group_limit
        self._answers = Answers(self._api, self._pacer, self._messages, backlog)
        self._newest: WeakValueDictionary[str, asyncio.Task[None]] = WeakValueDictionary()
        self._greetings = Greetings()
        self._poller: Poller | None = None
        self._me: User

    def link(self, payload: str) -> str:
        return f"https://t.me/{self._me.username}" + (f"?start={payload}" if payload else "")

    @property
    def online(self) -> bool:
        return self._poller is not None and self._poller.online

    async def open(self) -> None:
        try:
            self._me = await self._api.call(GetMe(), patience=10)
        except WrongToken:
            raise SetupError(f"Telegram does not accept the token: {TOKEN_CURE}") from None
        except DELIVERY_ERRORS as error:
            suspect = "TELEGRAM_API_URL" if self._own_server else "the network"
            raise SetupError(f"Cannot reach Telegram ({error}): check {suspect}") from None
        menus = product(LANGUAGES, (False, True))
        await asyncio.gather(*(self._register_menu(tag, groups=groups) for tag, groups in menus))
        log.info("Playing on Telegram as @%s", self._me.username)
        if not self._me.supports_inline_queries:
            log.info("Inline mode is off: send /setinline to @BotFather to allow invitation cards")

    async def listen(self, handle: Handler) -> None:
        self._poller = Poller(self._api, partial(self._start, handle))
        try:
            await self._poller.run()
        finally:
            await self._answers.drain(_LAST_ANSWERS)

    async def close(self) -> None:
        await self._api.close()

    def slot(self, chat: Chat, *, urgent: bool = True) -> AbstractAsyncContextManager[None]:
        return self._pacer.slot(chat, urgent=urgent)

    async def post(self, chat: Chat, screen: Screen) -> str:
        return await self._messages.post(chat, screen)

    async def edit(self, chat: Chat, message: str, screen: Screen) -> None:
        await self._messages.edit(chat, message, screen)

    async def delete(self, chat: Chat, message: str) -> None:
        await self._messages.delete(chat, message)

    async def is_member(self, chat: Chat, person: Person) -> bool | None:
        member = await self._member(chat, person)
        return is_present(member) if member else None

    async def is_admin(self, chat: Chat, person: Person) -> bool:
        if chat.private:
            return True
        member = await self._member(chat, person)
        return member is not None and member.status in ("creator", "administrator")

    async def _member(self, chat: Chat, person: Person) -> ChatMemberUnion | None:
        if (number := user_id(person)) is None:
            return None
        try:
            look_up = GetChatMember(chat_id=int(chat.id), user_id=number)
            return await self._api.call(look_up, patience=_LOOK_UP)
        except DELIVERY_ERRORS:
            return None

    async def _register_menu(self, language: str, *, groups: bool) -> None:
        with speaking(language):
            commands = [
                BotCommand(command=entry.name, description=_(entry.summary))
                for entry in MENU
                if groups or not entry.groups_only
            ]
        scope = BotCommandScopeAllGroupChats() if groups else BotCommandScopeAllPrivateChats()
        # The menu with no language is for everyone who has none of their own.
        code = None if language == ENGLISH else language
        menu = SetMyCommands(commands=commands, scope=scope, language_code=code)
        try:
            await self._api.call(menu, patience=_LOOK_UP)
        except DELIVERY_ERRORS as error:
            log.warning("Telegram did not take the command menu (%s); commands still work", error)

    def _start(self, handle: Handler, update: Update) -> asyncio.Task[None] | None:
        arrival = read(update, self._me, self._api)
        if arrival is None or self._greetings.is_repeat(arrival):
            return None
        if arrival.refusal or arrival.chat is None:
            self._answers.send(arrival, Answer(arrival.refusal))
            return None
        work = self._handle(handle, arrival, after=self._newest.get(arrival.chat.id))
        self._newest[arrival.chat.id] = task = asyncio.create_task(work)
        return task

    async def _handle(
        self, handle: Handler, arrival: Arrival, after: asyncio.Task[None] | None
    ) -> None:
        if after and not after.done():
            await asyncio.wait([after], timeout=ORDER_WAIT)
        for intent in arrival.intents:
            self._answers.send(arrival, await handle(intent))
