"""A screen as the Bot API's requests."""

from typing import Any, TypeVar, cast

from aiogram.methods import (
    EditMessageMedia,
    EditMessageText,
    SendAnimation,
    SendDocument,
    SendMessage,
    SendPhoto,
    TelegramMethod,
)
from aiogram.types import (
    BufferedInputFile,
    InputMediaAnimation,
    InputMediaDocument,
    InputMediaPhoto,
    LinkPreviewOptions,
    Message,
    ReplyParameters,
)

from bot.adapters.telegram.captions import CAPTION_LIMIT, TEXT_LIMIT, caption, keyboard
from bot.adapters.telegram.updates import Sent
from bot.base.language import _, mark, speaking
from bot.chat.intents import Chat
from bot.chat.screen import Screen
from bot.chat.text import Text

T = TypeVar("T")

NO_PHOTOS = mark("For pictures, an admin can let me send photos: group settings › Permissions.")
NO_FILES = mark(
    "I can't attach the file: this group doesn't let me send files. An admin can allow it."
)
NO_ANIMATIONS = mark(
    "I can't show the animation: this group doesn't let me send GIFs. An admin can allow it."
)


def _returning(result: object, method: type[T]) -> type[T]:
    """Results are read no further than we need: a message that failed to parse would be resent."""
    parts = {"__returning__": result, "__module__": __name__}
    return cast(type[T], type(method.__name__, (method,), parts))


_SendMessage = _returning(Sent, SendMessage)
_SendPhoto = _returning(Sent, SendPhoto)
_SendAnimation = _returning(Sent, SendAnimation)
_SendDocument = _returning(Sent, SendDocument)
_EditMessageMedia = _returning(Any, EditMessageMedia)
_EditMessageText = _returning(Any, EditMessageText)


async def upload_of(screen: Screen) -> BufferedInputFile | None:
    """A message has room for one attachment, and a file comes before a picture."""
    if screen.file:
        return BufferedInputFile(screen.file.content, screen.file.name)
    picture = await screen.picture()
    return BufferedInputFile(picture, "board.jpg") if picture else None


def post_media(chat: Chat, screen: Screen, upload: BufferedInputFile) -> TelegramMethod[Message]:
    words, entities = caption(screen.caption, CAPTION_LIMIT)
    method: SendPhoto | SendAnimation | SendDocument
    if not screen.file:
        method = _SendPhoto(chat_id=int(chat.id), photo=upload)
    elif screen.file.is_animation:
        method = _SendAnimation(chat_id=int(chat.id), animation=upload)
    else:
        method = _SendDocument(chat_id=int(chat.id), document=upload)
    method.message_thread_id = _topic(chat)
    method.caption, method.caption_entities = words, entities or None
    method.reply_markup = keyboard(screen.buttons)
    return method


def post_text(chat: Chat, screen: Screen, reply_to: int | None) -> SendMessage:
    words, entities = caption(_in_words(screen), TEXT_LIMIT)
    return _SendMessage(
        chat_id=int(chat.id),
        message_thread_id=_topic(chat),
        text=words,
        entities=entities or None,
        link_preview_options=LinkPreviewOptions(is_disabled=True),
        reply_markup=keyboard(screen.buttons),
        reply_parameters=(
            ReplyParameters(message_id=reply_to, allow_sending_without_reply=True)
            if reply_to
            else None
        ),
    )


def edit_media(
    chat: Chat, message: int, screen: Screen, upload: BufferedInputFile
) -> EditMessageMedia:
    words, entities = caption(screen.caption, CAPTION_LIMIT)
    kind: type[InputMediaPhoto | InputMediaAnimation | InputMediaDocument] = InputMediaPhoto
    if screen.file:
        kind = InputMediaAnimation if screen.file.is_animation else InputMediaDocument
    return _EditMessageMedia(
        chat_id=int(chat.id),
        message_id=message,
        media=kind(media=upload, caption=words, caption_entities=entities or None),
        reply_markup=keyboard(screen.buttons),
    )


def edit_text(chat: Chat, message: int, screen: Screen) -> EditMessageText:
    words, entities = caption(_in_words(screen), TEXT_LIMIT)
    return _EditMessageText(
        chat_id=int(chat.id),
        message_id=message,
        text=words,
        entities=entities or None,
        link_preview_options=LinkPreviewOptions(is_disabled=True),
        reply_markup=keyboard(screen.buttons),
    )


def _in_words(screen: Screen) -> Text:
    """The screen without its attachment, and how to get that back."""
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
