"""Discord as a platform."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from bot.adapters.discord.answering import respond
from bot.adapters.discord.client import Client
from bot.adapters.discord.failures import translated, unless_rationed
from bot.adapters.discord.ids import PLATFORM, user_id
from bot.adapters.discord.incoming import intent_of
from bot.adapters.discord.members import Members
from bot.adapters.discord.message import Message, compose
from bot.adapters.discord.rights import MISSING_RIGHT, may_attach
from bot.adapters.platform import Handler, MessageGone, ShutOut
from bot.config import Settings
from bot.play.intents import Chat, Person
from bot.play.menu import MENU
from bot.screens.screen import Screen
from bot.store.store import Store

T = TypeVar("T")

log = logging.getLogger(__name__)

SENDS_A_SECOND = 40
"""Discord allows 50 requests a second in all. The rest are left for looking up members."""

_OURS = {discord.InteractionType.application_command, discord.InteractionType.component}


class Discord:
    name = PLATFORM
    whispers = True
    lively_boards: int | None = None

    def __init__(self, settings: Settings, store: Store) -> None:
        self.client = Client(store, self._receive)
        self._token = settings.discord_bot_token
        self._members = Members(self.client)
        self._handle: Handler | None = None
        self._in_hand: set[asyncio.Task[None]] = set()
        self._lines: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._sends = asyncio.Semaphore(SENDS_A_SECOND)

    def link(self, payload: str) -> str:
        """The bot's profile, which has a box for a direct message. It takes no payload."""
        return f"https://discord.com/users/{self.client.user.id}" if self.client.user else ""

    @property
    def online(self) -> bool:
        return self.client.online and self._handle is not None

    async def open(self) -> None:
        await self.client.prepare(self._token.get_secret_value().strip() if self._token else "")

    async def listen(self, handle: Handler) -> None:
        self._handle = handle
        try:
            await self.client.stay_connected()
        finally:
            self._handle = None
            if self._in_hand:
                await asyncio.wait(self._in_hand)

    async def close(self) -> None:
        await self.client.close()

    @asynccontextmanager
    async def slot(self, chat: Chat, *, urgent: bool = True) -> AsyncIterator[None]:
        """One send at a time in a channel, whose own limits discord.py learns from the headers."""
        async with self._lines.setdefault(chat.thread or chat.id, asyncio.Lock()):
            await self._sends.acquire()
            asyncio.get_running_loop().call_later(1, self._sends.release)
            yield

    async def post(self, chat: Chat, screen: Screen) -> str:
        channel = self._channel(chat)
        with translated():
            sent = await self._show(chat, screen, lambda message: channel.send(**message.as_new))
        return str(sent.id)

    async def edit(self, chat: Chat, message: str, screen: Screen) -> None:
        posted = self._channel(chat).get_partial_message(int(message))
        with translated(editing=True):
            await self._show(
                chat, screen, lambda newer: unless_rationed(posted, posted.edit(**newer.as_edit))
            )

    async def delete(self, chat: Chat, message: str) -> None:
        posted = self._channel(chat).get_partial_message(int(message))
        with suppress(MessageGone, ShutOut), translated(editing=True):
            await posted.delete()

    async def is_member(self, chat: Chat, person: Person) -> bool | None:
        user = user_id(person)
        if chat.private or user is None:
            return None
        return await self._members.present(int(chat.id), user)

    async def is_admin(self, chat: Chat, person: Person) -> bool:
        user = user_id(person)
        if user is None:
            return False
        return chat.private or await self._members.manages(int(chat.id), user)

    async def _show(self, chat: Chat, screen: Screen, send: Callable[[Message], Awaitable[T]]) -> T:
        """With its attachments, or in words where they are forbidden."""
        message = await compose(screen, attach=may_attach(self.client, self._channel(chat).id))
        try:
            return await send(message)
        except discord.Forbidden as error:
            if error.code != MISSING_RIGHT or not message.files:
                raise
        return await send(await compose(screen, attach=False))

    def _channel(self, chat: Chat) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(int(chat.thread or chat.id))

    def _receive(self, interaction: discord.Interaction) -> None:
        if self._handle and interaction.type in _OURS:
            task = asyncio.create_task(self._answer(interaction, self._handle))
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)

    async def _answer(self, interaction: discord.Interaction, handle: Handler) -> None:
        if interaction.guild_id:
            self._members.seen(interaction.guild_id, interaction.user.id)
        try:
            await respond(interaction, handle(intent_of(interaction, MENU)))
        except Exception:
            log.exception("Could not answer an interaction")
