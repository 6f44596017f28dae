"""Choose the novice's plays. It has a beginner's bad habits, and never plays plain nonsense.

Noise alone would not do: a net that is all but deaf to its own opinion still beats a newcomer.
"""

from collections.abc import Sequence
from functools import partial
from random import Random
from statistics import fmean

from bot.engine.judge import Rated
from core import Game, Play, Variant
from core.games import GAME_SPECS
from core.position import BAR, HOME, OFF, pips_to_home, rearmost

# Each habit is what the novice wrongly believes something to be worth, in points.
_FEAR_OF_A_HIT = 0.75
# This is for each point by which the checkers that move are further on. Khachapuri has only four
# checkers to leave behind, so it takes a stronger habit to give a newcomer the same chance.
_RUNNING_IN_FRONT = {**dict.fromkeys(Variant, 0.4), Variant.KHACHAPURI: 1.5}
_GOING_DEEP = 1.5  # for each pip that is spent inside home
_DEEP_POINTS = range(1, 4)
_TALLEST_PILE = 5


def choose(game: Game, ranked: Sequence[Rated], noise: float, rng: Random) -> Rated:
    """Choose among a roll's plays, which are ranked from the best down."""
    best, mine = ranked[0], game.position.mine
    bearing_off = rearmost(mine) <= HOME or best.play.position.mine[OFF] > mine[OFF]
    if bearing_off or not game.rules.in_contact(game.position):
        return best
    variant = game.rules.variant
    habit = _timid if GAME_SPECS[variant].hits else partial(_hasty, variant)
    return max(
        _sensible(ranked), key=lambda rated: rng.gauss(rated.equity + habit(rated.play), noise)
    )


def _sensible(ranked: Sequence[Rated]) -> list[Rated]:
    """Keep the best play, and those that neither pile up deep in home nor only shuffle there."""
    best, *others = ranked
    most = max(len(best.play.steps) // 2, min(_steps_in_home(each.play) for each in ranked))
    few = (each for each in others if _steps_in_home(each.play) <= most)
    return [best, *(each for each in few if not _piles_up(each.play))]


def _piles_up(play: Play) -> bool:
    ends = (step.end for step in play.steps if step.end in _DEEP_POINTS)
    return any(play.position.mine[end] > _TALLEST_PILE for end in ends)


def _steps_in_home(play: Play) -> int:
    return sum(OFF < step.end < step.start <= HOME and not step.hit for step in play.steps)


def _timid(play: Play) -> float:
    """Shy away from hitting."""
    return -_FEAR_OF_A_HIT * play.position.theirs[BAR]


def _hasty(variant: Variant, play: Play) -> float:
    """Run the front checkers deep into home, and leave the rest behind."""
    behind = fmean(step.start for step in play.steps)
    # All plays go equally far, so the more pips are left outside, the more were spent inside.
    return _GOING_DEEP * pips_to_home(play.position.mine) - _RUNNING_IN_FRONT[variant] * behind
