"""Calls to the Bot API, with its errors put in our own terms and the token kept out of them."""

import asyncio
import re
from contextlib import aclosing
from pathlib import Path
from typing import TypeVar

from aiogram import Bot, exceptions
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.methods import GetFile, Response, TelegramMethod

from bot.adapters.telegram.updates import Me
from bot.base.errors import SetupError
from bot.chat.platform import ChatForbidden, MessageGone, Migrated, Outage, RateLimited

T = TypeVar("T")

TOKEN_CURE = "copy the token from @BotFather into TELEGRAM_BOT_TOKEN"
REVOKED = f"Telegram no longer accepts the token: {TOKEN_CURE}"
_FILE_PATIENCE = 15
_UNREADABLE = "the answer is not that of a Bot API server"


class Fault(Exception):
    """Telegram refused the call."""


class WrongToken(Fault):
    pass


class Conflict(Fault):
    """Someone else is taking this bot's updates."""


class NotModified(Fault):
    pass


class WrongKind(Fault):
    """An edit cannot turn the message into this kind, as from a photo into text."""


class MediaForbidden(Fault):
    """The group does not allow photos, files or animations."""


DELIVERY_ERRORS = (Fault, RateLimited, MessageGone, Migrated, Outage, ChatForbidden)

# Telegram tells its 400s apart only by their words. The first match wins.
_BAD_REQUESTS: dict[str, type[Exception]] = {
    r"message is not modified": NotModified,
    r"there is no \w+ in the message to edit": WrongKind,
    r"message (to edit )?not found|message can't be edited|MESSAGE_ID_INVALID": MessageGone,
    r"rights to send (photos|documents|animations)"
    r"|CHAT_SEND_(PHOTOS|DOCS|GIFS|MEDIA)_FORBIDDEN": MediaForbidden,
    r"(chat|thread) not found|(no|not enough|administrator) rights|chat (is|was) deactivated"
    r"|no write access|CHAT_(WRITE_FORBIDDEN|SEND_PLAIN_FORBIDDEN|RESTRICTED)"
    r"|TOPIC_(CLOSED|DELETED)|PEER_ID_INVALID": ChatForbidden,
    # While the bot moves from one Bot API server to another.
    r"Logged out|bot has already been closed": Outage,
}


class _GetMe(TelegramMethod[Me]):
    __returning__ = Me
    __api_method__ = "getMe"


class Api:
    def __init__(self, token: str, url: str | None) -> None:
        if not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
            raise SetupError(f"The Telegram token does not look like 123456:ABC-def: {TOKEN_CURE}")
        server = TelegramAPIServer.from_base(url) if url else PRODUCTION
        self._session = AiohttpSession(api=server)
        self._bot = Bot(token, self._session)
        self._own_server = bool(url)
        self._secret = token.partition(":")[2]
        self._shapes: set[object] = set()

    async def call(self, method: TelegramMethod[T], patience: int = 30) -> T:
        # Pydantic holds these weakly, and would stall the loop to rebuild one after a collection.
        self._shapes.add(Response.__class_getitem__(method.__returning__))
        try:
            result = await self._bot(method, request_timeout=patience)
        # aiogram raises TypeError for a 5xx with no description.
        except (exceptions.AiogramError, ValueError, TypeError, OSError) as error:
            # The cause may quote the request's address, and the token is part of that.
            raise self._translate(error) from None
        if result is None:
            raise Outage(_UNREADABLE)
        return result

    async def introduce(self) -> Me:
        """The first call, whose failure is the host's to cure."""
        try:
            return await self.call(_GetMe(), patience=10)
        except WrongToken:
            raise SetupError(f"Telegram does not accept the token: {TOKEN_CURE}") from None
        except DELIVERY_ERRORS as error:
            suspect = "TELEGRAM_API_URL" if self._own_server else "the network"
            raise SetupError(f"Cannot reach Telegram ({error}): check {suspect}") from None

    async def download(self, file_id: str, most: int) -> bytes:
        """The start of a file: `most` bytes, or all if it has fewer."""
        path = (await self.call(GetFile(file_id=file_id), _FILE_PATIENCE)).file_path
        if not path:
            raise Fault("the file has no path")
        try:
            # Run with --local, a server leaves the file on disk, in a folder named by the token.
            if self._own_server and Path(path).is_absolute() and self._secret in path:
                return await asyncio.to_thread(_from_disk, Path(path), most)
            return await self._from_server(path, most)
        except Exception as error:
            # Whatever it is, its text may quote the address or the path, and so the token.
            status = getattr(error, "status", None)
            cause = f"status {status}" if status else type(error).__name__
            cure = "; TELEGRAM_API_URL must serve its files, or share their folder with Nardy"
            raise Fault(cause + (cure if self._own_server else "")) from None

    async def close(self) -> None:
        # aiogram's own `close` adds a sleep that only old versions of aiohttp need.
        await (await self._session.create_session()).close()

    async def _from_server(self, path: str, most: int) -> bytes:
        session, content = self._session, bytearray()
        url = session.api.file_url(self._bot.token, path)
        async with aclosing(session.stream_content(url, timeout=_FILE_PATIENCE)) as chunks:
            async for chunk in chunks:
                content += chunk
                if len(content) >= most:
                    break
        return bytes(content[:most])

    def _translate(self, error: Exception) -> Exception:
        if not isinstance(error, exceptions.TelegramAPIError):
            return Outage(_UNREADABLE)
        words = " ".join(str(error.message).replace(self._secret, "***").split())
        match error:
            case exceptions.TelegramRetryAfter():
                return RateLimited(error.retry_after)
            case exceptions.TelegramMigrateToChat():
                return Migrated(str(error.migrate_to_chat_id))
            case exceptions.TelegramUnauthorizedError() | exceptions.TelegramNotFound():
                return WrongToken(words)
            case exceptions.TelegramConflictError():
                return Conflict(words)
            case exceptions.TelegramForbiddenError():
                return ChatForbidden(words)
            case exceptions.TelegramBadRequest():
                kinds = (kind for sign, kind in _BAD_REQUESTS.items() if re.search(sign, words))
                return next(kinds, Fault)(words)
            case exceptions.TelegramEntityTooLarge():  # which aiogram counts as a network error
                return Fault(words)
        return Outage(words)


def _from_disk(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        return file.read(most)
