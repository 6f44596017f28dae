"""Named dice: which roll to take from the stock."""

from collections.abc import Sequence
from statistics import linear_regression

from bot.engine import plain
from bot.engine.simple import left_by
from core import Roll
from core.dice import ROLLS
from core.game import Game
from core.position import CHECKERS, HOME, OFF, pips, rearmost

_WASTED = 8  # pips, in bearing off
_TIE = 1e-3  # of a point, for each unit of the plain evaluator's merit


def name_roll(game: Game, equities: Sequence[float]) -> Roll:
    """`equities` is what each of `ROLLS` would be worth now.

    A big roll that will be named later anyway gains no pips by being named now. So it is charged
    for them, and the roll that suits this position best goes first.
    """
    worth = dict(zip(ROLLS, equities, strict=True))
    if not game.rules.in_contact(game.position) or rearmost(game.position.mine) <= HOME:

        def speed(roll: Roll) -> tuple[bool, float]:
            left = left_by(game, roll)
            return left.mine[OFF] == CHECKERS, worth[roll] + _TIE * plain.merit(game.rules, left)

        return max(game.stock, key=speed)
    a_pip = max(linear_regression([_pips(roll) for roll in ROLLS], equities).slope, 0)
    least = _smallest_needed(game)
    return max(game.stock, key=lambda roll: worth[roll] - a_pip * max(_pips(roll) - least, 0))


def _smallest_needed(game: Game) -> int:
    """The pips of the last roll that the rest of the game will use, taking the biggest first."""
    to_go = pips(game.position.mine) + _WASTED
    for size in sorted(map(_pips, game.stock), reverse=True):
        to_go -= size
        if to_go <= 0:
            break
    return size


def _pips(roll: Roll) -> int:
    return sum(roll.dice)
