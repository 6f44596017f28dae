"""Rank the plays of a roll, looking ahead where the choice is close."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bot.engine.evaluator import (
    ODDS,
    RESULTS,
    Boards,
    Chances,
    Evaluator,
    for_opponent,
    is_over,
    pack,
)
from bot.engine.net import Net
from bot.engine.ranking import LookAhead, MoveFilter, Ranked, Ranker
from bot.engine.replies import GroupOfRun, best_replies
from core import Position, Roll, Rules, Win
from core.dice import ROLLS
from core.games import GAME_SPECS

DEEPEST = 2

_BOARDS_AT_ONCE = 21
_FILTERS = ((8, 0.12), (3, 0.02))
_RUN_FILTERS = ((10, 0.15),)  # playing out runs makes a second roll too dear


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
    plain_rolls: int = 0


class _OutOfTime(Exception):
    pass


def points_payoff(rules: Rules) -> Chances:
    points = np.array([rules.points(win) for win in Win], np.float32)
    return np.concatenate([points, -points])


class Search:
    """This ranks one player's plays. `payoff` is what each of the eight results is worth to them.

    A depth not finished by the `deadline` is dropped. A `pruning` net shortens the lists of
    replies that are evaluated on the look-ahead's last roll.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        rules: Rules,
        payoff: ArrayLike,
        deadline: Deadline = NO_DEADLINE,
        pruning: Net | None = None,
    ) -> None:
        self._pruning = pruning
        self._evaluator, self._rules, self._deadline = evaluator, rules, deadline
        self._payoff: Chances = np.asarray(payoff, np.float32)
        if self._payoff.shape != (RESULTS,):
            raise ValueError(f"a payoff is {RESULTS} numbers, one for each result")

    def rank(
        self,
        position: Position,
        roll: Roll,
        depth: int = DEEPEST,
        keep: Position | None = None,
        plain_rolls: int = 0,
    ) -> list[Ranked]:
        """Rank every legal play, the best first. A lost turn has none.

        The play that leaves `keep` is searched as deep as the best, so that the two compare.
        `plain_rolls` is `Game.plain_rolls`. Of a `Run`, the plays of the next group are ranked.
        """
        evaluate: Callable[[Boards], Chances] = self._evaluator.chances
        look_ahead: LookAhead = partial(self._look_ahead, payoff=self._payoff)
        filters: Sequence[MoveFilter] = _FILTERS
        if GAME_SPECS[self._rules.variant].runs:
            filters = _RUN_FILTERS
            group = GroupOfRun(
                self._rules, self._evaluator, self._payoff, position, roll, plain_rolls
            )
            evaluate, look_ahead = group.chances, partial(self._past_the_run, group)
        in_time = partial(_in_time, look_ahead)
        ranker = Ranker(self._rules, self._payoff, evaluate, in_time, filters[:depth])
        return ranker.rank(position, roll, keep)

    def by_roll(self, position: Position) -> Chances:
        """Return the player's chances after the best play of each of `ROLLS`, without look-ahead.

        `ODDS @ by_roll(position)` is the chances before rolling; a roll's luck is the difference.
        """
        return best_replies(self._rules, self._evaluator, None, pack([position]), self._payoff)[1]

    def _past_the_run(self, group: GroupOfRun, plays: Boards, depth: int) -> Chances:
        if self._deadline.passed:
            raise _OutOfTime
        boards = group.finished(plays, self._pruning)
        return group.for_mover(self._look_ahead(boards, depth, group.payoff, group.plain_rolls))

    def _look_ahead(
        self, boards: Boards, depth: int, payoff: Chances, plain_rolls: int = 0
    ) -> Chances:
        """Average the chances of the side that has just moved over the next `depth` rolls."""
        chances = np.empty((len(boards), RESULTS), np.float32)
        over = is_over(boards)
        if over.any():
            chances[over] = self._evaluator.chances(boards[over])
        going, theirs = np.flatnonzero(~over), -for_opponent(payoff)
        for start in range(0, len(going), _BOARDS_AT_ONCE):
            if self._deadline.passed:
                raise _OutOfTime
            rows = going[start : start + _BOARDS_AT_ONCE]
            # A reply that is wrongly dropped costs most on the first roll, where few are saved.
            pruning, replying = self._pruning if depth == 1 else None, boards[rows, ::-1]
            best, after = best_replies(
                self._rules, self._evaluator, pruning, replying, theirs, plain_rolls
            )
            if depth > 1:
                after = self._look_ahead(best, depth - 1, theirs, max(plain_rolls - 1, 0))
            chances[rows] = ODDS @ for_opponent(after).reshape(len(rows), len(ROLLS), RESULTS)
        return chances


def _in_time(look_ahead: LookAhead, boards: Boards, depth: int) -> Chances:
    try:
        return look_ahead(boards, depth)
    except _OutOfTime:
        return np.empty((0, RESULTS), np.float32)
