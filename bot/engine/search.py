"""Ranking the plays of a roll, by looking ahead where the choice is close."""

import math
import time
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bot.engine.bearoff import both_home, rolls_left
from bot.engine.evaluator import RESULTS, Boards, Chances, Evaluator, for_opponent, pack
from bot.engine.replies import replies
from bot.engine.sieve import point_of, sift
from core import Play, Position, Roll, Rules
from core.dice import ROLLS
from core.position import CHECKERS, OFF
from core.scoring import Win

DEEPEST = 2
ODDS = np.array([1 if roll.is_double else 2 for roll in ROLLS], np.float32) / 36

_DICE = np.array([(roll.high, roll.low) for roll in ROLLS])
_BOARDS_AT_ONCE = 7

# Margins and tolls are in points, where a single game is worth 1.
_SIEVES = ((8, 0.12), (3, 0.02))
# In a race each roll still needed costs this much, or a sure winner or loser would dawdle.
_TOLL = 0.01
_SAFE_FROM_MARS = 2.5  # rolls behind


class Ranked(NamedTuple):
    play: Play
    chances: Chances
    """For the mover, after the play."""
    equity: float
    """`chances` weighed by the payoff."""
    depth: int
    """The rolls looked ahead for this play. Equities compare best at equal depth."""


class _OutOfTime(Exception):
    pass


def points_payoff(rules: Rules) -> Chances:
    """What each result is worth in a game played for its points."""
    points = np.array([rules.points(win) for win in Win], np.float32)
    return np.concatenate([points, -points])


class Search:
    """One player's thinking. `payoff` is what each of the eight results is worth to that player.

    `deadline` is by `time.monotonic`. A depth not finished by then is dropped.
    """

    def __init__(
        self, evaluator: Evaluator, rules: Rules, payoff: ArrayLike, deadline: float = math.inf
    ) -> None:
        self._evaluator, self._rules, self._deadline = evaluator, rules, deadline
        self._payoff: Chances = np.asarray(payoff, np.float32)
        if self._payoff.shape != (RESULTS,):
            raise ValueError(f"a payoff is {RESULTS} numbers, one for each result")

    def rank(
        self, position: Position, roll: Roll, depth: int = DEEPEST, keep: Position | None = None
    ) -> list[Ranked]:
        """Every legal play, the best first. A lost turn has none.

        The play that leaves `keep` is searched as deep as the best, so that the two compare.
        """
        plays = self._rules.plays(position, roll)
        if not plays:
            return []
        boards = pack([play.position for play in plays])
        chances = self._evaluator.chances(boards)
        kept = [index for index, play in enumerate(plays) if play.position == keep]

        def foresee(rivals: list[int], ahead: int) -> dict[int, Chances]:
            rivals = sorted(rivals)
            try:
                found = self._foresee(boards[rivals], ahead, self._payoff)
            except _OutOfTime:
                return {}
            return dict(zip(rivals, found, strict=True))

        if self._rules.in_contact(position):
            sieves, tolls = _SIEVES[:depth], np.zeros(len(plays))
            order, depths = sift(boards, chances, self._payoff, sieves, kept, foresee, tolls)
        elif _is_plain_race(position):
            # Counting rolls is surer here than a net, whose error can exceed the worth of a pip.
            order = rolls_left(boards[:, 0]).argsort(kind="stable")
            depths = np.zeros(len(plays), np.intp)
        else:
            sieves = _SIEVES[: min(depth, 1)]
            tolls = _TOLL * point_of(self._payoff) * rolls_left(boards[:, 0])
            order, depths = sift(boards, chances, self._payoff, sieves, kept, foresee, tolls)
        equities = chances @ self._payoff
        return [Ranked(plays[i], chances[i], float(equities[i]), int(depths[i])) for i in order]

    def by_roll(self, position: Position) -> Chances:
        """The player's chances after the best play of each of `ROLLS`, without look-ahead.

        `ODDS @ by_roll(position)` is the chances before rolling; a roll's luck is the difference.
        """
        return self._best_replies(pack([position]), self._payoff)[1]

    def _foresee(self, boards: Boards, depth: int, payoff: Chances) -> Chances:
        """The chances of the side that has just moved, averaged over the next `depth` rolls."""
        chances = np.empty((len(boards), RESULTS), np.float32)
        over = boards[:, 0, OFF] == CHECKERS
        if over.any():
            chances[over] = self._evaluator.chances(boards[over])
        going, theirs = np.flatnonzero(~over), -for_opponent(payoff)
        for start in range(0, len(going), _BOARDS_AT_ONCE):
            if time.monotonic() > self._deadline:
                raise _OutOfTime
            rows = going[start : start + _BOARDS_AT_ONCE]
            best, after = self._best_replies(boards[rows, ::-1], theirs)
            if depth > 1:
                after = self._foresee(best, depth - 1, theirs)
            chances[rows] = ODDS @ for_opponent(after).reshape(len(rows), len(ROLLS), RESULTS)
        return chances

    def _best_replies(self, boards: Boards, payoff: Chances) -> tuple[Boards, Chances]:
        """The best play of each board's first side with each roll, and its chances."""
        dice = np.tile(_DICE, (len(boards), 1))
        results, starts = replies(self._rules, boards.repeat(len(ROLLS), axis=0), dice)
        chances = self._evaluator.chances(results)
        equities = chances @ payoff
        tops = np.maximum.reduceat(equities, starts).repeat(np.diff(starts, append=len(results)))
        at_top = np.flatnonzero(equities == tops)
        best = at_top[at_top.searchsorted(starts)]
        return results[best], chances[best]


def _is_plain_race(position: Position) -> bool:
    """Whether only speed counts, given no contact: no mars to save, and no exact table yet."""
    board = pack([position])
    mine, theirs = rolls_left(board[0])
    safe = position.mine[OFF] > 0 or mine - theirs < _SAFE_FROM_MARS
    return bool(safe and not both_home(board)[0])
