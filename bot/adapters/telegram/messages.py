"""Posts, edits and deletes screens, as text where a group forbids their attachments."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from aiogram import methods, types
from aiogram.methods import TelegramMethod
from aiogram.types import BufferedInputFile, Message

from bot.adapters.send_queue import SendQueue
from bot.adapters.telegram.api import (
    DELIVERY_ERRORS,
    Api,
    MediaForbidden,
    NotModified,
    Rejected,
    Undeletable,
    WrongKind,
)
from bot.adapters.telegram.captions import CAPTION_LIMIT, TEXT_LIMIT, caption, keyboard
from bot.adapters.telegram.privacy_mode import addressed
from bot.adapters.telegram.updates import MessageId
from bot.base.language import _, mark, speaking
from bot.chat.intents import Chat
from bot.chat.platform import MessageGone, Outage, RateLimited
from bot.chat.screen import Screen
from bot.chat.text import Text

log = logging.getLogger(__name__)

T = TypeVar("T")

PHOTO_RETRY = 30.0
"""An edit tries a photo again after this many seconds, since each refusal costs a message."""
NO_PHOTOS = mark("For pictures, an admin can let me send photos: group settings › Permissions.")
NO_FILES = mark(
    "I can't attach the file: this group doesn't let me send files. An admin can allow it."
)
NO_ANIMATIONS = mark(
    "I can't show the animation: this group doesn't let me send GIFs. An admin can allow it."
)


class MessageSender:
    def __init__(self, api: Api, send_queue: SendQueue) -> None:
        self._api = api
        self._send_queue = send_queue
        self._refused_at: dict[str, float] = {}
        self._takes_no_mini_app = False

    async def post(self, chat: Chat, screen: Screen, reply_to: int | None = None) -> str:
        send = partial(self._post, chat, reply_to)
        return await self._even_without_mini_app(send, self._addressed(chat, screen))

    async def edit(self, chat: Chat, message: str, screen: Screen) -> None:
        send = partial(self._edit, chat, int(message))
        try:
            with suppress(NotModified):
                await self._even_without_mini_app(send, self._addressed(chat, screen))
        except WrongKind as error:
            # Left as it is, it would show an old position.
            await self.delete(chat, message)
            raise MessageGone(str(error)) from None

    async def delete(self, chat: Chat, message: str) -> None:
        try:
            await self._delete(chat, int(message))
        except (RateLimited, Outage):
            raise
        except DELIVERY_ERRORS as error:
            log.debug("Left message %s in chat %s: %s", message, chat.id, error)

    async def _even_without_mini_app(
        self, send: Callable[[Screen], Awaitable[T]], screen: Screen
    ) -> T:
        """Send the screen, since Telegram refuses a whole board for one address that it dislikes.

        It takes plain HTTP only in its test environment, so one refusal of that is final.
        """
        url = next((each.url for row in screen.buttons for each in row if each.in_app), "")
        if not url:
            return await send(screen)
        if not self._takes_no_mini_app:
            try:
                return await send(screen)
            except Rejected as error:
                if type(error) is not Rejected:  # Its kinds all have other causes.
                    raise
                log.warning("Leaving out Open board (%s): check NARDY_PUBLIC_URL", error)
                self._takes_no_mini_app = url.startswith("http://")
        rows = (tuple(each for each in row if not each.in_app) for row in screen.buttons)
        return await send(replace(screen, buttons=tuple(filter(None, rows))))

    async def _post(self, chat: Chat, reply_to: int | None, screen: Screen) -> str:
        if upload := await _upload(screen):
            try:
                sent = await self._send(chat, _post_media(chat, screen, upload))
            except MediaForbidden:
                self._note_photo(chat, screen, refused=True)
            else:
                self._note_photo(chat, screen, refused=False)
                return str(sent.message_id)
        sent = await self._send(chat, _post_text(chat, screen, reply_to))
        return str(sent.message_id)

    def _addressed(self, chat: Chat, screen: Screen) -> Screen:
        limit = CAPTION_LIMIT if screen.scene or screen.file else TEXT_LIMIT
        return replace(screen, caption=addressed(screen.caption, chat, self._api.me, limit))

    async def _delete(self, chat: Chat, message: int) -> None:
        """Delete a message, or take away its buttons if it is too old for that."""
        try:
            await self._send(chat, methods.DeleteMessage(chat_id=int(chat.id), message_id=message))
        except Undeletable:
            await self._send(chat, _EditReplyMarkup(chat_id=int(chat.id), message_id=message))

    async def _edit(self, chat: Chat, message: int, screen: Screen) -> None:
        refused_at = self._refused_at.get(chat.id)
        may_try = refused_at is None or time.monotonic() - refused_at >= PHOTO_RETRY
        if (may_try or screen.file) and (upload := await _upload(screen)):
            self._note_photo(chat, screen, refused=False)
            with suppress(MediaForbidden):
                await self._send(chat, _edit_media(chat, message, screen, upload))
                return
            self._note_photo(chat, screen, refused=True)
        as_text = _EditMessageText(chat_id=int(chat.id), message_id=message, **_as_text(screen))
        await self._send(chat, as_text)

    def _note_photo(self, chat: Chat, screen: Screen, *, refused: bool) -> None:
        """Remember whether a chat refuses photos. Files and animations have rights of their own."""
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
        async with self._send_queue.request(chat):
            return await self._api.call(method)


def _returning(result: object, method: type[T]) -> type[T]:
    """Make a method parse only `result`, since a message that failed to parse would be resent."""
    parts = {"__returning__": result, "__module__": __name__}
    return cast(type[T], type(method.__name__, (method,), parts))


_SendMessage = _returning(MessageId, methods.SendMessage)
_SendPhoto = _returning(MessageId, methods.SendPhoto)
_SendAnimation = _returning(MessageId, methods.SendAnimation)
_SendDocument = _returning(MessageId, methods.SendDocument)
_EditMessageMedia = _returning(Any, methods.EditMessageMedia)
_EditMessageText = _returning(Any, methods.EditMessageText)
_EditReplyMarkup = _returning(Any, methods.EditMessageReplyMarkup)


async def _upload(screen: Screen) -> BufferedInputFile | None:
    """Choose the message's one attachment. A file comes before a picture."""
    if screen.file:
        return BufferedInputFile(screen.file.content, screen.file.name)
    picture = await screen.picture()
    return BufferedInputFile(picture, "board.jpg") if picture else None


def _post_media(chat: Chat, screen: Screen, upload: BufferedInputFile) -> TelegramMethod[Message]:
    method: methods.SendPhoto | methods.SendAnimation | methods.SendDocument
    if not screen.file:
        method = _SendPhoto(chat_id=int(chat.id), photo=upload)
    elif screen.file.is_animation:
        method = _SendAnimation(chat_id=int(chat.id), animation=upload)
    else:
        method = _SendDocument(chat_id=int(chat.id), document=upload)
    words, entities = caption(screen.caption, CAPTION_LIMIT)
    method.message_thread_id = _topic(chat)
    method.caption, method.caption_entities = words, entities or None
    method.reply_markup = keyboard(screen.buttons)
    return method


def _post_text(chat: Chat, screen: Screen, reply_to: int | None) -> methods.SendMessage:
    method = _SendMessage(chat_id=int(chat.id), message_thread_id=_topic(chat), **_as_text(screen))
    if reply_to:
        reply = types.ReplyParameters(message_id=reply_to, allow_sending_without_reply=True)
        method.reply_parameters = reply
    return method


def _edit_media(
    chat: Chat, message: int, screen: Screen, upload: BufferedInputFile
) -> methods.EditMessageMedia:
    words, entities = caption(screen.caption, CAPTION_LIMIT)
    kind: type[types.InputMediaPhoto | types.InputMediaAnimation | types.InputMediaDocument]
    kind = types.InputMediaPhoto
    if screen.file:
        kind = types.InputMediaAnimation if screen.file.is_animation else types.InputMediaDocument
    return _EditMessageMedia(
        chat_id=int(chat.id),
        message_id=message,
        media=kind(media=upload, caption=words, caption_entities=entities or None),
        reply_markup=keyboard(screen.buttons),
    )


def _as_text(screen: Screen) -> dict[str, Any]:
    """Give the fields that posting and editing a text message have in common."""
    words, entities = caption(_in_words(screen), TEXT_LIMIT)
    return {
        "text": words,
        "entities": entities or None,
        "link_preview_options": types.LinkPreviewOptions(is_disabled=True),
        "reply_markup": keyboard(screen.buttons),
    }


def _in_words(screen: Screen) -> Text:
    """Write the screen out without its attachment, and say how to get that back."""
    if screen.file:
        note = NO_ANIMATIONS if screen.file.is_animation else NO_FILES
    elif screen.scene:
        note = NO_PHOTOS
    else:
        return screen.caption
    with speaking(screen.language):
        return (*screen.in_words().caption, "\n\n", _(note))


def _topic(chat: Chat) -> int | None:
    return int(chat.thread) if chat.thread else None
