"""Telegram as a `Platform`."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from urllib.parse import urlencode

from aiogram.methods import TelegramMethod

from bot.adapters.telegram.answers import Answers
from bot.adapters.telegram.api import DELIVERY_ERRORS, Api
from bot.adapters.telegram.inbox import Inbox
from bot.adapters.telegram.menus import register_menus
from bot.adapters.telegram.messages import Messages
from bot.adapters.telegram.people import PLATFORM, user_id
from bot.adapters.telegram.polling import Poller
from bot.adapters.telegram.rate_limits import pacer
from bot.adapters.telegram.reading import read
from bot.adapters.telegram.subscription import Subscription
from bot.adapters.telegram.updates import Me, Member
from bot.adapters.telegram.watch import Watch
from bot.adapters.telegram.webhook import Webhook
from bot.base.language import _, mark
from bot.base.settings import Settings
from bot.chat.intents import Chat, Person
from bot.chat.menu import MenuEntry
from bot.chat.platform import Handler, Outage, RateLimited
from bot.chat.screen import Refusal, Screen
from bot.store.store import Store

log = logging.getLogger(__name__)

RANK_UNKNOWN = mark("Telegram did not tell me whether you are an admin. Please try again.")
_LAST_ANSWERS = 3.0
_LOOK_UP = 5


class _GetChatMember(TelegramMethod[Member]):
    __returning__ = Member
    __api_method__ = "getChatMember"

    chat_id: int
    user_id: int


class Telegram:
    name = PLATFORM
    private_replies = False
    most_active_boards: int | None = 2

    def __init__(self, settings: Settings, store: Store, menu: Sequence[MenuEntry]) -> None:
        token = settings.telegram_bot_token
        self._store = store
        self._menu = menu
        self._api = Api(token.get_secret_value() if token else "", settings.telegram_api_url)
        self._pacer = pacer(settings, store)
        self._messages = Messages(self._api, self._pacer)
        # An answer that has waited for over a minute is of no use.
        backlog = settings.telegram_group_limit
        self._answers = Answers(self._api, self._pacer, self._messages, backlog)
        self._subscription: Subscription | None = None
        if url := settings.telegram_webhook_url:
            self._subscription = Subscription(self._api, store, url, settings.webhook_secret())
        self._address = settings.telegram_webhook_listen
        self._source: Watch | Webhook | None = None
        self._me: Me

    def link(self, payload: str) -> str:
        return f"https://t.me/{self._me.username}" + (f"?start={payload}" if payload else "")

    def group_link(self) -> str:
        return f"{self.link('')}?startgroup=new" if self._me.can_join_groups else ""

    def share_link(self, link: str) -> str:
        return f"https://t.me/share/url?{urlencode({'url': link})}"

    @property
    def online(self) -> bool:
        return self._source is not None and self._source.online

    async def open(self) -> None:
        self._me = await self._api.introduce()
        log.info("Playing on Telegram as @%s", self._me.username)

    async def listen(self, handle: Handler) -> None:
        if not self._me.supports_inline_queries:
            log.info("Inline mode is off: send /setinline to @BotFather to allow invitation cards")
        reader = partial(read, me=self._me, api=self._api, menu=self._menu)
        inbox = Inbox(reader, self._answers, handle, insists=not self._subscription)
        if self._subscription:
            self._source = Webhook(self._address, self._subscription, inbox)
        else:
            self._source = Watch(self._store, partial(Poller, self._api, self._store, inbox))
        menus = asyncio.create_task(register_menus(self._api, self._menu))
        try:
            await self._source.run()
        finally:
            menus.cancel()
            await asyncio.gather(menus, self._answers.drain(_LAST_ANSWERS), return_exceptions=True)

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
        try:
            member = await self._member(chat, person)
        except (RateLimited, Outage):
            return None
        return member.is_present if member else None

    async def is_admin(self, chat: Chat, person: Person) -> bool:
        if chat.private:
            return True
        try:
            member = await self._member(chat, person)
        except (RateLimited, Outage) as error:
            log.warning("Could not look up an admin of chat %s: %s", chat.id, error)
            raise Refusal(_(RANK_UNKNOWN)) from None
        return member is not None and member.status in ("creator", "administrator")

    async def _member(self, chat: Chat, person: Person) -> Member | None:
        if (number := user_id(person)) is None:
            return None
        try:
            look_up = _GetChatMember(chat_id=int(chat.id), user_id=number)
            return await self._api.call(look_up, patience=_LOOK_UP)
        except (RateLimited, Outage):
            raise
        except DELIVERY_ERRORS:
            return None
