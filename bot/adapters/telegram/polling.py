"""Poll Telegram from one process, and confirm an update only once it has been handled."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from typing import Any

from aiogram.methods import TelegramMethod

from bot.adapters.telegram.api import DELIVERY_ERRORS, REVOKED, Api, Conflict, WrongToken
from bot.adapters.telegram.inbox import Handling, Inbox
from bot.adapters.telegram.updates import UPDATE_KINDS
from bot.adapters.telegram.webhook import unsubscribe
from bot.base.errors import SetupError
from bot.chat.platform import RateLimited
from bot.store.claims import WorkClaim, give_up, take
from bot.store.client import Unavailable
from bot.store.store import STORE_ERRORS, Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

LONG_POLL = 10
"""A poll lasts few seconds, since a dead connection counts as online until it is overdue."""
FIRST_PAUSE = 0.5
LONGEST_PAUSE = 10.0
SLOW_UPDATE_WAIT = 0.25
"""A slow update keeps us from asking for newer ones for this many seconds."""
_REPEAT_WAIT = 0.55
"""We wait this long to repeat an offset: within half a second, the server gives one update."""
OFFSET_EXPIRY = 24 * 3600.0
"""An offset this old is dropped, since update ids start again at random after a quiet week."""
_DRAIN_TIMEOUT = 10.0
_EMPTY_POLL_PAUSE = 0.02
"""This keeps us from spinning when a server or proxy does not hold a poll open."""
CLAIM_FOR = 3
"""A dead poller keeps the others waiting for this many seconds, by Redis's clock."""
RENEW_EVERY = 1.0
ASK_EVERY = 0.25
_CLAIM_NAME = "telegram"


class _GetUpdates(TelegramMethod[list[dict[str, Any]]]):
    """This leaves updates unparsed, so that one which cannot be read does not block the rest."""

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
                    await asyncio.sleep(_EMPTY_POLL_PAUSE)
                for update in updates:
                    if update["update_id"] not in self._unconfirmed:
                        self._heard_at = time.monotonic()
                        self._unconfirmed[update["update_id"]] = self._inbox.begin(update)
                await self._advance_offset(SLOW_UPDATE_WAIT)
                if self._unconfirmed and self._offset == self._asked_for:
                    await self._advance_offset(_REPEAT_WAIT - SLOW_UPDATE_WAIT)
        finally:
            self.online = False
            await self._stop()

    async def _advance_offset(self, seconds: float) -> None:
        """Wait for the updates in progress, and move the offset up to the first unfinished one."""
        if in_progress := self._in_progress():
            await asyncio.wait(in_progress, timeout=seconds)
        for update_id, task in list(self._unconfirmed.items()):
            if task and (task.cancelled() or not task.done()):
                break
            del self._unconfirmed[update_id]
            self._offset = update_id + 1

    def _in_progress(self) -> list[Handling]:
        return [task for task in self._unconfirmed.values() if task and not task.done()]

    async def _stop(self) -> None:
        await self._advance_offset(_DRAIN_TIMEOUT)
        for task in self._in_progress():
            task.cancel()
        # A repeated offset confirms nothing more, and the server would hold that poll for 3 s.
        if self._offset not in (None, self._asked_for):
            with suppress(*DELIVERY_ERRORS):
                await self._api.call(_GetUpdates(offset=self._offset, timeout=0), time_limit=2)

    async def _fetch(self) -> list[dict[str, Any]]:
        pause = FIRST_PAUSE
        while True:
            if time.monotonic() - self._heard_at > OFFSET_EXPIRY:
                self._offset = None
            # After a fault, a short poll soon shows whether we are back.
            seconds = LONG_POLL if self.online and not self._unconfirmed else 0
            try:
                poll = _GetUpdates(offset=self._offset, timeout=seconds)
                self._asked_for = self._offset
                updates = await self._api.call(poll, time_limit=seconds + 8)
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
        """Stop the newer of two programs that keep polling. A restart may overlap for a moment."""
        now = time.monotonic()
        self._conflicts = [*(at for at in self._conflicts if now - at < 120), now]
        if len(self._conflicts) >= (4 if now - self._started_at < 60 else 7):
            raise SetupError(
                "Another program is polling Telegram with this token:"
                " stop it, or give each its own bot"
            ) from None


class PollerElection:
    """One process on a Redis polls while the others stand by, as Telegram allows only one."""

    def __init__(self, api: Api, store: Store) -> None:
        self._api = api
        self._store = store
        self._name = secrets.token_hex(8)
        self._poller: Poller | None = None
        self._other: WorkClaim | None = None

    @property
    def online(self) -> bool:
        """Say whether the poller is online, be it in this process or in another."""
        source = self._poller or self._other
        return source is not None and source.online

    async def run(self, inbox: Inbox) -> None:
        try:
            while True:
                await self._stand_by()
                await self._poll(inbox)
        finally:
            self._other = None
            with suppress(*STORE_ERRORS):
                async with asyncio.timeout(RENEW_EVERY):
                    await self._store.transact(lambda tx: give_up(tx, _CLAIM_NAME, self._name))

    async def _stand_by(self) -> None:
        told = False
        while True:
            try:
                self._other = await self._store.transact(self._claim)
                if not self._other:
                    break
                if not told:
                    log.info("Another process polls Telegram; this one works and stands by")
                    told = True
            except STORE_ERRORS:
                self._other = None
            await asyncio.sleep(ASK_EVERY)
        if told:
            log.info("This process now polls Telegram")

    async def _poll(self, inbox: Inbox) -> None:
        """Poll until the claim is lost. It is renewed while the last updates are finished."""
        self._poller = Poller(self._api, self._store, inbox)
        polling = asyncio.create_task(self._poller.run())
        renewing = asyncio.create_task(self._renew_claim())
        try:
            await asyncio.wait([polling, renewing], return_when=asyncio.FIRST_COMPLETED)
        finally:
            polling.add_done_callback(lambda _: renewing.cancel())
            polling.cancel()
            await asyncio.gather(polling, renewing, return_exceptions=True)
            self._poller = None
        for task in (polling, renewing):
            if not task.cancelled():
                task.result()

    async def _renew_claim(self) -> None:
        """Renew until another has the claim. Without Redis nobody can, and presses need answers."""
        while True:
            await asyncio.sleep(RENEW_EVERY)
            with suppress(*STORE_ERRORS):
                if await self._store.transact(self._claim):
                    return

    async def _claim(self, tx: Transaction) -> WorkClaim | None:
        ours = WorkClaim(self._name, bool(self._poller) and self.online)
        return await take(tx, _CLAIM_NAME, ours, CLAIM_FOR)
