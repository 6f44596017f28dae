"""Discord resets the token of a bot that logs in 1,000 times in a day. A crash loop could."""

import asyncio
import logging

from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

LOGINS = Kind("discord-logins", float, version=1)
"""When an application's recent logins will all be paid off, at `COST` seconds each."""
COST = 180
BURST = 20
"""Twenty at once, then one in three minutes: at most 500 in a day."""


async def wait_to_log_in(store: Store, application: str) -> None:
    async def claim(transaction: Transaction) -> float:
        paid_off = max(await transaction.get(LOGINS, application) or 0, transaction.now) + COST
        wait = paid_off - transaction.now - BURST * COST
        if wait <= 0:
            transaction.put(LOGINS, application, paid_off)
        return wait

    while (wait := await store.transact(claim)) > 0:
        log.warning(
            "Nardy keeps logging in to Discord: waiting %.0f s, lest Discord reset the token", wait
        )
        await asyncio.sleep(wait)
