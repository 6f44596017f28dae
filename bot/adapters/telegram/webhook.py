"""The door at which Telegram posts updates. It says yes only after the commit."""

import asyncio
import hmac
import json
import logging

from aiohttp import web

from bot.adapters.telegram.inbox import Handling, Inbox
from bot.adapters.telegram.subscription import Subscription
from bot.base.listening import listen_on
from bot.base.settings import Address

log = logging.getLogger(__name__)

LARGEST_UPDATE = 1 << 20
_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_DRAIN = 10.0


class Webhook:
    def __init__(self, address: Address, subscription: Subscription, inbox: Inbox) -> None:
        self._address = address
        self._subscription = subscription
        self._secret = subscription.secret.encode()
        self._inbox = inbox
        self._in_hand: set[Handling] = set()
        self._open = False

    @property
    def online(self) -> bool:
        return self._open and self._subscription.works

    async def run(self) -> None:
        app = web.Application(client_max_size=LARGEST_UPDATE)
        # Any path, since a proxy may or may not strip its own part.
        app.router.add_post("/{path:.*}", self._receive)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            self._open = True
            address = await listen_on(runner, self._address, "TELEGRAM_WEBHOOK_LISTEN")
            log.info("Taking Telegram's updates on %s", address)
            await self._subscription.keep()
        finally:
            self._open = False
            for site in runner.sites:
                await site.stop()
            if self._in_hand:
                await asyncio.wait(self._in_hand, timeout=_DRAIN)
            for task in self._in_hand:
                task.cancel()
            await runner.cleanup()

    async def _receive(self, request: web.Request) -> web.Response:
        given = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret):
            return web.Response(status=403, text="Wrong secret")
        if (size := request.content_length or 0) > LARGEST_UPDATE:
            raise web.HTTPRequestEntityTooLarge(LARGEST_UPDATE, size)
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            update = None  # If we refused it, it would hold up its chat for a day.
        except ConnectionError:
            return _later()
        if not self._open:
            return _later()
        self._subscription.note_delivery()
        if task := self._inbox.begin(update):
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
            await asyncio.wait([task])
            if task.cancelled() or not task.result():
                return _later()
        return web.Response()


def _later() -> web.Response:
    """Without the header, Telegram's pauses would grow to two minutes."""
    return web.Response(status=503, headers={"Retry-After": "1"})
