"""Telegram's side of the webhook: setting it, seeing that it works, and taking it away."""

import asyncio
import hashlib
import logging
import math
import time

from aiogram.methods import DeleteWebhook, GetWebhookInfo, SetWebhook
from aiogram.types import WebhookInfo

from bot.adapters.telegram.api import DELIVERY_ERRORS, REVOKED, Api, Conflict, Fault, WrongToken
from bot.adapters.telegram.updates import UPDATE_KINDS
from bot.base.errors import SetupError
from bot.chat.platform import RateLimited
from bot.store.client import Unavailable
from bot.store.records import Kind, NewerData
from bot.store.store import Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

LOOK_EVERY = 5.0
MAY_HAVE_EXPIRED = 60.0
"""Telegram drops a press that it cannot deliver, so later an empty queue proves nothing."""
REMOVAL = "open https://api.telegram.org/bot<token>/deleteWebhook"
_CONNECTIONS = 100
"""The most that Telegram allows. Each waits for a commit, so fewer would only form a queue."""
_PATIENCE = 5

_OURS = Kind("webhook", str)
"""A digest of the address that we last gave Telegram. The address may hold a password."""


class Subscription:
    def __init__(self, api: Api, store: Store, url: str, secret: str) -> None:
        self.secret = secret
        self.works = False
        self._api = api
        self._store = store
        self._url = url
        self._is_set = False
        self._trouble = ""
        self._delivered = False
        """Since the last look."""
        self._waiting_since = math.inf
        self._last_error: object = None

    def note_delivery(self) -> None:
        self._delivered = True

    async def keep(self) -> None:
        """It is never taken away on a stop: other processes may be behind the same address."""
        while True:
            pause = LOOK_EVERY
            try:
                if not self._is_set:
                    await self._set()
                self._report(await self._look())
            except WrongToken:
                raise SetupError(REVOKED) from None
            except RateLimited as held:
                # Telegram takes one setWebhook a second, and processes start together.
                self.works, pause = False, held.seconds
            except (*DELIVERY_ERRORS, Unavailable, NewerData) as error:
                self._report(f"it cannot be checked ({error})")
                pause = LOOK_EVERY / 5
            await asyncio.sleep(pause)

    async def _set(self) -> None:
        async def remember(tx: Transaction) -> None:
            tx.put(_OURS, "telegram", _digest(self._url))

        await self._store.transact(remember)
        request = SetWebhook(
            url=self._url,
            secret_token=self.secret,
            allowed_updates=UPDATE_KINDS,
            max_connections=_CONNECTIONS,
        )
        try:
            await self._api.call(request)
        except (WrongToken, Conflict):
            raise
        except Fault as error:
            if "Temporary failure" in str(error):  # of Telegram's own look-up of our host
                raise
            raise SetupError(
                f"Telegram refuses the webhook ({error}): correct TELEGRAM_WEBHOOK_URL"
            ) from None
        self._is_set = True

    async def _look(self) -> str:
        """What keeps updates from us, if anything."""
        info = await self._api.call(GetWebhookInfo(), _PATIENCE)
        if not info.url:
            self._is_set = False
            return "someone has removed it, so it will be set again"
        if info.url != self._url:
            return "another program has set its own address in place of TELEGRAM_WEBHOOK_URL"
        if self._is_stuck(info):
            return f"Telegram cannot deliver to it ({info.last_error_message or 'no answer'})"
        return ""

    def _is_stuck(self, info: WebhookInfo) -> bool:
        """Telegram shows its last error for ever, so only a change in it means anything."""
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
        self._trouble, self.works = trouble, not trouble


async def unsubscribe(api: Api, store: Store) -> None:
    """Make way for polling, unless the webhook is another program's. Waiting updates are kept."""
    if not (url := (await api.call(GetWebhookInfo(), _PATIENCE)).url):
        return
    if await store.get(_OURS, "telegram") != _digest(url):
        raise SetupError(
            "This Telegram bot has a webhook that was not set from here, so it cannot be polled:"
            f" use another bot's token, or {REMOVAL} to remove it"
        )
    await api.call(DeleteWebhook(), _PATIENCE)
    log.warning("Removed our Telegram webhook, since this process has no TELEGRAM_WEBHOOK_URL")


def _digest(url: str) -> str:
    return hashlib.sha256(url.encode()).hexdigest()
