"""Posting, editing and deleting screens."""

import logging
import time
from contextlib import suppress
from typing import TypeVar

from aiogram.methods import (
    DeleteMessage,
    TelegramMethod,
)

from bot.adapters.send_queue import Pacer
from bot.adapters.telegram.api import DELIVERY_ERRORS, Api, MediaForbidden, NotModified, WrongKind
from bot.adapters.telegram.requests import edit_media, edit_text, post_media, post_text, upload_of
from bot.chat.intents import Chat
from bot.chat.platform import MessageGone, Outage, RateLimited
from bot.chat.screen import Screen

T = TypeVar("T")

log = logging.getLogger(__name__)

PHOTO_RETRY = 30.0
"""Seconds before an edit tries a photo again, since each refusal costs a message."""


class Messages:
    def __init__(self, api: Api, pacer: Pacer) -> None:
        self._api = api
        self._pacer = pacer
        self._refused_at: dict[str, float] = {}

    async def post(self, chat: Chat, screen: Screen, reply_to: int | None = None) -> str:
        if upload := await upload_of(screen):
            try:
                sent = await self._send(chat, post_media(chat, screen, upload))
            except MediaForbidden:
                self._note(chat, screen, refused=True)
            else:
                self._note(chat, screen, refused=False)
                return str(sent.message_id)
        sent = await self._send(chat, post_text(chat, screen, reply_to))
        return str(sent.message_id)

    async def edit(self, chat: Chat, message: str, screen: Screen) -> None:
        try:
            with suppress(NotModified):
                await self._edit(chat, int(message), screen)
        except WrongKind as error:
            # Left as it is, it would show an old position.
            await self.delete(chat, message)
            raise MessageGone(str(error)) from None

    async def delete(self, chat: Chat, message: str) -> None:
        try:
            await self._send(chat, DeleteMessage(chat_id=int(chat.id), message_id=int(message)))
        except (RateLimited, Outage):
            raise
        except DELIVERY_ERRORS as error:
            log.debug("Left message %s in chat %s: %s", message, chat.id, error)

    async def _edit(self, chat: Chat, message: int, screen: Screen) -> None:
        refused_at = self._refused_at.get(chat.id)
        may_try = refused_at is None or time.monotonic() - refused_at >= PHOTO_RETRY
        if (may_try or screen.file) and (upload := await upload_of(screen)):
            self._note(chat, screen, refused=False)
            with suppress(MediaForbidden):
                await self._send(chat, edit_media(chat, message, screen, upload))
                return
            self._note(chat, screen, refused=True)
        await self._send(chat, edit_text(chat, message, screen))

    def _note(self, chat: Chat, screen: Screen, *, refused: bool) -> None:
        """Files and animations have rights of their own, which say nothing about photos."""
        if screen.file:
            return
        if refused:
            now = time.monotonic()
            recent = self._refused_at.items()
            self._refused_at = {where: at for where, at in recent if now - at < PHOTO_RETRY}
            self._refused_at[chat.id] = now
        else:
            self._refused_at.pop(chat.id, None)

    async def _send(self, chat: Chat, method: TelegramMethod[T]) -> T:
        async with self._pacer.request(chat):
            return await self._api.call(method)
