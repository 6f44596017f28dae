"""Keep running totals of what each player has done in a club over all seasons."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import NamedTuple

from bot.chat.intents import Person
from bot.engine.levels import Level
from bot.engine.performance import Performance, Tally, overall, total
from bot.engine.review import Review
from bot.features.club.wins import Way, games_won
from bot.store.records import Kind, fingerprint
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.table import Table
from core import Seat, Variant


class WinLoss(NamedTuple):
    """This counts matches, and a single game is one match."""

    wins: int = 0
    losses: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.losses

    def after(self, won: bool) -> "WinLoss":
        return WinLoss(self.wins + won, self.losses + (not won))


@dataclass(frozen=True, slots=True)
class Record:
    """This is a player's record in one game. The first four fields are against people."""

    score: WinLoss = field(default_factory=WinLoss)
    streak: int = 0
    """This counts wins in a row up to now, or losses if it is below zero."""
    best_streak: int = 0
    ways: dict[Way, int] = field(default_factory=dict)
    against_bot: WinLoss = field(default_factory=WinLoss)
    beaten: Level | None = None
    """This is the strongest level that they have beaten with no help."""
    reviewed: int = 0
    performance: Performance | None = None
    tally: Tally = field(default_factory=Tally)
    """This gives their PR. Games that the first release reviewed are not in it."""
    on_time: int = 0
    """So many of the forfeits among `ways` are known to have been on time."""


@dataclass(frozen=True, slots=True)
class Career:
    person: Person
    latest: Variant
    records: dict[Variant, Record] = field(default_factory=dict)

    def record(self, variant: Variant) -> Record:
        return self.records.get(variant, Record())


class Rival(NamedTuple):
    person: Person
    score: WinLoss
    """The wins and losses are those of the player whose rival this is."""


CAREER = Kind("career", Career)
_DUEL = Kind("duel", dict[Variant, WinLoss])
"""This is one player's score against another. It names neither, so a name is stored once."""
_HANDLE = Kind("handle", str)
_REVIEWED = Kind("reviewed", frozenset[int])
"""This lists the games of a table that are already in its players' error rates."""


def tag(person: Person) -> str:
    """Return a short stand-in for a person in keys and on buttons, however long their id is."""
    return fingerprint(person.id, 20)


def keys_at(table: Table) -> list[str]:
    """List the records that `enter` reads, so that they can be fetched together."""
    tags = [tag(table.person(seat)) for seat in _people(table)]
    duels = (_DUEL.key(f"{table.room}:{one}:{other}") for one, other in permutations(tags, 2))
    return [*(CAREER.key(f"{table.room}:{who}") for who in tags), *duels]


async def enter(tx: Transaction, table: Table) -> None:
    """Count a finished match, rated or not."""
    variant, seats = table.terms.rules.variant, _people(table)
    games = [] if table.bot else list(games_won(table))
    for seat in seats:
        person, won = table.person(seat), seat is table.match.winner
        career = await _renamed(tx, table, person)
        record = career.record(variant)
        if table.bot:
            record = _after_bot(record, table, seat)
        else:
            record = _after(record, won, [way for winner, way in games if winner is seat])
            record = replace(record, on_time=record.on_time + (won and table.timed_out))
        _put(tx, table, replace(career, latest=variant), record)
        if seat.other in seats:
            await _enter_duel(tx, table, tag(person), tag(table.person(seat.other)), won)


async def enter_review(tx: Transaction, table: Table, game: int, review: Review) -> None:
    """Count a reviewed game, unless it has been reviewed before."""
    counted = await tx.get(_REVIEWED, table.id) or frozenset()
    if game in counted:
        return
    tx.put(_REVIEWED, table.id, counted | {game})
    for seat in _people(table):
        player, performance = table.players[seat], review.players[seat]
        if player.hinted or player.took_back or not performance.decisions:
            continue
        # An old table may hold an old name.
        known = await career_of(tx, table.room, tag(player.person))
        career = known or await _renamed(tx, table, player.person)
        record = career.record(table.terms.rules.variant)
        performance = overall(filter(None, (record.performance, performance)))
        record = replace(record, reviewed=record.reviewed + 1, performance=performance)
        if review.tallies:
            record = replace(record, tally=total([record.tally, *review.tallies[seat]]))
        _put(tx, table, career, record)


async def career_of(tx: Transaction, club: str, who: str) -> Career | None:
    return await tx.get(CAREER, f"{club}:{who}")


async def by_handle(tx: Transaction, club: str, handle: str, asker: Person) -> Career | None:
    """Find whoever last finished a match here under this handle, on the asker's platform."""
    who = await tx.get(_HANDLE, _handle_key(club, replace(asker, handle=handle)))
    return await career_of(tx, club, who) if who else None


async def duel(tx: Transaction, club: str, who: str, against: str) -> dict[Variant, WinLoss]:
    return await tx.get(_DUEL, f"{club}:{who}:{against}") or {}


async def rivals(
    store: Store, tx: Transaction, club: str, who: str, variant: Variant, count: int
) -> list[Rival]:
    """List those whom a player has met most often."""
    others = await store.ranked(_rivals(club, who, variant), count=count)
    await tx.fetch(
        *(CAREER.key(f"{club}:{other}") for other in others),
        *(_DUEL.key(f"{club}:{who}:{other}") for other in others),
    )
    found = []
    for other in others:
        career, scores = await career_of(tx, club, other), await duel(tx, club, who, other)
        if career and variant in scores:
            found.append(Rival(career.person, scores[variant]))
    return found


async def forget(store: Store, tx: Transaction, person: Person) -> None:
    """Remove a person from every club. Their opponents' totals stay as they are."""
    who = tag(person)
    for club in await store.ranked(_clubs(who)):
        # Read first: a match that ends meanwhile then makes this commit start again.
        if career := await career_of(tx, club, who):
            await _release_handle(tx, club, career.person)
        tx.drop(CAREER, f"{club}:{who}")
        tx.unrank(_clubs(who), club)
        for variant in Variant:
            for other in await store.ranked(_rivals(club, who, variant)):
                for one, two in ((who, other), (other, who)):
                    tx.drop(_DUEL, f"{club}:{one}:{two}")
                    tx.unrank(_rivals(club, one, variant), two)


def _people(table: Table) -> list[Seat]:
    """List the seats that have neither the bot nor someone who has been forgotten."""
    return [seat for seat in Seat if table.person(seat).id and not table.person(seat).is_bot]


def _after(record: Record, won: bool, ways: list[Way]) -> Record:
    streak = max(record.streak, 0) + 1 if won else min(record.streak, 0) - 1
    return replace(
        record,
        score=record.score.after(won),
        streak=streak,
        best_streak=max(record.best_streak, streak),
        ways=dict(Counter(record.ways) + Counter(ways)),
    )


def _after_bot(record: Record, table: Table, seat: Seat) -> Record:
    assert table.bot
    if table.start:
        return record  # Whoever chooses the position chooses the result.
    player, rules, won = table.players[seat], table.terms.rules, seat is table.match.winner
    helped = player.hinted or player.took_back or table.bot.coach
    beaten = record.beaten
    if won and not helped and rules.setup in rules.setups:
        beaten = max(table.bot.level, beaten or table.bot.level, key=list(Level).index)
    return replace(record, against_bot=record.against_bot.after(won), beaten=beaten)


async def _enter_duel(tx: Transaction, table: Table, who: str, against: str, won: bool) -> None:
    club, variant = table.room, table.terms.rules.variant
    scores = await duel(tx, club, who, against)
    score = scores.get(variant, WinLoss()).after(won)
    tx.put(_DUEL, f"{club}:{who}:{against}", {**scores, variant: score})
    tx.rank(_rivals(club, who, variant), against, score.played)


async def _renamed(tx: Transaction, table: Table, person: Person) -> Career:
    """Return a person's career, old or new, under the name and handle that they have at a table."""
    career = await career_of(tx, table.room, tag(person))
    if not career:
        career = Career(person, table.terms.rules.variant)
        tx.rank(_clubs(tag(person)), table.room, tx.now)
    elif career.person.handle != person.handle:
        await _release_handle(tx, table.room, career.person)
    if person.handle:
        tx.put(_HANDLE, _handle_key(table.room, person), tag(person))
    return replace(career, person=person)


async def _release_handle(tx: Transaction, club: str, person: Person) -> None:
    """Unlink a person's handle from them, unless someone else has taken it since."""
    if person.handle and await tx.get(_HANDLE, key := _handle_key(club, person)) == tag(person):
        tx.drop(_HANDLE, key)


def _put(tx: Transaction, table: Table, career: Career, record: Record) -> None:
    career = replace(career, records={**career.records, table.terms.rules.variant: record})
    tx.put(CAREER, f"{table.room}:{tag(career.person)}", career)


def _handle_key(club: str, person: Person) -> str:
    platform, _colon, _number = person.id.partition(":")
    return f"{club}:{platform}:{person.handle.lower()}"


def _clubs(who: str) -> str:
    return f"careers:{who}"


def _rivals(club: str, who: str, variant: Variant) -> str:
    return f"rivals:{club}:{who}:{variant}"
