"""Keep the strangers whom a person has asked never to meet again."""

from bot.chat.intents import Person, owner_of
from bot.store.records import Kind
from bot.store.transaction import Transaction

MOST_AVOIDED = 200
"""Beyond so many, the earliest is forgiven."""

AVOIDED = Kind("avoided", tuple[str, ...])
"""These are hashes of the others' ids, under a person's own id."""


async def avoid(tx: Transaction, person: Person, other: Person) -> None:
    avoided = await tx.get(AVOIDED, person.id) or ()
    if owner_of(other) not in avoided:
        tx.put(AVOIDED, person.id, (*avoided, owner_of(other))[-MOST_AVOIDED:])


async def kept_apart(tx: Transaction, one: Person, other: Person) -> bool:
    """Say whether either has asked not to meet the other."""
    await tx.fetch(AVOIDED.key(one.id), AVOIDED.key(other.id))
    for person, whom in ((one, other), (other, one)):
        if owner_of(whom) in (await tx.get(AVOIDED, person.id) or ()):
            return True
    return False
