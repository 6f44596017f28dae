"""A ladder is one game in one season of a club: its players' standings, and their order."""

from dataclasses import dataclass, field

from bot.features.club.periods import DateRange, Period
from bot.rooms.rooms import OUTSIDE
from bot.store.records import Kind
from bot.store.transaction import Transaction
from core import Variant
from core.rating import Rating

SETTLED_AFTER = 10
"""A rating is provisional until this many matches."""


@dataclass(frozen=True, slots=True)
class Form:
    """This is how a week or a month has gone for a player."""

    span: DateRange
    gain: float = 0.0
    wins: int = 0
    losses: int = 0


@dataclass(frozen=True, slots=True)
class Standing:
    rating: Rating = field(default_factory=Rating)
    wins: int = 0
    losses: int = 0
    points: int = 0
    history: tuple[float, ...] = (Rating().value,)
    """These are the latest ratings, ending with this one, rounded as they were shown."""
    form: dict[Period, Form] = field(default_factory=dict)
    """This covers the week and the month of the last match."""

    @property
    def provisional(self) -> bool:
        return self.wins + self.losses < SETTLED_AFTER

    @property
    def figure(self) -> str:
        """Write the rating as it is shown, with a question mark while it is provisional."""
        return f"{self.rating.value:.0f}" + "?" * self.provisional


STANDING = Kind("standing", Standing)


@dataclass(frozen=True, slots=True)
class Ladder:
    club: str
    season: int
    variant: Variant

    def key(self, person_id: str) -> str:
        """Return the key of a player's standing."""
        return f"{self.club}:{self.season}:{self.variant}:{person_id}"

    def index(self, span: DateRange | None = None, *, present: bool = True) -> str:
        """Name a leaderboard's index.

        Those who have left have their own, so places have no gaps.
        """
        during = f":{span.start}-{span.end}" if span else ""
        return f"{'top' if present else 'left'}:{self.club}:{self.season}:{self.variant}{during}"

    def rank(self, tx: Transaction, person_id: str, standing: Standing, *, present: bool) -> None:
        if self.club == OUTSIDE and not present:
            return
        tx.rank(self.index(present=present), person_id, standing.rating.value)
        for form in standing.form.values():
            if form.span.end > tx.now:
                index = self.index(form.span, present=present)
                tx.rank(index, person_id, form.gain, keep_for=int(form.span.end - tx.now) + 1)

    def unrank(self, tx: Transaction, person_id: str, standing: Standing, *, present: bool) -> None:
        for span in (None, *(form.span for form in standing.form.values())):
            tx.unrank(self.index(span, present=present), person_id)
