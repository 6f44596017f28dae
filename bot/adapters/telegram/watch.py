"""Telegram allows one poller, so the processes on one Redis keep watch in turn."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress

from bot.adapters.telegram.polling import Poller
from bot.store.claims import WorkClaim, give_up, take
from bot.store.client import Unavailable
from bot.store.records import NewerData
from bot.store.store import Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

CLAIM_FOR = 3
"""Seconds, by Redis's clock, for which a dead poller keeps the others waiting."""
RENEW_EVERY = 1.0
ASK_EVERY = 0.25
_NOT_NOW = (Unavailable, NewerData, TimeoutError)
_ID = "telegram"


class Watch:
    def __init__(self, store: Store, poller: Callable[[], Poller]) -> None:
        self._store = store
        self._new_poller = poller
        self._name = secrets.token_hex(8)
        self._poller: Poller | None = None
        self._other: WorkClaim | None = None

    @property
    def online(self) -> bool:
        """One who stands by goes by the poller's word."""
        source = self._poller or self._other
        return source is not None and source.online

    async def run(self) -> None:
        try:
            while True:
                await self._stand_by()
                await self._poll()
        finally:
            self._other = None
            with suppress(*_NOT_NOW):
                async with asyncio.timeout(RENEW_EVERY):
                    await self._store.transact(self._release)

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
            except _NOT_NOW:
                self._other = None
            await asyncio.sleep(ASK_EVERY)
        if told:
            log.info("This process now polls Telegram")

    async def _poll(self) -> None:
        """Until the claim is lost. It is renewed while the last updates are finished."""
        self._poller = self._new_poller()
        polling = asyncio.create_task(self._poller.run())
        holding = asyncio.create_task(self._hold())
        try:
            await asyncio.wait([polling, holding], return_when=asyncio.FIRST_COMPLETED)
        finally:
            polling.add_done_callback(lambda _: holding.cancel())
            polling.cancel()
            await asyncio.gather(polling, holding, return_exceptions=True)
            self._poller = None
        for task in (polling, holding):
            if not task.cancelled():
                task.result()

    async def _hold(self) -> None:
        """While Redis is away nobody else can claim, and presses still need their answer."""
        while True:
            await asyncio.sleep(RENEW_EVERY)
            with suppress(*_NOT_NOW):
                if await self._store.transact(self._claim):
                    return

    async def _claim(self, tx: Transaction) -> WorkClaim | None:
        return await take(
            tx, _ID, WorkClaim(self._name, bool(self._poller) and self.online), CLAIM_FOR
        )

    async def _release(self, tx: Transaction) -> None:
        await give_up(tx, _ID, self._name)
