"""Put a screen's text and buttons in Telegram's terms: entities, which need no escaping."""

import re
import unicodedata
from typing import Any

from aiogram.types import InlineKeyboardMarkup, MessageEntity, User

from bot.adapters.telegram.updates import user_id
from bot.chat.buttons import Button, Keyboard
from bot.chat.text import Bold, Code, Link, Name, Span, Text

CAPTION_LIMIT = 1024
TEXT_LIMIT = 4096
TOAST_LIMIT = 200

# Telegram finds mentions, commands, tags, links and phone numbers in any text that is not code.
_LINKABLE = re.compile(r"[@/#$]|\S\.\w|\w:\w|(\d[ ()-]*){7}")
# Controls that would reach past the end of the name, or break its line.
_CONTROLS = re.compile("[\x00-\x1f\u2028-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def caption(text: Text, limit: int) -> tuple[str, list[MessageEntity]]:
    """Give the words, cut to the limit, and their entities."""
    pieces, entities, offset = [], [], 0
    for span in text:
        words, kind, user = _piece(span)
        words = clip(words, limit - offset)
        length = len(words.encode("utf-16-le")) // 2
        if kind and length:
            entities.append(MessageEntity(type=kind, offset=offset, length=length, user=user))
        pieces.append(words)
        offset += length
    return "".join(pieces), entities


def fits(text: Text, limit: int) -> bool:
    words = "".join(_piece(span)[0] for span in text)
    return len(words.encode("utf-16-le", "replace")) <= 2 * limit


def clip(words: str, limit: int) -> str:
    """Cut the words to a limit in UTF-16 units, which is how Telegram measures text."""
    return words.encode("utf-16-le", "replace")[: 2 * limit].decode("utf-16-le", "ignore")


def keyboard(buttons: Keyboard) -> InlineKeyboardMarkup | None:
    # The buttons stay dictionaries, since building a model for each is slow.
    rows: Any = [list(map(_button, row)) for row in buttons]
    return InlineKeyboardMarkup.model_construct(inline_keyboard=rows) if rows else None


def _button(button: Button) -> dict[str, object]:
    action: dict[str, object] = {"callback_data": button.data}
    if button.url:
        action = {"web_app": {"url": button.url}} if button.in_app else {"url": button.url}
    style = {} if button.style == "plain" else {"style": button.style}
    return {"text": button.label, **action, **style}


def _piece(span: Span) -> tuple[str, str | None, User | None]:
    match span:
        case Bold(words):
            return words, "bold", None
        case Code(words):
            return words, "code", None
        case Link(address):
            return address, "url", None
        case Name(person, ping):
            name = _isolated(person.name)
            if ping and (number := user_id(person)):
                return name, "text_mention", User(id=number, is_bot=False, first_name=name)
            if ping and person.handle:
                return f"@{person.handle}", "mention", None
            return name, "code" if _LINKABLE.search(name) else None, None
    return span, None, None


def _isolated(name: str) -> str:
    """Keep a name from reordering the words around it."""
    name = _CONTROLS.sub("", name)
    if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in name):
        return f"{_ISOLATE}{name}{_END_ISOLATE}"
    return name
