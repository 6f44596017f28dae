"""Define the event: one stored record for a tournament, from its card to its champion."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from bot.base.time import DAY, MINUTE
from bot.chat.intents import Person, owner_of
from bot.rooms.terms import Terms
from bot.store.records import Kind
from bot.tables.table import Placement

FEWEST = 3
MOST = 64
MOST_IN_A_ROUND_ROBIN = 10
LIVES = (1, 2, 3)
ROUND_ROBIN = 0
"""A round robin has this value for its `lives`."""
STANDS_FOR = DAY
"""An event with no set time lapses if its organiser has not started it by then."""
FURTHEST_START = 30 * DAY
LEAGUE_ROUND = 2 * DAY
"""A slow league opens a round this often, even if the last is unfinished."""


def scheduled_rounds(players: int) -> int:
    """Count the rounds of a round robin, before any play-off."""
    return players - 1 + players % 2


class Phase(StrEnum):
    OPEN = "open"
    CHECK_IN = "check-in"
    RUNNING = "running"
    FINISHED = "finished"
    # The rest are the ways to end with no result.
    CANCELLED = "cancelled"
    TOO_FEW = "too few"
    EXPIRED = "expired"


class Status(StrEnum):
    IN = "in"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Entrant:
    person: Person
    view: Placement
    """This is their private chat. Its `postings` rise with each piece of news for them."""
    confirmed: float
    """They last pressed Join or Check in at this time."""
    status: Status = Status.IN

    @property
    def key(self) -> str:
        """Identify the entrant in a button's data, since places can change before the start."""
        return owner_of(self.person)


@dataclass(frozen=True, slots=True)
class Encounter:
    """This is one match of a round. Players are named by their places among the entrants."""

    players: tuple[int, int]
    table: str = ""
    """This is the id of its pairing, and then of its table."""
    over: bool = False
    winner: int | None = None
    """This stays None if neither player came."""
    score: tuple[int, int] | None = None
    """This stays None in a walkover."""


@dataclass(frozen=True, slots=True)
class Round:
    encounters: tuple[Encounter, ...]
    byes: tuple[int, ...] = ()
    began: float = 0.0

    @property
    def is_over(self) -> bool:
        return all(encounter.over for encounter in self.encounters)


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    card: Placement
    """Its one live message is here, in the group on whose leaderboard its matches count."""
    organiser: Person
    terms: Terms
    lives: int
    created: float
    phase: Phase = Phase.OPEN
    starts: float | None = None
    """With no set time, its organiser starts it."""
    check_in_from: float = 0.0
    """Whoever has confirmed since this time has checked in."""
    check_in_ends: float = 0.0
    """This is in the platform's uptime, so that our downtime shuts nobody out."""
    entrants: tuple[Entrant, ...] = ()
    """From the start on, these are in the order of the draw, and none is taken out."""
    rounds: tuple[Round, ...] = ()
    panel: str = ""
    """This names the organiser's panel that the card shows, or is empty for the usual buttons."""
    ended: float = 0.0

    @property
    def is_live(self) -> bool:
        return self.is_forming or self.phase is Phase.RUNNING

    @property
    def is_forming(self) -> bool:
        return self.phase in (Phase.OPEN, Phase.CHECK_IN)

    @property
    def is_slow(self) -> bool:
        return self.terms.is_slow

    @property
    def most_players(self) -> int:
        return MOST_IN_A_ROUND_ROBIN if self.lives == ROUND_ROBIN else MOST

    @property
    def ready_within(self) -> int:
        return LEAGUE_ROUND if self.is_slow else 3 * MINUTE

    @property
    def scheduled_rounds(self) -> int:
        return scheduled_rounds(len(self.entrants))

    @property
    def next_round_at(self) -> float | None:
        """Return when a running event's next round is due, or None if it waits for results."""
        if not self.undecided:
            return 0
        if self.lives == ROUND_ROBIN and self.is_slow and len(self.rounds) < self.scheduled_rounds:
            return self.rounds[-1].began + LEAGUE_ROUND
        return None

    @property
    def check_in_lasts(self) -> int:
        return DAY if self.is_slow else 15 * MINUTE

    def place_of(self, person: Person) -> int | None:
        entrants = enumerate(self.entrants)
        return next((at for at, each in entrants if each.person.is_the_same(person)), None)

    def place_by_key(self, key: str) -> int | None:
        return next((at for at, each in enumerate(self.entrants) if each.key == key), None)

    def has_checked_in(self, entrant: Entrant) -> bool:
        return self.phase is Phase.CHECK_IN and entrant.confirmed >= self.check_in_from

    def with_entrant(self, player: int, **changes: Any) -> "Event":
        entrants = list(self.entrants)
        entrants[player] = replace(entrants[player], **changes)
        return replace(self, entrants=tuple(entrants))

    def with_encounter(self, new: Encounter) -> "Event":
        """Replace the encounter that has the same table."""

        def within(round_: Round) -> Round:
            encounters = (new if each.table == new.table else each for each in round_.encounters)
            return replace(round_, encounters=tuple(encounters))

        return replace(self, rounds=tuple(map(within, self.rounds)))

    @property
    def present(self) -> list[int]:
        """List the entrants who have neither withdrawn nor been removed."""
        return [at for at, entrant in enumerate(self.entrants) if entrant.status is Status.IN]

    @property
    def undecided(self) -> list[Encounter]:
        return [each for round_ in self.rounds for each in round_.encounters if not each.over]


EVENT = Kind("event", Event, cached=20)
