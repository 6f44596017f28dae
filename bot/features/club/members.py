"""Keep the people who have a rating in a club, and whether they are still there."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.chat.intents import Person
from bot.features.club.ladders import STANDING, Ladder, Standing
from bot.features.club.periods import current_season
from bot.rooms.rooms import OUTSIDE, Room
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction
from core import Variant


@dataclass(frozen=True, slots=True)
class Member:
    person: Person
    ladders: tuple[Ladder, ...] = ()
    """They have a standing on each of these."""
    present: bool = True
    """This is as last announced or looked up, since not every platform answers when asked."""
    listed: bool = False
    """They have agreed to be on the leaderboard of games outside any group."""

    def is_shown_in(self, club: str) -> bool:
        return self.listed if club == OUTSIDE else self.present


class Leaders(NamedTuple):
    named: list[Person]
    others: int


MEMBER = Kind("member", Member)


async def standing_of(
    tx: Transaction, club: str, person: Person, variant: Variant
) -> Standing | None:
    """Return a player's standing in the current season."""
    return await tx.get(STANDING, (await _ladder(tx, club, variant)).key(person.id))


async def rating_of(tx: Transaction, club: str, person: Person, variant: Variant) -> float:
    return (await standing_of(tx, club, person, variant) or Standing()).rating.value


async def place_of(
    store: Store, tx: Transaction, club: str, person: Person, variant: Variant
) -> int | None:
    """Return a place in this season, from 1. Only those on the leaderboard have one."""
    index = (await _ladder(tx, club, variant)).index()
    standing = await standing_of(tx, club, person, variant)
    if not standing or await store.place(index, person.id) is None:
        return None
    return await place_for(store, index, standing.rating.value)


async def place_for(store: Store, index: str, score: float) -> int:
    """Return a score's place. Scores that are shown as the same whole number share one."""
    return await store.size(index, least=_least_above(round(score))) + 1


async def leaders(store: Store, tx: Transaction, ladder: Ladder, most: int) -> Leaders | None:
    """Return those who share the first place."""
    ids = await store.ranked(ladder.index(), count=most)
    if not ids or not (best := await tx.get(STANDING, ladder.key(ids[0]))):
        return None
    tied = await store.size(ladder.index(), least=_least_above(round(best.rating.value) - 1))
    members = [await tx.get(MEMBER, member_key(ladder.club, each)) for each in ids[:tied]]
    named = [member.person for member in members if member]
    return Leaders(named, tied - len(named)) if named else None


async def record(tx: Transaction, ladder: Ladder, person: Person, standing: Standing) -> None:
    member = await tx.get(MEMBER, key := member_key(ladder.club, person.id)) or Member(person)
    if old := await tx.get(STANDING, ladder.key(person.id)):
        ladder.unrank(tx, person.id, old, present=member.is_shown_in(ladder.club))
    else:
        member = replace(member, ladders=(*member.ladders, ladder))
        tx.rank(_clubs(person.id), ladder.club, tx.now)
    tx.put(MEMBER, key, replace(member, person=person))
    tx.put(STANDING, ladder.key(person.id), standing)
    ladder.rank(tx, person.id, standing, present=member.is_shown_in(ladder.club))


async def note_presence(
    store: Store, tx: Transaction, room: Room, person: Person, present: bool
) -> None:
    member = await tx.get(MEMBER, key := member_key(room.id, person.id))
    if not member or (member.present, member.person) == (present, person):
        return
    tx.put(MEMBER, key, replace(member, person=person, present=present))
    if member.present != present:
        await _move(tx, member, shown=present)


async def set_listed(tx: Transaction, person: Person, listed: bool) -> None:
    """Put a person on the leaderboard of games outside any group, or take them off it."""
    member = await tx.get(MEMBER, key := member_key(OUTSIDE, person.id)) or Member(person)
    if member.listed != listed:
        tx.put(MEMBER, key, replace(member, person=person, listed=listed))
        tx.rank(_clubs(person.id), OUTSIDE, tx.now)
        await _move(tx, member, shown=listed)


async def _move(tx: Transaction, member: Member, *, shown: bool) -> None:
    for ladder, standing in await _standings(tx, member):
        ladder.unrank(tx, member.person.id, standing, present=not shown)
        ladder.rank(tx, member.person.id, standing, present=shown)


async def forget(store: Store, tx: Transaction, person: Person) -> None:
    """Remove a person's name and ratings from every club and season."""
    for club in await store.ranked(_clubs(person.id)):
        if member := await tx.get(MEMBER, member_key(club, person.id)):
            for ladder, standing in await _standings(tx, member):
                ladder.unrank(tx, person.id, standing, present=member.is_shown_in(club))
                tx.drop(STANDING, ladder.key(person.id))
            tx.drop(MEMBER, member_key(club, person.id))
        tx.unrank(_clubs(person.id), club)


def member_key(club: str, person_id: str) -> str:
    return f"{club}:{person_id}"


def _least_above(shown: int) -> float:
    """Return the least score that is shown as a higher whole number. Halves round to even."""
    half = shown + 0.5
    return math.nextafter(half, math.inf) if round(half) == shown else half


async def _standings(tx: Transaction, member: Member) -> list[tuple[Ladder, Standing]]:
    keys = {ladder: ladder.key(member.person.id) for ladder in member.ladders}
    await tx.fetch(*map(STANDING.key, keys.values()))
    standings = [(ladder, await tx.get(STANDING, key)) for ladder, key in keys.items()]
    return [(ladder, standing) for ladder, standing in standings if standing]


async def _ladder(tx: Transaction, club: str, variant: Variant) -> Ladder:
    return Ladder(club, (await current_season(tx, club)).number, variant)


def _clubs(person_id: str) -> str:
    return f"clubs:{person_id}"
