"""What to do with the cube: for hints, the coach and reviews."""

from typing import NamedTuple

from bot.base.language import _, mark
from bot.engine import judge
from bot.engine.search import Deadline
from bot.engine.situation import Situation
from core.actions import CubeAction

CUBE_CHOICES = {
    None: mark("no double"),
    CubeAction.DOUBLE: mark("double"),
    CubeAction.TAKE: mark("take"),
    CubeAction.PASS: mark("pass"),
}
_REASONS = {
    None: mark("A winning chance of {wins:.1%} is too little to hand over the cube."),
    CubeAction.DOUBLE: mark("A winning chance of {wins:.1%} is enough to raise the stake now."),
    CubeAction.TAKE: mark(
        "With a winning chance of {wins:.1%}, playing on costs less than giving up."
    ),
    CubeAction.PASS: mark(
        "With a winning chance of {wins:.1%}, giving up costs less than playing on."
    ),
}


class CubeAdvice(NamedTuple):
    best: CubeAction | None
    """None is to roll without doubling."""
    margin: float
    """What the other choice gives up, where winning the stake is 1."""
    wins: float
    """The deciding player's chance of winning the game."""
    too_good: bool = False
    """The opponent would pass a double, but playing on for more than a single is worth more."""

    @property
    def reason(self) -> str:
        if self.too_good:
            return _(
                "It is too good to double: playing on for more than a single game is worth more."
            )
        return _(_REASONS[self.best]).format(wins=self.wins)


def advise(situation: Situation, seconds: float) -> CubeAdvice:
    """For whoever must now decide: to double, or to answer a double."""
    cube = judge.cube(situation, 2, Deadline.after(seconds))
    return on_answering(cube) if situation.game.doubled else on_doubling(cube)


def on_doubling(cube: judge.CubeEquities) -> CubeAdvice:
    gain = min(cube.take, cube.drop) - cube.no_double
    best = CubeAction.DOUBLE if gain > 0 else None
    return CubeAdvice(best, abs(gain), cube.wins, too_good=cube.no_double > cube.drop)


def on_answering(cube: judge.CubeEquities) -> CubeAdvice:
    best = CubeAction.TAKE if cube.take <= cube.drop else CubeAction.PASS
    return CubeAdvice(best, abs(cube.take - cube.drop), 1 - cube.wins)
