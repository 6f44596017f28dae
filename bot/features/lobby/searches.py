"""Keep each person's one search for an opponent. As they have only one, none is paired twice."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.base.time import DAY, MINUTE
from bot.chat.intents import Person
from bot.delivery.posted import POSTED
from bot.rooms.avoiding import AVOIDED
from bot.store.job_queue import JobKind
from bot.store.records import Kind, fingerprint
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.pairing import Outcome, Pairing
from bot.tables.storage import PAINT, call_off
from bot.tables.table import LOBBY, Placement
from core import Seat, Variant

SEEK = JobKind("seek")
LASTS = 15 * MINUTE
KEPT_FOR = DAY
"""A search that has ended is kept this long, so that its message can say how it ended."""
MESSAGE = "search-"
"""With the search's key, this names its message."""


class Status(StrEnum):
    LOOKING = "looking"
    PAIRED = "paired"
    STOPPED = "stopped"
    EXPIRED = "expired"
    MISSED = "missed"  # Its person did not press Ready.


@dataclass(frozen=True, slots=True)
class Search:
    person: Person
    view: Placement
    variant: Variant
    rating: float
    since: float
    """The range of ratings that it accepts has been widening since this time."""
    until: float
    status: Status = Status.LOOKING
    table: str = ""
    """This is the id of its pairing, and then of the match."""


SEARCH = Kind("search", Search)


def key_of(person: Person) -> str:
    """Return the key of a person's search. It is a hash, as it goes into the names of jobs."""
    return fingerprint(f"search {person.id}", 16)


def looking_for(variant: Variant) -> str:
    """Name the index of the searches for a game, by rating."""
    return f"lobby:{variant}"


def save(tx: Transaction, search: Search) -> None:
    key, looking = key_of(search.person), search.status is Status.LOOKING
    tx.put(SEARCH, key, search, None if looking else KEPT_FOR)
    tx.schedule(PAINT.of(MESSAGE + key))
    for variant in Variant:
        tx.unrank(looking_for(variant), key)
    if looking:
        tx.rank(looking_for(search.variant), key, search.rating)
        tx.schedule(SEEK.of(key))


async def resume(tx: Transaction, person: Person, table_id: str) -> None:
    """Look again for someone whose pairing came to nothing through no fault of theirs."""
    search = await tx.get(SEARCH, key_of(person))
    if search and search.table == table_id:
        again = replace(search, status=Status.LOOKING, table="", until=tx.now + LASTS)
        save(tx, replace(again, view=search.view.anew()))


async def stop(tx: Transaction, search: Search) -> bool:
    """End a search with any pairing that still waits, and say whether there was either."""
    if pairing := await call_off(tx, search.table):
        seat = pairing.table.seat_of(search.person)
        assert seat is not None
        await resume(tx, pairing.table.person(seat.other), search.table)
    elif search.status is not Status.LOOKING:
        return False
    save(tx, replace(search, status=Status.STOPPED, table=""))
    return True


async def after_a_pairing(tx: Transaction, pairing: Pairing) -> None:
    table = pairing.table
    if table.origin.kind != LOBBY or pairing.outcome is not Outcome.MISSED:
        return
    for seat in Seat:
        if pairing.ready[seat]:
            await resume(tx, table.person(seat), table.id)
        elif search := await tx.get(SEARCH, key_of(table.person(seat))):
            save(tx, replace(search, status=Status.MISSED, table="", view=search.view.anew()))


async def forget(store: Store, tx: Transaction, person: Person) -> None:
    if search := await tx.get(SEARCH, key := key_of(person)):
        await stop(tx, search)
    tx.drop(SEARCH, key)
    tx.drop(POSTED, MESSAGE + key)
    tx.drop(AVOIDED, person.id)
