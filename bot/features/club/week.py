"""Work out the best of a group's week from its rated matches."""

from collections import Counter, defaultdict
from typing import NamedTuple

from bot.base.time import DAY
from bot.chat.intents import Person
from bot.features.club.careers import WinLoss
from bot.features.club.members import MEMBER, member_key
from bot.features.club.periods import DateRange, Period, spans
from bot.rooms.rooms import OUTSIDE
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.storage import load
from bot.tables.table import Table
from core import Variant

_KEPT_FOR = 15 * DAY
_MOST_MATCHES = 2000
"""Only so many of a week's latest are read."""
_AT_ONCE = 50


class Champion(NamedTuple):
    person: Person
    score: WinLoss


class Climb(NamedTuple):
    person: Person
    variant: Variant
    gain: float


class Rivalry(NamedTuple):
    one: Person
    other: Person
    score: WinLoss


class Week(NamedTuple):
    span: DateRange
    matches: int
    champion: Champion
    climb: Climb | None
    rivalry: Rivalry | None


def week_of(moment: float) -> DateRange:
    return spans(moment)[Period.WEEK]


def note(tx: Transaction, table: Table) -> None:
    """List a rated match under its week. Its table has all the rest, and `/forget` clears that."""
    if table.room != OUTSIDE:
        tx.rank(matches_in(table.room, week_of(tx.now)), table.id, tx.now, _KEPT_FOR)


def matches_in(club: str, span: DateRange) -> str:
    return f"week:{club}:{span.start}"


async def summed_up(store: Store, club: str, span: DateRange) -> Week | None:
    """Find the week's best among those who are still in the group, if any of them won a match."""
    ids = await store.ranked(matches_in(club, span), count=_MOST_MATCHES)
    beaten, gains = Counter[tuple[str, str]](), defaultdict[tuple[str, Variant], float](float)
    for start in range(0, len(ids), _AT_ONCE):
        for table in await load(store.reader(), ids[start : start + _AT_ONCE]):
            if (seat := table.match.winner) is not None:
                beaten[table.person(seat).id, table.person(seat.other).id] += 1
            for player in table.players:
                before, after = player.rating or (0, 0)
                gains[player.person.id, table.terms.rules.variant] += after - before
    people = await _present(store.reader(), club, {each for pair in beaten for each in pair})
    if not (champion := _champion(beaten, people)):
        return None
    climbs = [
        Climb(people[who], game, gain) for (who, game), gain in gains.items() if who in people
    ]
    climb = max(climbs, key=lambda each: each.gain)
    return Week(
        span, len(ids), champion, climb if round(climb.gain) > 0 else None, _rivalry(beaten, people)
    )


async def _present(reader: Transaction, club: str, ids: set[str]) -> dict[str, Person]:
    await reader.fetch(*(MEMBER.key(member_key(club, each)) for each in ids))
    members = [await reader.get(MEMBER, member_key(club, each)) for each in ids]
    return {member.person.id: member.person for member in members if member and member.present}


def _champion(beaten: Counter[tuple[str, str]], people: dict[str, Person]) -> Champion | None:
    """Choose by the most wins, then the fewest losses, then the latest win."""
    wins, losses = Counter[str](), Counter[str]()
    for (winner, loser), count in beaten.items():
        wins[winner] += count
        losses[loser] += count
    best = max(
        (who for who in wins if who in people),
        key=lambda who: (wins[who], -losses[who]),
        default="",
    )
    return Champion(people[best], WinLoss(wins[best], losses[best])) if best else None


def _rivalry(beaten: Counter[tuple[str, str]], people: dict[str, Person]) -> Rivalry | None:
    """Choose the pair in which the one behind won most, and then the pair that met most."""
    rivalries = [
        Rivalry(people[one], people[other], WinLoss(count, beaten[other, one]))
        for (one, other), count in beaten.items()
        if one in people and other in people and count >= beaten[other, one]
    ]
    best = max(rivalries, key=lambda each: (each.score.losses, each.score.played), default=None)
    return best if best and best.score.played > 1 else None
