"""Play a position out many times, and subtract each roll's luck from the results.

Luck averages zero whatever the evaluator's faults, so subtracting it narrows the error and
leaves the mean alone. Both sides play without look-ahead, and look one roll ahead for the cube.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bot.engine.bearoff import Indices
from bot.engine.cube import Stakes, Values, after_play
from bot.engine.engines import engines
from bot.engine.evaluator import ODDS, RESULTS, THROWS, Boards, Chances, for_opponent, is_over, pack
from bot.engine.match_equity import stakes_of
from bot.engine.pruning import pruning_net
from bot.engine.replies import GroupOfRun, best_replies
from bot.engine.situation import Situation
from core import Position, Rules, Run, Win
from core.position import OFF, rearmost

Replies = Callable[[Boards, Chances, int], tuple[Boards, Chances]]
"""This gives each board's best play of each roll and its chances, by a payoff.

The number is that of the rolls to come in which a double does not run yet.
"""

Progress = Callable[[int], object]
"""This is told of each further number of games played."""

_SIDE_BY_SIDE = 18  # games


class Mean(NamedTuple):
    value: float
    error: float  # a standard error

    @classmethod
    def of(cls, values: Values) -> Self:
        return cls(float(values.mean()), float(values.std(ddof=1) / np.sqrt(len(values))))


class Trials(NamedTuple):
    """This has a row for each game, less its luck, for the player on turn in the situation."""

    chances: Chances  # as if no double were ever passed
    equities: Values  # winning the present stake is 1, and losing it is -1


class _Turn(NamedTuple):
    games: Indices  # those still being played
    chances: Chances  # the mover's after each roll: games × rolls × results
    thrown: Indices
    contact: NDArray[np.bool_]
    last: NDArray[np.bool_]


def engine_replies(rules: Rules) -> Replies:
    pruning = pruning_net(rules.variant, rules.scoring)
    return partial(best_replies, rules, engines(rules)[0], pruning)


class Rollout(NamedTuple):
    """This plays a situation out. With a limit on `turns`, the evaluator judges what is left.

    A game's dice depend only on the seed and its number, so that two plays meet the same dice.
    """

    situation: Situation
    replies: Replies
    games: int
    seed: int = 1
    turns: int | None = None

    def on_roll(self, progress: Progress | None = None) -> Trials:
        """Play on from a roll without a double."""
        chances, [worths] = self._play(self.situation.game.position, [self._stakes], progress)
        return Trials(chances, self._stakes.normalised(worths))

    def cube(self, progress: Progress | None = None) -> tuple[Trials, Trials]:
        """Play on from a roll without a double, and from a double that is taken."""
        stakes, position = self._stakes, self.situation.game.position
        chances, (rolled, taken) = self._play(position, [stakes, stakes.doubled()], progress)
        return Trials(chances, stakes.normalised(rolled)), Trials(chances, stakes.normalised(taken))

    def after_play(self, position: Position, progress: Progress | None = None) -> Trials:
        """Play on from the position that a play leaves, once the engine has finished any run."""
        game, stakes = self.situation.game, self._stakes
        rules, board, rolls_next = game.rules, pack([position]), False
        if isinstance(game.roll, Run):
            engine, payoff = engines(rules)[0], stakes.search_payoff
            group = GroupOfRun(rules, engine, payoff, game.position, game.roll, 0)
            board, rolls_next = group.finished(board, None), group.inherited
        position = Position(*map(tuple, board[0, ::-1].tolist()))
        if rolls_next:
            chances, worths = self._from_turn(position, stakes, progress)
            return Trials(chances, stakes.normalised(worths))
        chances, worths = self._from_turn(position, stakes.swapped(), progress)
        return Trials(for_opponent(chances), stakes.normalised(-worths))

    def _from_turn(
        self, position: Position, stakes: Stakes, progress: Progress | None
    ) -> tuple[Chances, Values]:
        """Play on from the start of the first side's turn. It doubles first if that pays."""
        if is_over(pack([position]))[0]:
            has_lost = rearmost(position.mine) > OFF
            win = Win.against(position.mine if has_lost else position.theirs)
            results = np.zeros((self.games, RESULTS), np.float32)
            results[:, list(Win).index(win) + has_lost * len(Win)] = 1
            return results, results @ stakes.payoff
        options = [stakes, stakes.doubled()] if stakes.can_gain else [stakes]
        chances, (worths, *taken) = self._play(position, options, progress)
        if taken:
            doubled = min(taken[0], np.full(self.games, stakes.cash), key=np.mean)
            worths = max(worths, doubled, key=np.mean)
        return chances, worths

    @property
    def _stakes(self) -> Stakes:
        return stakes_of(self.situation, self.situation.game.turn)

    def _play(
        self, position: Position, options: Sequence[Stakes], progress: Progress | None
    ) -> tuple[Chances, Values]:
        """Return the games' chances for the side that rolls, and their worths at each option."""
        chances, worths = [], []
        for first in range(0, self.games, _SIDE_BY_SIDE):
            numbers = range(first, min(first + _SIDE_BY_SIDE, self.games))
            # At a match score the cube changes what the checkers play for. For points it does not.
            played: dict[bytes, list[_Turn]] = {}
            rows = []
            for stakes in options:
                payoff = stakes._replace(jacoby=False).search_payoff  # the cube will turn
                if payoff.tobytes() not in played:
                    played[payoff.tobytes()] = list(self._turns(position, payoff, numbers))
                rows.append(_worths(played[payoff.tobytes()], stakes))
            chances.append(_chances(next(iter(played.values()))))
            worths.append(rows)
            if progress:
                progress(len(numbers))
        return np.concatenate(chances), np.concatenate(worths, axis=1)

    def _turns(self, position: Position, payoff: Chances, numbers: range) -> Iterator[_Turn]:
        dice = [np.random.default_rng([self.seed, number]) for number in numbers]
        games, boards = np.arange(len(numbers)), pack([position] * len(numbers))
        played, start = 0, self.situation.game
        while len(games):
            # On the first turn every game has the same board.
            plain_rolls = max(start.plain_rolls - bool(start.roll) - played, 0)
            plays, chances = self.replies(boards if played else boards[:1], payoff, plain_rolls)
            rows = np.arange(len(games)) * bool(played)
            thrown = THROWS[[dice[game].integers(len(THROWS)) for game in games]]
            sides = (Position(*map(tuple, board)) for board in boards.tolist())
            contact = np.array([start.rules.in_contact(each) for each in sides])
            after, played = plays[rows * len(ODDS) + thrown], played + 1
            last = is_over(after) | (played == self.turns)
            yield _Turn(games, chances.reshape(-1, len(ODDS), RESULTS)[rows], thrown, contact, last)
            games, boards, payoff = games[~last], after[~last, ::-1], -for_opponent(payoff)


def _chances(turns: Sequence[_Turn]) -> Chances:
    found = np.zeros((len(turns[0].games), RESULTS), np.float32)
    for number, turn in enumerate(turns):
        gain = _less_luck(turn.chances, turn.thrown, turn.last)
        found[turn.games] += for_opponent(gain) if number % 2 else gain
    return found


def _worths(turns: Sequence[_Turn], stakes: Stakes) -> Values:
    """Go through the games with the cube, and return what each was worth less its luck."""
    count = len(turns[0].games)
    found = np.zeros(count)
    # A row for each game: the cube's value, or 0 after a pass, and whether each side may turn it.
    cubes = np.tile([stakes.cube, stakes.mine, stakes.theirs], (count, 1))
    for number, turn in enumerate(turns):
        side, sign = (stakes.swapped(), -1) if number % 2 else (stakes, 1)
        states = np.column_stack([cubes[turn.games], turn.contact])
        for state in np.unique(states[states[:, 0] > 0], axis=0).tolist():
            rows = np.flatnonzero((states == state).all(axis=1))
            games, (cube, mine, theirs, contact) = turn.games[rows], state
            now = side if cube == side.cube else side.doubled()
            now = now._replace(cube=cube, mine=bool(mine), theirs=bool(theirs))
            by_roll = after_play(now, turn.chances[rows], contact)
            passed = np.zeros(len(rows), np.bool_)
            if number and now.can_gain:
                doubled = after_play(now.doubled(), turn.chances[rows], contact)
                doubles = np.minimum(doubled @ ODDS, now.cash) > by_roll @ ODDS
                passed = doubles & (doubled @ ODDS > now.cash)
                by_roll[doubles] = doubled[doubles]
                cubes[games[doubles]] = 2 * cube, False, True
                cubes[games[passed]] = 0
            gain = _less_luck(by_roll[..., None], turn.thrown[rows], turn.last[rows])[:, 0]
            found[games] += sign * np.where(passed, now.cash, gain)
        cubes = cubes[:, [0, 2, 1]]
    return found


def _less_luck(
    by_roll: NDArray[np.floating], thrown: Indices, last: NDArray[np.bool_]
) -> NDArray[Any]:
    """Return a turn's part in the result: minus its luck, and on a last turn what was reached."""
    reached = by_roll[np.arange(len(thrown)), thrown]
    return np.asarray(ODDS @ by_roll - reached * ~last[:, None])
