"""Find the best play of every roll on many boards at once, without look-ahead."""

from typing import NamedTuple

import numpy as np

from bot.engine.batch_moves import DICE, batch_plays, first_best, plays_of_every_roll
from bot.engine.evaluator import (
    STEPS,
    Boards,
    Chances,
    Evaluator,
    Runs,
    for_opponent,
    has_won,
    pack,
)
from bot.engine.net import Net
from bot.engine.pruning import kept
from bot.engine.runs import Groups, Results, no_runs, rolled
from core import Position, Roll, Rules, Run
from core.games import GAME_SPECS


def best_replies(
    rules: Rules,
    evaluator: Evaluator,
    pruning: Net | None,
    boards: Boards,
    payoff: Chances,
    plain_rolls: int = 0,
) -> tuple[Boards, Chances]:
    """Return the best play of each board's first side with each roll, and its chances.

    After `plain_rolls` rolls a double may run. It is then played out, with any steps passed on.
    """
    if GAME_SPECS[rules.variant].runs:
        player = _RunPlayer(rules, evaluator, pruning, payoff)
        return player.every_roll(boards, plain_rolls)
    results, starts = plays_of_every_roll(rules, boards)
    if pruning:
        rows = kept(results, pruning.outputs(results)[0][:, 0], starts)
        results, starts = results[rows], rows.searchsorted(starts)
    chances = evaluator.chances(results)
    if not np.isfinite(chances).all():
        raise ArithmeticError("the engine's chances are not numbers")
    best = first_best(np.where(has_won(results), np.inf, chances @ payoff), starts)
    return results[best], chances[best]


class _RunPlayer(NamedTuple):
    """This plays a game with runs, a group at a time. The `payoff` is that of the first side."""

    rules: Rules
    evaluator: Evaluator
    pruning: Net | None
    payoff: Chances

    def every_roll(self, boards: Boards, plain_rolls: int) -> tuple[Boards, Chances]:
        dice = np.tile(DICE, (len(boards), 1))
        runs = rolled(no_runs(self.rules, len(dice), plain_rolls), dice)
        return self.finish(*self._best(Groups.of(boards.repeat(len(DICE), axis=0), runs, dice)))

    def finish(self, boards: Boards, runs: Runs, chances: Chances) -> tuple[Boards, Chances]:
        """Play the steps that are left, and update the arrays in place."""
        while len(rows := np.flatnonzero(runs[:, STEPS])):
            groups = Groups.of(boards[rows], runs[rows])
            boards[rows], runs[rows], chances[rows] = self._best(groups)
        return boards, chances

    def _best(self, groups: Groups) -> tuple[Boards, Runs, Chances]:
        plays, starts = batch_plays(self.rules, groups.boards, groups.dice, groups.counts)
        found = groups.results(plays, starts)
        if self.pruning:
            scores = self.pruning.outputs(found.boards, found.runs)[0][:, 0]
            rows = kept(plays, found.signs * scores, starts)
            found, starts = found.take(rows), rows.searchsorted(starts)
        chances = self.evaluator.chances(found.boards, found.runs)
        best = first_best(found.signs * (chances @ self.payoff), starts)
        return found.boards[best], found.runs[best], chances[best]


class GroupOfRun:
    """This judges the plays of one roll in a game with runs, knowing what is left after them.

    Its boards and `payoff` have the side that rolls next second. After inherited steps that is the
    mover, so `for_mover` turns their chances round again.
    """

    def __init__(
        self,
        rules: Rules,
        evaluator: Evaluator,
        payoff: Chances,
        position: Position,
        roll: Roll,
        plain_rolls: int,
    ) -> None:
        self._rules, self._evaluator = rules, evaluator
        self.inherited = isinstance(roll, Run) and roll.inherited
        self.payoff = -for_opponent(payoff) if self.inherited else payoff
        self.plain_rolls = max(plain_rolls - 1, 0)
        runs = no_runs(rules, 1, self.plain_rolls)
        if isinstance(roll, Run):
            runs[:, STEPS] = -roll.steps if self.inherited else roll.steps
        boards = pack([position.swapped() if self.inherited else position])
        self._groups = Groups.of(boards, runs, np.array([[roll.high, roll.low]]))

    def chances(self, plays: Boards) -> Chances:
        """Return the mover's chances after each play."""
        boards, runs, _ = self._results(plays)
        return self.for_mover(self._evaluator.chances(boards, runs))

    def finished(self, plays: Boards, pruning: Net | None) -> Boards:
        """Return the board after each play, once both sides have played all the steps left."""
        boards, runs, _ = self._results(plays.copy())
        player = _RunPlayer(self._rules, self._evaluator, pruning, self.payoff)
        return player.finish(boards, runs, self._evaluator.chances(boards, runs))[0]

    def for_mover(self, chances: Chances) -> Chances:
        return for_opponent(chances) if self.inherited else chances

    def _results(self, plays: Boards) -> Results:
        return self._groups.results(plays, np.zeros(1, np.intp))
