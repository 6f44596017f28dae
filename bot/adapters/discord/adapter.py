"""Implement `Platform` for Discord."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar

import discord

from bot.adapters.discord import internals
from bot.adapters.discord.answering import respond
from bot.adapters.discord.client import PLATFORM, Client, user_id
from bot.adapters.discord.failures import REQUEST_ERRORS
from bot.adapters.discord.incoming import intent_of, reply_of
from bot.adapters.discord.messages import MessageArguments, compose, nonce_for
from bot.adapters.discord.personal_links import PersonalLinks
from bot.adapters.discord.press_tokens import PressToken, PressTokens
from bot.adapters.discord.rate_limits import RateLimits
from bot.adapters.discord.rights import NEEDED, AttachRights, Members
from bot.adapters.discord.shards import Shards
from bot.adapters.passes import Passes
from bot.base.settings import Settings
from bot.chat.intents import Chat, Person
from bot.chat.menu import MenuEntry
from bot.chat.platform import (
    MOST_BOARDS_EACH,
    ChatForbidden,
    Handler,
    MessageGone,
    Outage,
    RateLimited,
)
from bot.chat.screen import Answer, Screen
from bot.store.client import Unavailable
from bot.store.store import Store

T = TypeVar("T")

log = logging.getLogger(__name__)

_OURS = {discord.InteractionType.application_command, discord.InteractionType.component}
_by_token: ContextVar[tuple[str, PressToken] | None] = ContextVar("by token", default=None)
"""A slot that took no ticket holds its message here, with the token that will edit it."""


class Discord:
    name = PLATFORM
    private_replies = True
    most_active_boards: int | None = None
    most_boards_each: int | None = MOST_BOARDS_EACH

    def __init__(self, settings: Settings, store: Store, menu: Sequence[MenuEntry]) -> None:
        self.client = Client(RateLimits(store), settings.discord_shard_count, self._receive)
        self.shards = Shards(settings, store, self.client, menu)
        url = settings.nardy_public_url
        self.touch_board = PersonalLinks(url, Passes(settings, store.now)) if url else None
        self.review_board = self.touch_board
        self._store = store
        self._menu = menu
        self._token = settings.discord_bot_token
        self._proxy = settings.nardy_proxy
        self._press_tokens = PressTokens(store, self.client)
        self._members = Members(self.client)
        self._attach_rights = AttachRights(self.client)
        self._handle: Handler | None = None
        self._in_progress: set[asyncio.Task[None]] = set()

    def link(self, payload: str) -> str:
        """Give the bot's profile, which has a box for a direct message but takes no payload."""
        return f"https://discord.com/users/{self.client.user.id}" if self.client.user else ""

    def group_link(self) -> str:
        application = self.client.application
        return self._invitation if application and application.bot_public else ""

    def message_link(self, chat: Chat, message: str) -> str:
        if chat.private:
            return ""
        return f"https://discord.com/channels/{chat.id}/{chat.thread}/{message}"

    def share_link(self, link: str) -> str:
        return ""

    @property
    def _invitation(self) -> str:
        """Give the link that adds the bot to a server. For a private bot only its owner can."""
        return discord.utils.oauth_url(str(self.client.application_id), permissions=NEEDED)

    @property
    def online(self) -> bool:
        return self.shards.all_up

    async def open(self) -> None:
        token = self._token.get_secret_value() if self._token else ""
        await self.client.authenticate(token, self._proxy)

    async def listen(self, handle: Handler) -> None:
        log.info(
            "On Discord as %s. Add the bot to a server: %s", self.client.user, self._invitation
        )
        self._handle = handle
        try:
            await self.shards.run()
        finally:
            self._handle = None
            if self._in_progress:
                await asyncio.wait(self._in_progress)

    async def close(self) -> None:
        await internals.close_http(self.client)

    @asynccontextmanager
    async def slot(
        self, chat: Chat, *, urgent: bool = True, owner: str = "", editing: str = ""
    ) -> AsyncIterator[None]:
        """Wait for a ticket, unless the token of a press can make the edit."""
        if (
            editing
            and self.client.application
            and (token := await self._press_tokens.find(editing))
        ):
            reset = _by_token.set((editing, token))
            try:
                yield
            finally:
                _by_token.reset(reset)
        else:
            async with self.client.send_queue.slot(chat, urgent=urgent, owner=owner):
                yield

    async def post(self, chat: Chat, screen: Screen) -> str:
        channel = self._channel(chat)
        async with nonce_for(self._store, channel.id, screen) as nonce:
            sent = await self._show(
                chat, screen, lambda message: channel.send(**message.as_new, nonce=nonce)
            )
        return str(sent.id)

    async def edit(self, chat: Chat, message: str, screen: Screen) -> None:
        if (chosen := _by_token.get()) and chosen[0] == message:
            await self._press_tokens.edit(*chosen, await self._compose(chat, screen))
            return
        posted = self._channel(chat).get_partial_message(int(message))
        await self._show(chat, screen, lambda newer: posted.edit(**newer.as_edit), editing=True)

    async def delete(self, chat: Chat, message: str) -> None:
        with suppress(MessageGone, ChatForbidden):
            async with self.client.request(chat, editing=True):
                await self._channel(chat).get_partial_message(int(message)).delete()

    async def private_chat(self, person: Person) -> Chat | None:
        """Open a direct message. Only a message to it shows whether its person takes any."""
        if (user := user_id(person)) is None:
            return None
        try:
            async with self.client.lookup(user):
                channel = await self.client.create_dm(discord.Object(user))
        except (*REQUEST_ERRORS, Unavailable) as error:
            log.info("Could not open a direct message: %s", error)
            return None
        return Chat(PLATFORM, str(channel.id), private=True)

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

    async def _show(
        self,
        chat: Chat,
        screen: Screen,
        send: Callable[[MessageArguments], Awaitable[T]],
        *,
        editing: bool = False,
    ) -> T:
        """Send the screen with its attachments, or in words where they are forbidden."""
        message = await self._compose(chat, screen)
        async with self.client.request(chat, editing=editing):
            try:
                return await send(message)
            except discord.HTTPException as error:
                if not (why := message.upload_refusal(error)):
                    raise
        message = await compose(screen, why)
        async with self.client.request(chat, editing=editing):
            shown = await send(message)
        self._attach_rights.refused(int(chat.id), self._channel(chat).id, why)
        return shown

    async def _compose(self, chat: Chat, screen: Screen) -> MessageArguments:
        obstacle = self._attach_rights.obstacle(int(chat.id), self._channel(chat).id)
        return await compose(screen, obstacle)

    def _channel(self, chat: Chat) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(int(chat.thread or chat.id))

    def _receive(self, event: discord.Interaction | discord.Message) -> None:
        if not self._handle:
            return
        if isinstance(event, discord.Message):
            task = asyncio.create_task(self._answer_text(event, self._handle))
        elif event.type in _OURS:
            task = asyncio.create_task(self._answer(event, self._handle))
        else:
            return
        self._in_progress.add(task)
        task.add_done_callback(self._in_progress.discard)

    async def _answer_text(self, message: discord.Message, handle: Handler) -> None:
        """Answer a direct message, which has no token to answer by, with messages of our own."""
        reply = reply_of(message)
        answer = await handle(reply)
        toast = Screen((answer.toast,)) if answer.toast else None
        try:
            for screen in filter(None, (answer.screen, toast)):
                async with self.slot(reply.chat):
                    await self.post(reply.chat, screen)
        except (ChatForbidden, Outage, RateLimited, Unavailable, discord.HTTPException) as error:
            log.warning("Could not answer a direct message: %s", error)

    async def _answer(self, interaction: discord.Interaction, handle: Handler) -> None:
        if interaction.guild_id:
            self._members.seen(interaction.guild_id, interaction.user.id)

        async def decide() -> Answer:
            await self._press_tokens.announce(interaction)
            return await handle(intent_of(interaction, self._menu))

        try:
            async with self._press_tokens.collecting(interaction):
                await respond(self.client, interaction, decide())
        except Exception:
            log.exception("Could not answer an interaction")
