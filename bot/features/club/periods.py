"""Define the stretches of time that a leaderboard covers: weeks, months and a group's seasons."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.store.records import Kind
from bot.store.transaction import Transaction


class DateRange(NamedTuple):
    start: int
    end: int


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


def spans(moment: float) -> dict[Period, DateRange]:
    """Return the week, from Monday, and the month in which a moment falls, in UTC."""
    day = datetime.fromtimestamp(moment, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    monday, first = day - timedelta(day.weekday()), day.replace(day=1)
    bounds = {
        Period.WEEK: (monday, monday + timedelta(7)),
        Period.MONTH: (first, (first + timedelta(31)).replace(day=1)),
    }
    return {
        period: DateRange(int(start.timestamp()), int(end.timestamp()))
        for period, (start, end) in bounds.items()
    }


@dataclass(frozen=True, slots=True)
class Season:
    number: int = 1
    began: float | None = None
    """The first season has no beginning."""
    ended: float | None = None


SEASON = Kind("season", Season)


async def current_season(tx: Transaction, club: str) -> Season:
    return await tx.get(SEASON, club) or Season()


async def past_season(tx: Transaction, club: str, number: int) -> Season | None:
    return await tx.get(SEASON, f"{club}:{number}")


def begin_season(tx: Transaction, club: str, old: Season) -> Season:
    """Start the next season. No rating is touched, since their keys hold the season's number."""
    new = Season(old.number + 1, tx.now)
    tx.put(SEASON, f"{club}:{old.number}", Season(old.number, old.began, tx.now))
    tx.put(SEASON, club, new)
    return new
