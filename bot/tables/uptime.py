"""Time that passes only while a platform's presses can reach us. Players' clocks run on it."""

import asyncio
import logging
from dataclasses import dataclass

from bot.chat.platform import Platform
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction

logger = logging.getLogger(__name__)

BEAT = 2.0
_DOWN_AFTER = 2.5 * BEAT


@dataclass(frozen=True, slots=True)
class Uptime:
    beat: float
    """When the platform was last known to be up."""
    lost: float = 0.0
    """Seconds of downtime before that."""

    @property
    def proven(self) -> float:
        """What a deadline is checked against: an outage may have begun since the last beat."""
        return self.beat - self.lost

    def at(self, now: float) -> float:
        """What a deadline is counted from."""
        return self.proven + min(max(now - self.beat, 0), _DOWN_AFTER)


UPTIME = Kind("uptime", Uptime, version=1)


async def uptime_of(tx: Transaction, platform: str) -> Uptime:
    """It counts from 0, so that losing the record sets the clocks back and forfeits nobody."""
    return await tx.get(UPTIME, platform) or Uptime(tx.now, lost=tx.now)


async def beat(tx: Transaction, platform: str) -> None:
    last = await uptime_of(tx, platform)
    gap = tx.now - last.beat
    tx.put(UPTIME, platform, Uptime(tx.now, last.lost + (gap if gap > _DOWN_AFTER else 0)))


async def keep_beating(store: Store, platform: Platform) -> None:
    while True:
        try:
            if platform.online:
                await store.transact(lambda tx: beat(tx, platform.name))
        except Exception as error:
            logger.warning("Clocks stand still: %s", error)
        await asyncio.sleep(BEAT)
