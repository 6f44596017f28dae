"""Check what the page sends, and turn it into intents."""

import hashlib
import secrets
import unicodedata
from collections.abc import Sequence
from typing import Annotated, Self

from aiohttp import web
from pydantic import AfterValidator, Base64Bytes, BaseModel, ConfigDict, Field, ValidationError

from bot.base.language import _, spoken
from bot.chat.intents import Attachment, Chat, Command, Person, Press
from bot.chat.menu import MenuEntry
from core.mat import LARGEST_FILE

CHAT = Chat("web", "local")
LARGEST_BODY = 8192

_LARGEST_UPLOAD = LARGEST_BODY + LARGEST_FILE * 4 // 3


def too_large() -> str:
    return _("That file is over {size} MB, too large for a match.").format(
        size=f"{LARGEST_FILE / 1e6:g}"
    )


def person(name: str) -> Person:
    """Give the player of this name, who is the same in any case or spacing."""
    digest = hashlib.sha256(_letters(name).encode()).hexdigest()
    return Person(f"web:{digest[:16]}", " ".join(name.split()), language=spoken())


def _letters(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if char.isprintable() and not char.isspace())


def _visible(name: str) -> str:
    if not _letters(name):
        raise ValueError("a name needs a visible character")
    return name


PlayerName = Annotated[str, Field(max_length=24), AfterValidator(_visible)]
MessageId = Annotated[str, Field(max_length=32)]


class BaseForm(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    sender: PlayerName
    message: MessageId = ""
    """This is the message that was pressed, or the board in view."""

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
    named: PlayerName | None = None

    def intent(self, menu: Sequence[MenuEntry]) -> Command:
        name = self.name.lower()
        if not any(entry.name == name for entry in menu):
            refusal = _("There is no /{name}. The menu lists the commands.")
            raise web.HTTPBadRequest(text=refusal.format(name=name))
        named = person(self.named) if self.named else None
        sender = person(self.sender)
        return Command(secrets.token_hex(12), CHAT, sender, name, self.words, named, self.message)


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

    def intent(self) -> Command:
        async def read() -> bytes:
            return self.content

        file = Attachment(len(self.content), read)
        return Command(secrets.token_hex(12), CHAT, person(self.sender), "review", file=file)


class PressForm(BaseForm):
    data: Annotated[str, Field(pattern=r"^[ -~]{1,64}$")]

    def intent(self) -> Press:
        return Press(secrets.token_hex(12), CHAT, person(self.sender), self.data)
