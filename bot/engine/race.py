"""Judge the plays of a race by counting each side's rolls, which is surer than a net.

A net's error can exceed what a pip is worth, so it would misjudge close plays, and stall when the
race is decided.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine.batch_moves import first_best, plays_of_every_roll
from bot.engine.bearoff import both_home, off_within, rolls_left
from bot.engine.evaluator import ODDS, RESULTS, Boards, Chances, has_won
from core import Rules
from core.games import GAME_SPECS
from core.position import BAR, CHECKERS, HOME

Values = NDArray[np.float64]

_WINS = RESULTS // 2
_LOOKED_INTO = 12  # plays
_IN_DOUBT = 0.005
_DECIDED = 0.02  # the most chance that the side behind has
# What a roll costs, in points. While the race is open the chances count, and this breaks ties.
_ROLL_COST, _ROLL_COST_IF_DECIDED = 0.01, 2.0
# To leave a checker on the board, or to fill a gap before coming home, can be just as fast or a
# little faster, but it looks like stalling. So each checker left, and each pip outside home,
# adds this much of a roll.
_STALLING = 0.05
_STILL_TO_DO = np.array([0] + [1 + max(point - HOME, 0) for point in range(1, BAR + 1)])
_SINGLE = np.array([1e-9, 0, 0, 0])


class Count(NamedTuple):
    """This holds what counting rolls says of each play."""

    wins: Values | None  # None where the evaluator knows better
    costs: Values  # in points, for being slow

    def applied(self, chances: Chances) -> Chances:
        """Return the chances with the counted wins, which divide into kinds as they did."""
        if self.wins is None:
            return chances
        kinds = chances.reshape(-1, 2, _WINS) + _SINGLE
        totals = np.stack([self.wins, 1 - self.wins], axis=1) / kinds.sum(axis=2)
        return np.asarray(kinds * totals[..., None], np.float32).reshape(-1, RESULTS)


def only_speed_counts(chances: Chances, payoff: Chances) -> bool:
    """Return whether the mover has no mars to save: a loss costs the same after every play."""
    extra = np.minimum(payoff - payoff[_WINS], 0)
    return any((chances @ (extra != usual)).max() < _IN_DOUBT for usual in extra)


def count(rules: Rules, boards: Boards) -> Count:
    """Count the race after each play of one roll."""
    rolls = rolls_left(boards[:, 0])
    stalling = _STALLING * (boards[:, 0] @ _STILL_TO_DO)
    spec = GAME_SPECS[rules.variant]
    # The count is fitted to fifteen checkers and ordinary doubles. Otherwise it only breaks ties.
    if both_home(boards).all() or spec.runs or spec.checkers != CHECKERS:
        return Count(None, _ROLL_COST * (rolls + stalling))
    # The estimate is rough about checkers outside home, and much better a roll later.
    fastest = rolls.argsort(kind="stable")[:_LOOKED_INTO]
    mine = off_within(boards[:, 0])
    refined, mine[fastest] = _rolls_ahead(rules, boards[fastest], 1)
    rolls += refined[0] - rolls[fastest[0]]
    rolls[fastest] = refined
    _, [theirs] = _rolls_ahead(rules, boards[:1, ::-1], 2)
    # They roll first, so the mover must need strictly fewer rolls.
    wins = (np.diff(mine, prepend=0) @ (1 - theirs)).clip(0, 1)
    is_open = _DECIDED < wins[fastest].max() < 1 - _DECIDED
    return Count(wins, (_ROLL_COST if is_open else _ROLL_COST_IF_DECIDED) * (rolls + stalling))


def _rolls_ahead(rules: Rules, boards: Boards, depth: int) -> tuple[Values, Values]:
    """Return `rolls_left` and `off_within` for the first sides, from `depth` rolls later."""
    if not depth:
        return rolls_left(boards[:, 0]), off_within(boards[:, 0])
    results, starts = plays_of_every_roll(rules, boards)
    best = results[first_best(-rolls_left(results[:, 0]), starts)]
    rolls, within = _rolls_ahead(rules, best, depth - 1)
    odds = ODDS / ODDS.sum(dtype=np.float64)
    within = np.roll(odds @ within.reshape(len(boards), len(ODDS), -1), 1, axis=1)
    within[:, 0] = over = has_won(boards)
    return ~over + rolls.reshape(len(boards), -1) @ odds, within
