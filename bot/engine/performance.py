"""Measure how well a player did: by GNU Backgammon's error rate, and by eXtreme Gammon's PR.

PR follows BackgammonDB's manual and bgsage's description of it. It has not been compared with what
eXtreme Gammon itself reports.
"""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from bot.base.language import _, mark

ERROR, BLUNDER = 0.02, 0.08
"""A decision that loses this much of the stake is an error, or a blunder."""

_FEWEST_FOR_A_LEVEL = 10
_LEVELS = {
    0.0: mark("world champion"),
    2.5: mark("world class"),
    5.0: mark("expert"),
    7.5: mark("advanced"),
    12.5: mark("intermediate"),
    17.5: mark("casual"),
    22.5: mark("beginner"),
    30.0: mark("novice"),
}


class Performance(NamedTuple):
    error_rate: float  # thousandths of equity lost for each decision
    decisions: int  # only those that were not forced
    luck: float | None  # what the dice gave, in points; named dice have none


class Tally(NamedTuple):
    """This counts decisions as PR does, which leaves out the obvious ones."""

    lost: float = 0.0
    decisions: int = 0
    errors: int = 0  # blunders are not among them
    blunders: int = 0

    @property
    def pr(self) -> float | None:
        return 500 * self.lost / self.decisions if self.decisions else None

    @property
    def level(self) -> str:
        """Name the level of such play, unless there was too little of it to tell."""
        if self.pr is None or self.decisions < _FEWEST_FOR_A_LEVEL:
            return ""
        starts = list(_LEVELS)
        return _(_LEVELS[starts[bisect_right(starts, round(self.pr, 1)) - 1]])


class Tallies(NamedTuple):
    """This keeps one player's checker play and cube play apart."""

    checkers: Tally = Tally()
    cube: Tally = Tally()

    @property
    def both(self) -> Tally:
        return total(self)


def overall(games: Iterable[Performance]) -> Performance:
    """Combine one player's performance over several games."""
    games = list(games)
    decisions = sum(game.decisions for game in games)
    lost = sum(game.error_rate * game.decisions for game in games) / 1000
    lucks = [game.luck for game in games if game.luck is not None]
    return Performance(error_rate(lost, decisions), decisions, sum(lucks) if lucks else None)


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally._make(map(sum, zip(Tally(), *tallies, strict=True)))


def combined(games: Iterable[Tallies]) -> Tallies:
    """Add up one player's tallies over several games."""
    return Tallies._make(map(total, zip(Tallies(), *games, strict=True)))


def error_rate(lost: float, decisions: int) -> float:
    return 1000 * lost / decisions if decisions else 0.0
