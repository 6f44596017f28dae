"""Work that only one process may do at a time. Its claim lapses unless it is renewed."""

from dataclasses import dataclass

from bot.store.records import Kind
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Claim:
    holder: str
    online: bool = False
    """The holder's word, for those who stand by."""


CLAIM = Kind("claim", Claim)


async def take(tx: Transaction, name: str, ours: Claim, seconds: int) -> Claim | None:
    """Take or renew a claim, or else give the one that is in the way."""
    standing = await tx.get(CLAIM, name)
    if standing and standing.holder != ours.holder:
        return standing
    tx.put(CLAIM, name, ours, seconds)
    return None


async def give_up(tx: Transaction, name: str, holder: str) -> None:
    standing = await tx.get(CLAIM, name)
    if standing and standing.holder == holder:
        tx.drop(CLAIM, name)
