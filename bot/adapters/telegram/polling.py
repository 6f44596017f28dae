"""Long polling that confirms an update only once it has been handled."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from aiogram.methods import TelegramMethod

from bot.adapters.telegram.api import DELIVERY_ERRORS, REVOKED, Api, Conflict, WrongToken
from bot.adapters.telegram.inbox import Handling, Inbox
from bot.adapters.telegram.subscription import unsubscribe
from bot.adapters.telegram.updates import UPDATE_KINDS
from bot.base.errors import SetupError
from bot.chat.platform import RateLimited
from bot.store.client import Unavailable
from bot.store.store import Store

log = logging.getLogger(__name__)

LONG_POLL = 10
"""Short, since a line that has gone dead counts as online until the poll is overdue."""
FIRST_PAUSE = 0.5
LONGEST_PAUSE = 10.0
STRAGGLER = 0.25
"""Seconds for which a slow update keeps us from asking for newer ones."""
_TOO_SOON = 0.55
"""Asked again for the same offset within half a second, the server gives only one update."""
QUIET = 24 * 3600.0
"""Update ids start again at random after a quiet week, so an old offset is dropped."""
_DRAIN = 10.0
_BREATH = 0.02
"""Keeps us from spinning when a server or proxy does not hold a poll open."""


class _GetUpdates(TelegramMethod[list[dict[str, Any]]]):
    """Leaves updates unparsed, so that one which cannot be read does not block the rest."""

    __returning__ = list[dict[str, Any]]
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int
    allowed_updates: list[str] = UPDATE_KINDS


class Poller:
    def __init__(self, api: Api, store: Store, inbox: Inbox) -> None:
        self.online = False
        self._api = api
        self._store = store
        self._inbox = inbox
        self._asked_for: int | None = None
        self._offset: int | None = None
        self._unconfirmed: dict[int, Handling | None] = {}
        self._started_at = self._heard_at = time.monotonic()
        self._conflicts: list[float] = []

    async def run(self) -> None:
        self.online = True
        try:
            while True:
                updates = await self._fetch()
                if not updates:
                    await asyncio.sleep(_BREATH)
                for update in updates:
                    if update["update_id"] not in self._unconfirmed:
                        self._heard_at = time.monotonic()
                        self._unconfirmed[update["update_id"]] = self._inbox.begin(update)
                await self._settle(STRAGGLER)
                if self._unconfirmed and self._offset == self._asked_for:
                    await self._settle(_TOO_SOON - STRAGGLER)
        finally:
            self.online = False
            await self._stop()

    async def _settle(self, seconds: float) -> None:
        """Wait for the work in hand, and move the offset up to the first that is not done."""
        if in_hand := self._in_hand():
            await asyncio.wait(in_hand, timeout=seconds)
        for update_id, task in list(self._unconfirmed.items()):
            if task and (task.cancelled() or not task.done()):
                break
            del self._unconfirmed[update_id]
            self._offset = update_id + 1

    def _in_hand(self) -> list[Handling]:
        return [task for task in self._unconfirmed.values() if task and not task.done()]

    async def _stop(self) -> None:
        await self._settle(_DRAIN)
        for task in self._in_hand():
            task.cancel()
        # A repeated offset confirms nothing more, and the server would hold that poll for 3 s.
        if self._offset not in (None, self._asked_for):
            with suppress(*DELIVERY_ERRORS):
                await self._api.call(_GetUpdates(offset=self._offset, timeout=0), patience=2)

    async def _fetch(self) -> list[dict[str, Any]]:
        pause = FIRST_PAUSE
        while True:
            if time.monotonic() - self._heard_at > QUIET:
                self._offset = None
            # After a fault, a short poll soon shows whether we are back.
            seconds = LONG_POLL if self.online and not self._unconfirmed else 0
            try:
                poll = _GetUpdates(offset=self._offset, timeout=seconds)
                self._asked_for = self._offset
                updates = await self._api.call(poll, patience=seconds + 8)
            except WrongToken:
                raise SetupError(REVOKED) from None
            except DELIVERY_ERRORS as error:
                self.online, self._asked_for = False, None
                if isinstance(error, Conflict) and "webhook" in str(error).lower():
                    with suppress(*DELIVERY_ERRORS, Unavailable):
                        await unsubscribe(self._api, self._store)
                elif isinstance(error, Conflict):
                    self._note_conflict()
                else:
                    log.warning("Cannot get updates from Telegram (%s); trying again", error)
                await asyncio.sleep(error.seconds if isinstance(error, RateLimited) else pause)
                pause = min(2 * pause, LONGEST_PAUSE)
            else:
                self.online = True
                return updates

    def _note_conflict(self) -> None:
        """A restart may overlap for a moment. Of two that go on polling, the newer gives way."""
        now = time.monotonic()
        self._conflicts = [*(at for at in self._conflicts if now - at < 120), now]
        if len(self._conflicts) >= (4 if now - self._started_at < 60 else 7):
            raise SetupError(
                "Another program is polling Telegram with this token:"
                " stop it, or give each its own bot"
            ) from None
