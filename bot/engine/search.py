"""Rank the plays of a roll, looking ahead where the choice is close."""

import math
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.engine.batch_moves import plays_of_every_roll
from bot.engine.bearoff import both_home, rolls_left
from bot.engine.evaluator import RESULTS, Boards, Chances, Evaluator, for_opponent, has_won, pack
from core import Play, Position, Roll, Rules, Win
from core.dice import ROLLS
from core.position import OFF

DEEPEST = 2
ODDS = np.array([1 if roll.is_double else 2 for roll in ROLLS], np.float32) / 36

MoveFilter = tuple[int, float]
"""Up to this many plays, within this margin of the best, are searched one roll further."""

_BOARDS_AT_ONCE = 7

# Margins and costs are in points, where a single game is worth 1.
_FILTERS = ((8, 0.12), (3, 0.02))
# In a race each roll still needed costs this much, or a sure winner or loser would stall.
_ROLL_COST = 0.01
_SAFE_FROM_MARS = 2.5  # rolls behind


class Deadline(NamedTuple):
    """This marks the time at which look-ahead stops. By default it never comes."""

    at: float = math.inf
    clock: Callable[[], float] = time.monotonic

    @classmethod
    def after(cls, seconds: float, clock: Callable[[], float] = time.monotonic) -> "Deadline":
        return cls(clock() + seconds, clock)

    @property
    def passed(self) -> bool:
        return self.clock() >= self.at


NO_DEADLINE = Deadline()


class RankRequest(NamedTuple):
    """This holds what an engine needs to rank the plays of a roll. `Search` explains the fields."""

    position: Position
    roll: Roll
    payoff: Chances
    depth: int
    keep: Position | None
    deadline: Deadline


class Ranked(NamedTuple):
    play: Play
    chances: Chances  # the mover's, after the play
    equity: float  # `chances` weighed by the payoff
    depth: int  # rolls of look-ahead; equities compare best at equal depth


class _OutOfTime(Exception):
    pass


def points_payoff(rules: Rules) -> Chances:
    points = np.array([rules.points(win) for win in Win], np.float32)
    return np.concatenate([points, -points])


class Search:
    """This ranks one player's plays. `payoff` is what each of the eight results is worth to them.

    A depth not finished by the `deadline` is dropped.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        rules: Rules,
        payoff: ArrayLike,
        deadline: Deadline = NO_DEADLINE,
    ) -> None:
        self._evaluator, self._rules, self._deadline = evaluator, rules, deadline
        self._payoff: Chances = np.asarray(payoff, np.float32)
        if self._payoff.shape != (RESULTS,):
            raise ValueError(f"a payoff is {RESULTS} numbers, one for each result")

    def rank(
        self, position: Position, roll: Roll, depth: int = DEEPEST, keep: Position | None = None
    ) -> list[Ranked]:
        """Rank every legal play, the best first. A lost turn has none.

        The play that leaves `keep` is searched as deep as the best, so that the two compare.
        """
        plays = self._rules.plays(position, roll)
        if not plays:
            return []
        boards = pack([play.position for play in plays])
        chances = self._evaluator.chances(boards)

        def look_ahead(rivals: list[int], ahead: int) -> dict[int, Chances]:
            rivals = sorted(rivals)
            try:
                found = self._look_ahead(boards[rivals], ahead, self._payoff)
            except _OutOfTime:
                return {}
            return dict(zip(rivals, found, strict=True))

        filters, costs = _FILTERS[:depth], np.zeros(len(plays))
        if not self._rules.in_contact(position):
            rolls = rolls_left(boards[:, 0])
            if _is_plain_race(position):
                # Counting rolls is surer here than a net, whose error can exceed a pip's worth.
                equities, order = chances @ self._payoff, rolls.argsort(kind="stable")
                return [Ranked(plays[i], chances[i], float(equities[i]), 0) for i in order]
            filters, costs = filters[:1], _ROLL_COST * _point_worth(self._payoff) * rolls
        return rank_plays(plays, chances, self._payoff, filters, keep, look_ahead, costs)

    def by_roll(self, position: Position) -> Chances:
        """Return the player's chances after the best play of each of `ROLLS`, without look-ahead.

        `ODDS @ by_roll(position)` is the chances before rolling; a roll's luck is the difference.
        """
        return self._best_replies(pack([position]), self._payoff)[1]

    def _look_ahead(self, boards: Boards, depth: int, payoff: Chances) -> Chances:
        """Average the chances of the side that has just moved over the next `depth` rolls."""
        chances = np.empty((len(boards), RESULTS), np.float32)
        over = has_won(boards)
        if over.any():
            chances[over] = self._evaluator.chances(boards[over])
        going, theirs = np.flatnonzero(~over), -for_opponent(payoff)
        for start in range(0, len(going), _BOARDS_AT_ONCE):
            if self._deadline.passed:
                raise _OutOfTime
            rows = going[start : start + _BOARDS_AT_ONCE]
            best, after = self._best_replies(boards[rows, ::-1], theirs)
            if depth > 1:
                after = self._look_ahead(best, depth - 1, theirs)
            chances[rows] = ODDS @ for_opponent(after).reshape(len(rows), len(ROLLS), RESULTS)
        return chances

    def _best_replies(self, boards: Boards, payoff: Chances) -> tuple[Boards, Chances]:
        """Return the best play of each board's first side with each roll, and its chances."""
        results, starts = plays_of_every_roll(self._rules, boards)
        chances = self._evaluator.chances(results)
        equities = chances @ payoff
        tops = np.maximum.reduceat(equities, starts).repeat(np.diff(starts, append=len(results)))
        at_top = np.flatnonzero(equities == tops)
        best = at_top[at_top.searchsorted(starts)]
        return results[best], chances[best]


def rank_plays(
    plays: list[Play],
    chances: Chances,
    payoff: Chances,
    filters: Sequence[MoveFilter],
    keep: Position | None,
    look_ahead: Callable[[list[int], int], dict[int, Chances]],
    costs: NDArray[np.float64] | float = 0.0,
) -> list[Ranked]:
    """Sort the plays, refining `chances` in place for those that pass each filter or are kept."""
    kept = [index for index, play in enumerate(plays) if play.position == keep]
    depths = np.zeros(len(plays), np.intp)
    # A play that ends the game comes first, even if waiting could win a dearer home mars.
    unfinished = np.array([any(play.position.mine[OFF + 1 :]) for play in plays])
    scores = chances @ payoff - costs
    order = np.lexsort((-scores, unfinished))
    for ahead, (most, margin) in enumerate(filters, 1):
        close = (scores >= scores[order[0]] - margin * _point_worth(payoff)) & (depths == ahead - 1)
        rivals = list(dict.fromkeys([int(order[0]), *kept, *order[close[order]][:most].tolist()]))
        found = look_ahead(rivals, ahead) if len(rivals) > 1 else {}
        if len(found) < 2:
            break
        for index, deeper in found.items():
            chances[index], depths[index] = deeper, ahead
        scores = chances @ payoff - costs
        order = np.lexsort((-scores, -depths, unfinished))
    equities = chances @ payoff
    return [Ranked(plays[i], chances[i], float(equities[i]), int(depths[i])) for i in order]


def _point_worth(payoff: Chances) -> float:
    return float(payoff[0] - payoff[RESULTS // 2]) / 2


def _is_plain_race(position: Position) -> bool:
    """Return whether only speed counts in a race: no mars to save, and no exact table yet."""
    board = pack([position])
    mine, theirs = rolls_left(board[0])
    safe = position.mine[OFF] > 0 or mine - theirs < _SAFE_FROM_MARS
    return bool(safe and not both_home(board)[0])
