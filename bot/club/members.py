"""Each player's record in a room, and the leaderboard that the records make."""

import asyncio
from dataclasses import dataclass, field, replace

from bot.adapters.platform import Platform
from bot.club.rooms import Room
from bot.play.intents import Person
from bot.play.table import Table
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction
from core import Seat, Variant
from core.rating import Rating, rate

ROWS = 20
_MOST_LOOKED_UP = 5 * ROWS


@dataclass(frozen=True, slots=True)
class Standing:
    rating: Rating = field(default_factory=Rating)
    wins: int = 0
    losses: int = 0
    points: int = 0


@dataclass(frozen=True, slots=True)
class Member:
    person: Person
    standings: dict[Variant, Standing]
    present: bool = True
    """As last announced in the chat: not every platform answers when asked."""


MEMBER = Kind("member", Member, version=1)


async def count_result(tx: Transaction, table: Table) -> Table:
    """Enter a finished match. It counts once, since it commits with the table's last action."""
    winner, variant = table.match.winner, table.terms.rules.variant
    assert winner is not None
    members = {}
    for seat in (winner, winner.other):
        known = await tx.get(MEMBER, _key(table.room, table.person(seat).id))
        members[seat] = known or Member(table.person(seat), {})
    before = {seat: members[seat].standings.get(variant, Standing()) for seat in Seat}
    ratings = rate(before[winner].rating, before[winner.other].rating, table.match.length)
    for seat, rating in zip(members, ratings, strict=True):
        old, person = before[seat], table.person(seat)
        standing = Standing(
            rating,
            wins=old.wins + (seat is winner),
            losses=old.losses + (seat is not winner),
            points=old.points + table.match.score[seat],
        )
        standings = {**members[seat].standings, variant: standing}
        member = replace(members[seat], person=person, standings=standings)
        tx.put(MEMBER, _key(table.room, person.id), member)
        tx.rank(_ladder(table.room, variant), person.id, rating.value)
        table = table.with_player(seat, rating=(old.rating.value, rating.value))
    return table


async def note_presence(tx: Transaction, room: Room, person: Person, present: bool) -> None:
    member = await tx.get(MEMBER, _key(room.id, person.id))
    if member and (member.present, member.person) != (present, person):
        tx.put(MEMBER, _key(room.id, person.id), replace(member, person=person, present=present))


async def has_players(store: Store, room: Room, variant: Variant) -> bool:
    return bool(await store.ranked(_ladder(room.id, variant), count=1))


async def leaders(store: Store, platform: Platform, room: Room, variant: Variant) -> list[Member]:
    """The best players who are still in the group."""

    async def if_present(person_id: str) -> Member | None:
        member = await store.get(MEMBER, _key(room.id, person_id))
        here = member and await platform.is_member(room.chat, member.person)
        return member if member and (member.present if here is None else here) else None

    found: list[Member] = []
    for start in range(0, _MOST_LOOKED_UP, ROWS):
        ids = await store.ranked(_ladder(room.id, variant), start, ROWS)
        found += filter(None, await asyncio.gather(*map(if_present, ids)))
        if len(found) >= ROWS or len(ids) < ROWS:
            break
    return found[:ROWS]


def _key(room: str, person_id: str) -> str:
    return f"{room}:{person_id}"


def _ladder(room: str, variant: Variant) -> str:
    return f"top:{room}:{variant}"
