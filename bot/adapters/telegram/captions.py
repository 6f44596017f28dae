"""Put a screen's text and buttons in Telegram's terms: entities, which need no escaping."""

import re
import unicodedata
from typing import Any

from aiogram.types import InlineKeyboardMarkup, MessageEntity, User

from bot.adapters.telegram.updates import user_id
from bot.chat.buttons import Button, Keyboard
from bot.chat.text import Bold, Code, Link, Moment, Name, Span, Text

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
        words, entity = _piece(span)
        words = clip(words, limit - offset)
        length = len(words.encode("utf-16-le")) // 2
        if entity and length:
            entities.append(MessageEntity(offset=offset, length=length, **entity))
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


def _piece(span: Span) -> tuple[str, dict[str, Any]]:
    """Give a span's words, and the fields of its entity if it needs one."""
    match span:
        case Bold(words):
            return words, {"type": "bold"}
        case Code(words):
            return words, {"type": "code"}
        case Link(address):
            return address, {"type": "url"}
        case Moment(at, words):
            return words, {"type": "date_time", "unix_time": at, "date_time_format": "wDt"}
        case Name(person, ping):
            name = _isolated(person.name)
            if ping and (number := user_id(person)):
                user = User(id=number, is_bot=False, first_name=name)
                return name, {"type": "text_mention", "user": user}
            if ping and person.handle:
                return f"@{person.handle}", {"type": "mention"}
            return name, {"type": "code"} if _LINKABLE.search(name) else {}
    return span, {}


def _isolated(name: str) -> str:
    """Keep a name from reordering the words around it."""
    name = _CONTROLS.sub("", name)
    if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in name):
        return f"{_ISOLATE}{name}{_END_ISOLATE}"
    return name
