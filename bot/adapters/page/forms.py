"""Check what the page sends, and tell which person a name stands for."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from typing import Annotated, Self

from aiohttp import web
from pydantic import AfterValidator, Base64Bytes, BaseModel, ConfigDict, Field, ValidationError

from bot.base.language import _, spoken
from bot.chat.intents import NARDY, Chat, Person
from core.mat import LARGEST_FILE
from core.position import BAR, OFF

CHAT = Chat("web", "local")
LARGEST_BODY = 8192

_LONGEST_NAME = 24
_PUNCTUATION = ",.;:!?"
_LARGEST_UPLOAD = LARGEST_BODY + LARGEST_FILE * 4 // 3


def too_large() -> str:
    return _("That file is over {size} MB, too large for a match.").format(
        size=f"{LARGEST_FILE / 1e6:g}"
    )


def person(name: str) -> Person:
    """Give the player of this name, who is the same in any case or spacing."""
    digest = hashlib.sha256(_letters(name).encode()).hexdigest()
    return Person(f"web:{digest[:16]}", " ".join(name.split()), language=spoken())


def mention(words: str, known: Sequence[Person]) -> tuple[Person | None, str]:
    """Take an @name out of a command's words. Known names, which may have spaces, come first."""
    if not (found := re.search(r"(?<!\S)@(\S.*)", words)):
        return None, words
    before, after = words[: found.start()].split(), found[1].split()
    by_name = {_letters(each.name): each for each in [NARDY, *reversed(known)]}
    for length in range(len(after), 0, -1):
        typed = _letters("".join(after[:length]))
        if named := by_name.get(typed) or by_name.get(typed.rstrip(_PUNCTUATION)):
            return named, " ".join([*before, *after[length:]])
    name = after[0].rstrip(_PUNCTUATION)
    if not _letters(name) or len(name) > _LONGEST_NAME:
        return None, words
    return person(name), " ".join([*before, *after[1:]])


def _letters(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if char.isprintable() and not char.isspace())


def _visible(name: str) -> str:
    if not _letters(name):
        raise ValueError("a name needs a visible character")
    return name


PlayerName = Annotated[str, Field(max_length=_LONGEST_NAME), AfterValidator(_visible)]
RecordId = Annotated[str, Field(max_length=32)]
Point = Annotated[int, Field(ge=OFF, le=BAR)]


class BaseForm(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    sender: PlayerName
    message: RecordId = ""
    """This is the sheet that it comes from."""
    table: RecordId = ""
    """This is the game in view, if it comes from there."""

    @classmethod
    async def read(cls, request: web.Request) -> Self:
        try:
            return cls.model_validate_json(await request.read())
        except ValidationError as error:
            fault = error.errors()[0]
            field = fault["loc"][0] if fault["loc"] else "body"
            reason = fault["msg"].removeprefix("Value error, ")
            raise web.HTTPBadRequest(text=f"{field}: {reason}") from None


class CommandForm(BaseForm):
    name: Annotated[str, Field(max_length=200)]
    words: Annotated[str, Field(max_length=500)] = ""
    friend: PlayerName | None = None
    """This is the other person at the screen."""


class UploadForm(BaseForm):
    """A match file comes as JSON like the rest, which no other site's form can send."""

    content: Base64Bytes

    @classmethod
    async def read(cls, request: web.Request) -> Self:
        refusal = web.HTTPRequestEntityTooLarge(LARGEST_FILE, 0, text=too_large())
        if (request.content_length or 0) > _LARGEST_UPLOAD:
            raise refusal
        try:
            form = await super().read(request.clone(client_max_size=_LARGEST_UPLOAD))
        except web.HTTPRequestEntityTooLarge:
            raise refusal from None
        if len(form.content) > LARGEST_FILE:
            raise refusal
        return form


class PressForm(BaseForm):
    data: Annotated[str, Field(pattern=r"^[ -~]{1,64}$")]


class PlayForm(BaseForm):
    steps: Annotated[tuple[tuple[Point, Point], ...], Field(min_length=1, max_length=4)]
