"""How well the bot plays. No level touches the dice."""

from enum import StrEnum
from typing import NamedTuple

from core import Variant


class Level(StrEnum):
    """From the weakest to the strongest. Each value is the word that a player types."""

    BEGINNER = "beginner"
    CASUAL = "casual"
    CLUB = "club"
    EXPERT = "expert"
    MASTER = "master"


LEVEL_NAMES = {
    **{level.value: level for level in Level},
    **{str(number): level for number, level in enumerate(Level, 1)},
    "easy": Level.BEGINNER,
    "hard": Level.MASTER,
}


class Skill(NamedTuple):
    depth: int
    """The rolls that it looks ahead."""
    noise: float
    """How far off its opinion of a play typically is, in points."""


_NOISE = {
    Variant.LONG: (0.24, 0.155, 0.085, 0.04),
    Variant.SHORT: (0.32, 0.225, 0.145, 0.075),
}


def skill(level: Level, variant: Variant) -> Skill:
    if level is Level.MASTER:
        return Skill(depth=2, noise=0)
    return Skill(depth=0, noise=_NOISE[variant][list(Level).index(level)])
