"""Take Telegram's updates by webhook, and keep that webhook set and checked."""

import asyncio
import hmac
import json
import logging
import math
import time
from functools import partial

from aiogram.methods import DeleteWebhook, GetWebhookInfo, SetWebhook
from aiogram.types import WebhookInfo
from aiohttp import web

from bot.adapters.telegram.api import (
    DELIVERY_ERRORS,
    REVOKED,
    Api,
    Conflict,
    Rejected,
    WrongToken,
)
from bot.adapters.telegram.inbox import Handling, Inbox
from bot.adapters.telegram.updates import UPDATE_KINDS
from bot.base.errors import SetupError
from bot.base.listening import listen_on
from bot.base.settings import Settings
from bot.chat.platform import RateLimited
from bot.store.client import Unavailable
from bot.store.records import Kind, NewerData, fingerprint
from bot.store.store import Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

LARGEST_UPDATE = 1 << 20
_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_DRAIN_TIMEOUT = 10.0
CHECK_EVERY = 5.0
MAY_HAVE_EXPIRED = 60.0
"""After this many seconds an empty queue proves nothing: Telegram drops undelivered presses."""
REMOVAL = "open https://api.telegram.org/bot<token>/deleteWebhook"
_CONNECTIONS = 100
"""We ask for the most that Telegram allows. Each waits for a commit, so fewer would queue."""
_TIMEOUT = 5
_OUR_ADDRESS = Kind("webhook", str)
"""This records the address that we last set, as a digest since it may hold a password."""


class Webhook:
    """This serves the address to which Telegram posts. It answers 200 only after the commit."""

    def __init__(self, settings: Settings, url: str, api: Api, store: Store) -> None:
        self._address, self._secret = settings.telegram_webhook_listen, settings.webhook_secret()
        self._url = url
        self._api = api
        self._store = store
        self._in_progress: set[Handling] = set()
        self._open = self._is_set = self._works = False
        self._trouble = ""
        self._delivered = False
        """An update has come since the last check."""
        self._waiting_since = math.inf
        self._last_error: object = None

    @property
    def online(self) -> bool:
        return self._open and self._works

    async def run(self, inbox: Inbox) -> None:
        app = web.Application(client_max_size=LARGEST_UPDATE)
        # Any path, since a proxy may or may not strip its own part.
        app.router.add_post("/{path:.*}", partial(self._receive, inbox))
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            self._open = True
            address = await listen_on(runner, self._address, "TELEGRAM_WEBHOOK_LISTEN")
            log.info("Taking Telegram's updates on %s", address)
            await self._maintain()
        finally:
            self._open = False
            for site in runner.sites:
                await site.stop()
            if self._in_progress:
                await asyncio.wait(self._in_progress, timeout=_DRAIN_TIMEOUT)
            for task in self._in_progress:
                task.cancel()
            await runner.cleanup()

    async def _receive(self, inbox: Inbox, request: web.Request) -> web.Response:
        given = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret.encode()):
            return web.Response(status=403, text="Wrong secret")
        if (size := request.content_length or 0) > LARGEST_UPDATE:
            raise web.HTTPRequestEntityTooLarge(LARGEST_UPDATE, size)
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            update = None  # If we refused it, it would hold up its chat for a day.
        except ConnectionError:
            return _retry_later()
        if not self._open:
            return _retry_later()
        self._delivered = True
        if task := inbox.begin(update):
            self._in_progress.add(task)
            task.add_done_callback(self._in_progress.discard)
            await asyncio.wait([task])
            if task.cancelled() or not task.result():
                return _retry_later()
        return web.Response()

    async def _maintain(self) -> None:
        """Set the webhook and keep checking it. A stop leaves it, as other processes may use it."""
        while True:
            pause = CHECK_EVERY
            try:
                if not self._is_set:
                    await self._set()
                self._report(await self._check())
            except WrongToken:
                raise SetupError(REVOKED) from None
            except RateLimited as limited:
                # Telegram takes one setWebhook a second, and processes start together.
                self._works, pause = False, limited.seconds
            except (*DELIVERY_ERRORS, Unavailable, NewerData) as error:
                self._report(f"it cannot be checked ({error})")
                pause = CHECK_EVERY / 5
            await asyncio.sleep(pause)

    async def _set(self) -> None:
        async def remember(tx: Transaction) -> None:
            tx.put(_OUR_ADDRESS, "telegram", _digest(self._url))

        await self._store.transact(remember)
        request = SetWebhook(
            url=self._url,
            secret_token=self._secret,
            allowed_updates=UPDATE_KINDS,
            max_connections=_CONNECTIONS,
        )
        try:
            await self._api.call(request)
        except (WrongToken, Conflict):
            raise
        except Rejected as error:
            if "Temporary failure" in str(error):  # of Telegram's own look-up of our host
                raise
            raise SetupError(
                f"Telegram refuses the webhook ({error}): correct TELEGRAM_WEBHOOK_URL"
            ) from None
        self._is_set = True

    async def _check(self) -> str:
        """Say what keeps updates from us, or "" if nothing does."""
        info = await self._api.call(GetWebhookInfo(), _TIMEOUT)
        if not info.url:
            self._is_set = False
            return "someone has removed it, so it will be set again"
        if info.url != self._url:
            return "another program has set its own address in place of TELEGRAM_WEBHOOK_URL"
        if self._is_stuck(info):
            return f"Telegram cannot deliver to it ({info.last_error_message or 'no answer'})"
        return ""

    def _is_stuck(self, info: WebhookInfo) -> bool:
        """Say whether deliveries fail. The last error shows for ever, so only a new one counts."""
        now = time.monotonic()
        failed, self._last_error = info.last_error_date != self._last_error, info.last_error_date
        delivered, self._delivered = self._delivered, False
        waited = now - self._waiting_since
        if delivered or not (info.pending_update_count or waited > MAY_HAVE_EXPIRED):
            self._waiting_since = math.inf
            return False
        self._waiting_since = min(self._waiting_since, now)
        return failed or waited > 0

    def _report(self, trouble: str) -> None:
        if trouble and trouble != self._trouble:
            log.warning("The Telegram webhook is not working: %s", trouble)
        elif self._trouble and not trouble:
            log.info("The Telegram webhook works again")
        self._trouble, self._works = trouble, not trouble


async def unsubscribe(api: Api, store: Store) -> None:
    """Make way for polling, unless the webhook is another program's. Waiting updates are kept."""
    if not (url := (await api.call(GetWebhookInfo(), _TIMEOUT)).url):
        return
    if await store.get(_OUR_ADDRESS, "telegram") != _digest(url):
        raise SetupError(
            "This Telegram bot has a webhook that was not set from here, so it cannot be polled:"
            f" use another bot's token, or {REMOVAL} to remove it"
        )
    await api.call(DeleteWebhook(), _TIMEOUT)
    log.warning("Removed our Telegram webhook, since this process has no TELEGRAM_WEBHOOK_URL")


def _retry_later() -> web.Response:
    """Ask Telegram to retry in a second. Without the header, its pauses grow to two minutes."""
    return web.Response(status=503, headers={"Retry-After": "1"})


def _digest(url: str) -> str:
    return fingerprint(url, 64)
