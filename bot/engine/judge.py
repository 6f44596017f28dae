"""Work out what plays, rolls and cube actions are worth, in any game, at any score.

An equity is for the player on turn. Winning the present stake is 1, and losing it is -1.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.engine.cube import Stakes, Values, after_play, on_turn
from bot.engine.engines import Engine, engines
from bot.engine.evaluator import (
    ODDS,
    RESULTS,
    Boards,
    Chances,
    for_opponent,
    has_won,
    is_over,
    pack,
)
from bot.engine.match_equity import stakes_of
from bot.engine.pruning import pruning_net
from bot.engine.ranking import Ranked
from bot.engine.replies import best_replies
from bot.engine.search import NO_DEADLINE, Deadline, RankRequest
from bot.engine.situation import Situation
from core import Play, Position, Run
from core.dice import ROLLS
from core.games import GAME_SPECS
from core.position import OFF

_CLOSE_CUBE = 0.15
_DECIMALS = 4  # plays are equal if their equities are, to this many places
# Equal plays are told apart by points, where in contact a checker borne off adds this much.
_OFF_WORTH = 0.1


class Rated(NamedTuple):
    play: Play
    equity: float
    wins: float
    risk: float = 0.0  # the chance of losing more than a single game
    chances: tuple[float, ...] = ()  # of the eight results
    depth: int = 0  # rolls of look-ahead


class CubeEquities(NamedTuple):
    """This holds the equities of rolling, of a double that is taken, and of one that is passed."""

    no_double: float
    take: float
    drop: float
    wins: float
    chances: tuple[float, ...] = ()  # of the eight results, for the player on turn
    depth: int = 0  # rolls of look-ahead

    @property
    def is_close(self) -> bool:
        """Return whether a deeper look might change the choice to double, or the answer."""
        doubling = min(self.take, self.drop) - self.no_double
        return min(abs(doubling), abs(self.take - self.drop)) < _CLOSE_CUBE


def plays(
    situation: Situation,
    depth: int,
    keep: Position | None = None,
    deadline: Deadline = NO_DEADLINE,
    engine: Engine | None = None,
) -> list[Rated]:
    """Rate every play of the game's roll, the best first. A lost turn has none.

    Each equity follows from that play's chances and the cube, and the order from the equities.
    The play that leaves `keep` is judged as deeply as the best.
    """
    game, analysis = situation.game, _Analysis(situation, engine)
    assert game.roll, "the dice have not been rolled"
    payoff = analysis.stakes.search_payoff
    request = RankRequest(game.position, game.roll, payoff, depth, keep, deadline, game.plain_rolls)
    ranked = analysis.engine.rank(request)
    if not ranked:
        return []
    chances = np.array([entry.chances for entry in ranked])
    equities = analysis.stakes.normalised(analysis.after_plays(ranked, deadline))
    if not np.isfinite(equities).all():
        raise ArithmeticError("the engine's chances are not numbers")
    equities = equities.round(_DECIMALS) + 0.0  # adding turns -0.0 into 0.0
    off = np.array([entry.play.position.mine[OFF] for entry in ranked])
    points = chances @ analysis.stakes._replace(worth=float, cube=1, jacoby=False).payoff
    merits = points.round(_DECIMALS) + _OFF_WORTH * off * analysis.contact
    order = np.lexsort((-merits, -equities))
    risks = chances[:, RESULTS // 2 + 1 :].sum(axis=1).tolist()
    rated = [
        Rated(entry.play, float(equity), _wins(row), risk, _rounded(row), entry.depth)
        for entry, equity, row, risk in zip(ranked, equities, chances, risks, strict=True)
    ]
    return [rated[index] for index in order]


def cube(
    situation: Situation, depth: int, deadline: Deadline = NO_DEADLINE, engine: Engine | None = None
) -> CubeEquities:
    """Rate the cube before the roll: two rolls ahead at depth 2 if there is time, or else one.

    A player who may not turn the cube has the same equity with a double as without.
    """
    analysis = _Analysis(situation, engine)
    boards, chances = analysis.best_plays(pack([situation.game.position]), analysis.stakes)
    found = analysis.cube_equities([chances])
    if depth < 2:
        return found
    answers = []
    for part in np.array_split(np.arange(len(ROLLS)), 3):
        if deadline.passed:
            return found
        answers.append(analysis.best_plays(boards[part, ::-1], analysis.stakes.swapped(), 1)[1])
    leaves = np.concatenate(answers).reshape(len(ROLLS), len(ROLLS), RESULTS)
    over = is_over(boards)
    leaves[over] = for_opponent(chances[over])[:, None]
    return analysis.cube_equities([chances, leaves])


def rolls(situation: Situation, engine: Engine | None = None) -> list[tuple[float, float]]:
    """Return the equity and the winning chance after the best play of each of `ROLLS`."""
    analysis = _Analysis(situation, engine)
    _, chances = analysis.best_plays(pack([situation.game.position]), analysis.stakes)
    stakes = analysis.stakes
    equities = stakes.normalised(after_play(stakes, chances, analysis.contact))
    return [(float(equity), _wins(row)) for equity, row in zip(equities, chances, strict=True)]


class _Analysis:
    """This evaluates a situation for the player on turn."""

    def __init__(self, situation: Situation, engine: Engine | None) -> None:
        game = situation.game
        self._game, self._rules = game, game.rules
        self.engine = engine or engines(game.rules)[0]
        self.stakes = stakes_of(situation, game.turn)
        self.contact = game.rules.in_contact(game.position)

    def after_plays(self, ranked: Sequence[Ranked], deadline: Deadline) -> Values:
        """Return the worth of each play, with the cube followed through the reply if it matters.

        The engine's look-ahead gives only the average chances. What the cube is worth also depends
        on how they are spread over the opponent's rolls, as both sides may double on the way.
        """
        chances = np.array([entry.chances for entry in ranked])
        boards = pack([entry.play.position for entry in ranked])
        depths = np.array([entry.depth for entry in ranked])
        no_reply = has_won(boards).any() or isinstance(self._game.roll, Run)
        if self.stakes.is_dead or not depths.any() or no_reply or deadline.passed:
            return after_play(self.stakes, chances, self.contact)
        # The rest borrow the leading play's spread, as all do in a race, to keep the counted order.
        deepest = np.flatnonzero(depths == depths.max())[: None if self.contact else 1]
        theirs, average = self.stakes.swapped(), for_opponent(chances)
        replies = self.best_plays(boards[deepest, ::-1], theirs, 1)[1].reshape(
            -1, len(ROLLS), RESULTS
        )
        own = np.zeros(len(ranked), np.intp)
        own[deepest] = np.arange(len(deepest))
        spreads = replies - (ODDS @ replies)[:, None]
        leaves = np.maximum(average[:, None] + spreads[own], 0)
        leaves /= leaves.sum(axis=-1, keepdims=True)
        cut_off = average - ODDS @ leaves  # by keeping each chance between 0 and 1
        return -on_turn(theirs, lambda s: self._rolling(s, leaves) + cut_off @ s.payoff)

    def best_plays(self, boards: Boards, stakes: Stakes, later: int = 0) -> tuple[Boards, Chances]:
        """Return what each board's first side leaves with each roll, and its chances then.

        The boards come `later` rolls after the situation, which decides whether their doubles run.
        """
        rules, plain_rolls = self._rules, max(self._game.plain_rolls - later, 0)
        # Only a run has too many plays to evaluate them all.
        runs = GAME_SPECS[rules.variant].runs
        pruning = pruning_net(rules.variant, rules.scoring) if runs else None
        return best_replies(rules, self.engine, pruning, boards, stakes.search_payoff, plain_rolls)

    def cube_equities(self, levels: Sequence[Chances]) -> CubeEquities:
        """Rate the cube. `levels` has the chances after each roll, then any after each reply."""

        def rolling(stakes: Stakes) -> float:
            if len(levels) == 1:
                return float(self._rolling(stakes, levels[0]))
            theirs = on_turn(stakes.swapped(), lambda s: self._rolling(s, levels[1]))
            return float(-theirs @ ODDS)

        chances = levels[0] if len(levels) == 1 else for_opponent(np.dot(ODDS, levels[1]))
        doubled = self.stakes.doubled() if self.stakes.mine else self.stakes
        values = np.array([rolling(self.stakes), rolling(doubled)])
        no_double, take = self.stakes.normalised(values).tolist()
        before = np.dot(ODDS, chances)
        return CubeEquities(no_double, take, 1.0, _wins(before), _rounded(before), len(levels))

    def _rolling(self, stakes: Stakes, by_roll: Chances) -> Values:
        """Return the worth of rolling without a double, from the chances after each roll."""
        return after_play(stakes, by_roll, self.contact) @ ODDS


def _wins(chances: Chances) -> float:
    return min(float(chances[: RESULTS // 2].sum()), 1.0)


def _rounded(chances: Chances) -> tuple[float, ...]:
    return tuple(round(chance, _DECIMALS) for chance in chances.tolist())
