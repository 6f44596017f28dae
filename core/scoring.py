"""Define the four results, and what each is worth."""

from enum import StrEnum

from core.games import GAME_SPECS, Variant
from core.house_rules import Scoring
from core.position import FIRST_QUARTER, HOME, OFF, Side, rearmost

_TRADITIONAL_POINTS = (1, 2, 3, 4)


class Win(StrEnum):
    """This names a result for where the loser stands when the game ends."""

    SINGLE = "single"
    MARS = "mars"
    HOME_MARS = "home mars"
    KOKS = "koks"

    @staticmethod
    def against(loser: Side) -> "Win":
        if loser[OFF]:
            return Win.SINGLE
        farthest = rearmost(loser)
        if farthest >= FIRST_QUARTER:
            return Win.KOKS
        return Win.MARS if farthest > HOME else Win.HOME_MARS

    def points(self, variant: Variant, scoring: Scoring) -> int:
        traditional = scoring is Scoring.TRADITIONAL
        points = _TRADITIONAL_POINTS if traditional else GAME_SPECS[variant].tournament_points
        return points[list(Win).index(self)]


def scored_as(win: Win, variant: Variant, scoring: Scoring) -> Win:
    """Return the kind of win that this one counts as: the first that is worth as much."""
    points = win.points(variant, scoring)
    return next(kind for kind in Win if kind.points(variant, scoring) == points)


def possible_wins(loser: Side, can_be_hit: bool) -> tuple[Win, ...]:
    """Return the results that a side may yet lose by."""
    now = Win.against(loser)
    if now is Win.SINGLE:
        return (Win.SINGLE,)
    if now is Win.KOKS or can_be_hit:
        return tuple(Win)
    if now is Win.MARS:
        return (Win.SINGLE, Win.MARS, Win.HOME_MARS)
    return (Win.SINGLE, Win.HOME_MARS)
