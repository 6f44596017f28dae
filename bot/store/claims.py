"""Let one process claim work that only one may do at a time. A claim lapses unless renewed."""

from dataclasses import dataclass

from bot.store.records import Kind
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class WorkClaim:
    holder: str
    online: bool = False
    """The holder is connected to its platform. The processes that stand by read this."""


CLAIM = Kind("claim", WorkClaim)


async def take(tx: Transaction, name: str, ours: WorkClaim, seconds: int) -> WorkClaim | None:
    """Take or renew a claim, or else return the one that is in the way."""
    current = await tx.get(CLAIM, name)
    if current and current.holder != ours.holder:
        return current
    tx.put(CLAIM, name, ours, seconds)
    return None


async def give_up(tx: Transaction, name: str, holder: str) -> None:
    current = await tx.get(CLAIM, name)
    if current and current.holder == holder:
        tx.drop(CLAIM, name)
