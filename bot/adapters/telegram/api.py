"""Call the Bot API, and turn its errors into ours with the token kept out of them."""

import asyncio
import re
from contextlib import aclosing
from pathlib import Path
from typing import TypeVar

from aiogram import Bot, exceptions
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.methods import GetFile, Response, TelegramMethod
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError
from pydantic import SecretStr

from bot.adapters.telegram.updates import Me
from bot.base.errors import SetupError
from bot.base.settings import Settings
from bot.chat.platform import ChatForbidden, MessageGone, Migrated, Outage, RateLimited

T = TypeVar("T")

TOKEN_CURE = "copy the token from @BotFather into TELEGRAM_BOT_TOKEN"
REVOKED = f"Telegram no longer accepts the token: {TOKEN_CURE}"
_FILE_TIMEOUT = 15
_UNREADABLE = "the answer is not that of a Bot API server"
_PROXY_ERRORS = (ProxyError, ProxyConnectionError, ProxyTimeoutError, asyncio.IncompleteReadError)
"""aiogram lets these through. The last is a proxy that hangs up before it has answered."""


class Rejected(Exception):
    """Telegram refused the call."""


class WrongToken(Rejected):
    """Telegram does not accept the token."""


class Conflict(Rejected):
    """Someone else is taking this bot's updates."""


class NotModified(Rejected):
    """The edit would change nothing."""


class WrongKind(Rejected):
    """An edit cannot turn the message into this kind, as from a photo into text."""


class Undeletable(Rejected):
    """The message is over 48 hours old, so it can be edited but not deleted."""


class MediaForbidden(Rejected):
    """The group does not allow photos, files or animations."""


DELIVERY_ERRORS = (Rejected, RateLimited, MessageGone, Migrated, Outage, ChatForbidden)

# Telegram tells its 400s apart only by their words. The first match wins.
_BAD_REQUESTS: dict[str, type[Exception]] = {
    r"message is not modified": NotModified,
    r"message can't be deleted": Undeletable,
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
    me: Me
    """This is known once `identify` has succeeded."""

    def __init__(self, settings: Settings) -> None:
        token, url = _revealed(settings.telegram_bot_token), settings.telegram_api_url
        proxy = _revealed(settings.nardy_proxy)
        if not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
            raise SetupError(f"The Telegram token does not look like 123456:ABC-def: {TOKEN_CURE}")
        server = TelegramAPIServer.from_base(url) if url else PRODUCTION
        self._session = AiohttpSession(proxy or None, api=server)
        self._bot = Bot(token, self._session)
        self._own_server = bool(url)
        self._proxy = proxy.rpartition("@")[2].rpartition("/")[2]
        """This is the host and port of the proxy, if there is one."""
        self._secret = token.partition(":")[2]
        self._response_types: set[object] = set()

    @property
    def token(self) -> str:
        return self._bot.token

    async def call(self, method: TelegramMethod[T], time_limit: int = 30) -> T:
        # Pydantic holds these weakly, and would stall the loop to rebuild one after a collection.
        self._response_types.add(Response.__class_getitem__(method.__returning__))
        try:
            result = await self._bot(method, request_timeout=time_limit)
        except _PROXY_ERRORS as error:
            raise Outage(self._proxy_fault(error)) from None
        # aiogram raises TypeError for a 5xx with no description.
        except (exceptions.AiogramError, ValueError, TypeError, OSError) as error:
            # The cause may quote the request's address, and the token is part of that.
            raise self._translate(error) from None
        if result is None:
            raise Outage(_UNREADABLE)
        return result

    async def identify(self) -> None:
        """Ask who the bot is. Only a wrong token is final: after any other failure, ask again."""
        try:
            self.me = await self.call(_GetMe(), time_limit=10)
        except WrongToken:
            raise SetupError(f"Telegram does not accept the token: {TOKEN_CURE}") from None
        except RateLimited:
            raise
        except DELIVERY_ERRORS as error:
            where = ", asking TELEGRAM_API_URL" if self._own_server else ""
            raise Outage(f"{error}{where}") from None

    async def download(self, file_id: str, most: int) -> bytes:
        """Fetch the first `most` bytes of a file, or all of it if it has fewer."""
        path = (await self.call(GetFile(file_id=file_id), _FILE_TIMEOUT)).file_path
        if not path:
            raise Rejected("the file has no path")
        try:
            # Run with --local, a server leaves the file on disk, in a folder named by the token.
            if self._own_server and Path(path).is_absolute() and self._secret in path:
                return await asyncio.to_thread(_from_disk, Path(path), most)
            return await self._from_server(path, most)
        except _PROXY_ERRORS as error:
            raise Outage(self._proxy_fault(error)) from None
        except Exception as error:
            # Whatever it is, its text may quote the address or the path, and so the token.
            status = getattr(error, "status", None)
            cause = f"status {status}" if status else type(error).__name__
            cure = "; TELEGRAM_API_URL must serve its files, or share their folder with Nardy"
            raise Rejected(cause + (cure if self._own_server else "")) from None

    async def close(self) -> None:
        # aiogram's own `close` adds a sleep that only old versions of aiohttp need.
        await (await self._session.create_session()).close()

    async def _from_server(self, path: str, most: int) -> bytes:
        session, content = self._session, bytearray()
        url = session.api.file_url(self._bot.token, path)
        async with aclosing(session.stream_content(url, timeout=_FILE_TIMEOUT)) as chunks:
            async for chunk in chunks:
                content += chunk
                if len(content) >= most:
                    break
        return bytes(content[:most])

    def _proxy_fault(self, error: Exception) -> str:
        if isinstance(error, ProxyError):
            return f"the proxy at {self._proxy} answered “{error}”"
        return f"the proxy at {self._proxy} does not answer"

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
                return next(kinds, Rejected)(words)
            case exceptions.TelegramEntityTooLarge():  # which aiogram counts as a network error
                return Rejected(words)
        return Outage(words)


def _revealed(secret: SecretStr | None) -> str:
    return secret.get_secret_value() if secret else ""


def _from_disk(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        return file.read(most)
