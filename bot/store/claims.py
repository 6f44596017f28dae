"""Work that only one process may do at a time. Its claim lapses unless it is renewed."""

from bot.store.records import Kind
from bot.store.transaction import Transaction

CLAIM = Kind("claim", str, version=1)


async def claim(tx: Transaction, name: str, holder: str, seconds: int) -> bool:
    """Take or renew a claim, unless another holds it."""
    if await tx.get(CLAIM, name) not in (None, holder):
        return False
    tx.put(CLAIM, name, holder, seconds)
    return True


async def give_up(tx: Transaction, name: str, holder: str) -> None:
    if await tx.get(CLAIM, name) == holder:
        tx.drop(CLAIM, name)
