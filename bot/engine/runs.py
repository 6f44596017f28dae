"""Follow running doubles on many boards at once, for look-ahead and for the trainer.

A board's second side is always the next to roll. What is left of a run is played before that: by
the first side, which rolled it, or by the second, which has inherited it.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bot.engine.bearoff import Indices
from bot.engine.evaluator import LOST, PLAIN, STEPS, Boards, Runs, is_over
from core import Rules
from core.dice import GROUP
from core.house_rules import Leftover
from core.position import BAR

_DICE_TO_GO = -(np.arange(BAR + 1) // -np.arange(1, 7)[:, None])
"""This counts, for each die, the steps that take a checker off the board from each point."""


def no_runs(rules: Rules, count: int, plain_rolls: int) -> Runs:
    """Return the rows for boards on which no steps are left to play."""
    return np.tile(np.array([0, plain_rolls, rules.leftover is Leftover.LOST], np.int8), (count, 1))


def rolled(runs: Runs, dice: Indices) -> Runs:
    """Return the rows once each board's first side has rolled its dice."""
    after, (high, low) = runs.copy(), dice.T
    after[:, STEPS] = GROUP * (7 - high) * ((high == low) & (runs[:, PLAIN] == 0))
    after[:, PLAIN] -= runs[:, PLAIN] > 0
    return after


class Results(NamedTuple):
    """This has a row for each play, with the side that rolls next second."""

    boards: Boards
    runs: Runs
    signs: NDArray[np.int8]  # -1 where the second side made the play, and otherwise 1

    def take(self, rows: Indices) -> "Results":
        return Results(self.boards[rows], self.runs[rows], self.signs[rows])


class Groups(NamedTuple):
    """This holds what is played next on each board: a group of a run, or else a whole roll."""

    boards: Boards  # with the side that plays first
    dice: Indices
    counts: Indices  # of steps
    runs: Runs

    @classmethod
    def of(cls, boards: Boards, runs: Runs, dice: Indices | None = None) -> Self:
        """Find the next group of each run. A board with no run plays its row of `dice`."""
        left = np.abs(runs[:, STEPS], dtype=np.intp)
        die = (6 - (left - 1) // GROUP)[:, None].repeat(2, axis=1)
        dice = die if dice is None else np.where(left[:, None], die, dice)
        counts = np.where(dice[:, 0] == dice[:, 1], (left - 1) % GROUP + 1, 2)
        return cls(_swapped(boards, runs[:, STEPS] < 0), dice, counts, runs)

    def part(self, rows: slice | NDArray[np.bool_]) -> "Groups":
        return Groups(self.boards[rows], self.dice[rows], self.counts[rows], self.runs[rows])

    def results(self, plays: Boards, starts: Indices) -> Results:
        """Work out what is left after each play. `starts` gives each board's first play."""
        repeats, runs, steps = np.diff(starts, append=len(plays)), self.runs, self.runs[:, STEPS]
        if not steps.any():
            return Results(plays, runs.repeat(repeats, axis=0), np.ones(len(plays), np.int8))
        # A board's plays all make the same number of steps, so its first one tells.
        moved = self.boards[:, 0] - plays[starts, 0]
        made = (moved * _DICE_TO_GO[self.dice[:, 0] - 1]).sum(axis=1)
        left, signs = np.abs(steps) - made, np.sign(steps)
        passed = -left * (steps > 0) * (1 - runs[:, LOST])
        runs = runs.copy()
        runs[:, STEPS] = np.where(made < self.counts, passed, signs * left)
        runs, inherited = runs.repeat(repeats, axis=0), (steps < 0).repeat(repeats)
        runs[is_over(plays), STEPS] = 0
        return Results(_swapped(plays, inherited), runs, np.where(inherited, -1, 1).astype(np.int8))


def _swapped(boards: Boards, rows: NDArray[np.bool_]) -> Boards:
    boards = boards.copy()
    boards[rows] = boards[rows, ::-1]
    return boards
