"""Pair a search with the nearest one that suits it, at a cost that does not grow with the lobby."""

import math
from dataclasses import replace

from bot.base.time import MINUTE
from bot.chat.intents import Person
from bot.features.lobby.searches import SEARCH, Search, Status, key_of, looking_for, save
from bot.rooms.avoiding import kept_apart
from bot.rooms.rooms import OUTSIDE, ROOM
from bot.rooms.terms import MatchClock, Terms
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.clock import uptime_of
from bot.tables.pairing import PAIRING, Pairing, paired
from bot.tables.storage import save_pairing
from bot.tables.table import LOBBY, TABLE, Origin, Player, Table
from bot.ui.context import JobContext
from core import Rules, Variant

READY_WITHIN = 2 * MINUTE
_RANGES = (100, 200, 300, 400)
"""A search accepts ratings this far from its own, a step further each time, and then any."""
_STEP = 15
_LATEST_PAIRINGS = 3
_NEIGHBOURS = (4, 32, 256)
"""So many are read on each side of a rating. More are read only when none of those may be met."""


def terms_for(variant: Variant) -> Terms:
    """Return the one set of terms for a game, so that all who want it are in one pool."""
    return Terms(Rules.preset(variant), match_clock=MatchClock.STANDARD)


async def seek(context: JobContext, key: str) -> float | None:
    """Pair a search or let it expire, or else return when to try again."""

    async def decide(tx: Transaction) -> float | None:
        search = await tx.get(SEARCH, key)
        if not search or search.status is not Status.LOOKING:
            return None
        if tx.now >= search.until:
            save(tx, replace(search, status=Status.EXPIRED, view=search.view.anew()))
            return None
        if not (other := await _nearest(context.store, search)):
            widening = _range(search, tx.now) < math.inf
            return min(search.until, tx.now + (_STEP if widening else MINUTE))
        if await tx.get(SEARCH, key_of(other.person)) != other:
            return tx.now
        _pair(tx, other, search)
        return None

    return await context.store.transact(decide)


async def _nearest(store: Store, search: Search) -> Search | None:
    """Read outside the commit, so that a search races only for the one that it has chosen."""
    reader = store.reader()
    if not await _can_come(store, reader, search):
        return None
    for count in _NEIGHBOURS:
        keys = await store.around(looking_for(search.variant), search.rating, count)
        await reader.fetch(*map(SEARCH.key, keys))
        too_far = False
        for other in [await reader.get(SEARCH, key) for key in keys]:
            if not other or other.person.id == search.person.id or other.variant != search.variant:
                continue
            widest = max(_range(search, reader.now), _range(other, reader.now))
            if abs(other.rating - search.rating) > widest:
                too_far = True
            elif await _can_come(store, reader, other) and not await kept_apart(
                reader, search.person, other.person
            ):
                return other
        if too_far or len(keys) < count:
            break
    return None


def _range(search: Search, now: float) -> float:
    step = int(max(0, now - search.since) // _STEP)
    return _RANGES[step] if step < len(_RANGES) else math.inf


async def _can_come(store: Store, reader: Transaction, search: Search) -> bool:
    """Say whether a pairing would reach its person, so that the other does not wait in vain."""
    room = await reader.get(ROOM, search.view.room)
    if search.status is not Status.LOOKING or not room or room.closed:
        return False
    if reader.now - (await uptime_of(reader, room.chat.platform)).beat >= READY_WITHIN:
        return False
    return not await _is_paired(store, reader, search.person)


async def _is_paired(store: Store, reader: Transaction, person: Person) -> bool:
    """Say whether a tournament wants a person at another board just now."""
    for table_id in await store.ranked(paired(person), count=_LATEST_PAIRINGS):
        await reader.fetch(PAIRING.key(table_id), TABLE.key(table_id))
        pairing, table = await reader.get(PAIRING, table_id), await reader.get(TABLE, table_id)
        busy = table.is_live if table else pairing and not pairing.outcome
        if pairing and busy and not pairing.table.terms.is_slow:
            return True
    return False


def _pair(tx: Transaction, *searches: Search) -> None:
    players = [Player(each.person, replace(each.view, postings=0)) for each in searches]
    table = Table.new(OUTSIDE, terms_for(searches[0].variant), players, tx.now)
    table = replace(table, origin=Origin(LOBBY), strangers=True)
    save_pairing(tx, Pairing(table, READY_WITHIN))
    for search in searches:
        save(tx, replace(search, status=Status.PAIRED, table=table.id))
