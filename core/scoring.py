"""The four results, and what each is worth."""

from enum import StrEnum

from core.house_rules import Scoring, Variant
from core.position import HOME, OFF, Side, rearmost

_FIRST_QUARTER = 19


class Win(StrEnum):
    """Named for where the loser stands when the game ends."""

    SINGLE = "single"
    MARS = "mars"
    HOME_MARS = "home mars"
    KOKS = "koks"

    @staticmethod
    def against(loser: Side) -> "Win":
        if loser[OFF]:
            return Win.SINGLE
        farthest = rearmost(loser)
        if farthest >= _FIRST_QUARTER:
            return Win.KOKS
        return Win.MARS if farthest > HOME else Win.HOME_MARS

    def points(self, variant: Variant, scoring: Scoring) -> int:
        if scoring is Scoring.TRADITIONAL:
            return {Win.SINGLE: 1, Win.MARS: 2, Win.HOME_MARS: 3, Win.KOKS: 4}[self]
        if self is Win.KOKS and variant is Variant.SHORT:
            return 3
        return 1 if self is Win.SINGLE else 2


def possible_wins(loser: Side, can_be_hit: bool) -> tuple[Win, ...]:
    """The results that a side may yet lose by."""
    now = Win.against(loser)
    if now is Win.SINGLE:
        return (Win.SINGLE,)
    if now is Win.KOKS or can_be_hit:
        return tuple(Win)
    if now is Win.MARS:
        return (Win.SINGLE, Win.MARS, Win.HOME_MARS)
    return (Win.SINGLE, Win.HOME_MARS)
