"""Named dice: which roll to take from the stock."""

from collections.abc import Sequence

from bot.engine import plain
from bot.engine.simple import left_by
from core import Roll
from core.dice import ROLLS
from core.game import Game
from core.position import CHECKERS, HOME, OFF, rearmost

_TIE = 1e-3  # of a point, for each unit of the plain evaluator's merit


def name_roll(game: Game, equities: Sequence[float]) -> Roll:
    """The roll worth most now, by `equities`, one for each of `ROLLS`.

    Saving the big rolls for later won no more games in duels against this.
    """
    worth = dict(zip(ROLLS, equities, strict=True))
    if game.rules.in_contact(game.position) and rearmost(game.position.mine) > HOME:
        return max(game.stock, key=worth.__getitem__)

    def speed(roll: Roll) -> tuple[bool, float]:
        left = left_by(game, roll)
        return left.mine[OFF] == CHECKERS, worth[roll] + _TIE * plain.merit(game.rules, left)

    return max(game.stock, key=speed)
