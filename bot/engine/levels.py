"""Set how well the bot plays at each level. No level touches the dice."""

from enum import StrEnum
from typing import NamedTuple

from core.games import GAME_SPECS, Variant


class Level(StrEnum):
    """This lists the levels from the weakest up. A player types its value, or its place from 0."""

    NOVICE = "novice"
    BEGINNER = "beginner"
    CASUAL = "casual"
    CLUB = "club"
    EXPERT = "expert"
    MASTER = "master"


LEVEL_NAMES = {
    **{level.value: level for level in Level},
    **{str(number): level for number, level in enumerate(Level)},
    "easy": Level.BEGINNER,
    "hard": Level.MASTER,
}


class Skill(NamedTuple):
    depth: int  # rolls of look-ahead
    noise: float  # the typical error in its opinion of a play, in points
    has_habits: bool = False  # it also makes a novice's mistakes


# Plays differ more where checkers are hit, so the same level takes more noise there.
_NOISE_WITH_HITS = (0.23, 0.32, 0.225, 0.145, 0.075)
_NOISE_WITHOUT_HITS = (0.4, 0.24, 0.155, 0.085, 0.04)
_NOISE = {
    **{
        game: _NOISE_WITH_HITS if spec.hits else _NOISE_WITHOUT_HITS
        for game, spec in GAME_SPECS.items()
    },
    Variant.KHACHAPURI: (0.4, 0.6, 0.32, 0.17, 0.075),  # it has few plays in which to go wrong
}


def skill(level: Level, variant: Variant) -> Skill:
    if level is Level.MASTER:
        return Skill(depth=2, noise=0)
    noise = _NOISE[variant][list(Level).index(level)]
    return Skill(depth=0, noise=noise, has_habits=level is Level.NOVICE)
