"""Sort the plays of a roll so that their order and their chances agree, for any engine."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine import race
from bot.engine.evaluator import RESULTS, Boards, Chances, has_won, pack
from bot.engine.possible import only_possible
from core import Play, Position, Roll, Rules, Run
from core.games import GAME_SPECS

MoveFilter = tuple[int, float]
"""Up to this many plays, within this margin of the best, are searched one roll further.

The margin is in points, where a single game is worth 1.
"""

LookAhead = Callable[[Boards, int], Chances]
"""This gives the chances of boards at a depth: of the first few, or none, if time runs out."""

_DEAREST_FIRST = [3, 2, 1, 0, 4, 5, 6, 7]  # under every scoring


class Ranked(NamedTuple):
    play: Play
    chances: Chances  # the mover's, after the play
    equity: float  # `chances` weighed by the payoff
    depth: int  # rolls of look-ahead


class Ranker(NamedTuple):
    """This ranks plays by an evaluator, and by its look-ahead for those that pass each filter."""

    rules: Rules
    payoff: Chances
    evaluate: Callable[[Boards], Chances]
    look_ahead: LookAhead
    filters: Sequence[MoveFilter]

    def rank(self, position: Position, roll: Roll, keep: Position | None) -> list[Ranked]:
        """Rank every legal play, the best first. The one that leaves `keep` passes every filter."""
        plays = self.rules.plays(position, roll)
        if not plays:
            return []
        boards = pack([play.position for play in plays])
        chances, count = self.evaluate(boards), None
        if not self.rules.in_contact(position) and race.only_speed_counts(chances, self.payoff):
            count = race.count(self.rules, boards)
        kept = [index for index, play in enumerate(plays) if play.position == keep]
        # An evaluator only guesses how far a run will get, so even a lone play is looked into.
        fewest = 1 if isinstance(roll, Run) else 2
        chances, depths = self._refined(boards, chances, count, kept, fewest)
        # A play that ends the game comes first, even if waiting could win a dearer home mars.
        finished = has_won(boards)
        order = np.lexsort((-self._scores(chances, count), ~finished))
        chances = chances[order]
        if count or finished.any():
            chances = self._possible(_capped(chances, in_turn=bool(count)), boards[order])
        equities = (chances @ self.payoff).tolist()
        return [
            Ranked(plays[index], row, equity, int(depths[index]))
            for index, row, equity in zip(order, chances, equities, strict=True)
        ]

    def _refined(
        self,
        boards: Boards,
        chances: Chances,
        count: race.Count | None,
        kept: list[int],
        fewest: int,
    ) -> tuple[Chances, NDArray[np.intp]]:
        """Return every play's chances after looking ahead from the best ones, and its depth."""

        def settled(chances: Chances) -> Chances:
            return self._possible(count.applied(chances) if count else chances, boards)

        chances, depths = settled(chances), np.zeros(len(boards), np.intp)
        # With the wins counted, look-ahead only sharpens their kinds, and one roll does that.
        for ahead, (most, margin) in enumerate(self.filters[: 1 if count else None], 1):
            scores = self._scores(chances, count)
            order = (-scores).argsort(kind="stable")
            close = (scores >= scores.max() - margin) & (depths == ahead - 1)
            rivals = list(dict.fromkeys([order[0], *kept, *order[close[order]][:most]]))
            if (
                len(rivals) < fewest
                or len(found := self.look_ahead(boards[rivals], ahead)) < fewest
            ):
                break
            # Looking ahead changes all of a roll's plays alike, so the rest follow the leader.
            chances = np.maximum(chances + (found[0] - chances[order[0]]), 0)
            chances /= chances.sum(axis=1, keepdims=True)
            chances[rivals[: len(found)]], depths[rivals[: len(found)]] = found, ahead
            chances = settled(chances)
        return chances, depths

    def _scores(self, chances: Chances, count: race.Count | None) -> NDArray[np.float64]:
        """Return each play's equity in points, less the cost of being slow in a race."""
        point = float(self.payoff[0] - self.payoff[RESULTS // 2]) / 2
        return np.asarray(chances @ self.payoff / point - (count.costs if count else 0))

    def _possible(self, chances: Chances, boards: Boards) -> Chances:
        return only_possible(chances, boards, GAME_SPECS[self.rules.variant])


def _capped(chances: Chances, in_turn: bool) -> Chances:
    """Lower each row's chances to those of the first, or `in_turn` to those of every row above.

    What a slower play seems to gain is a net's error, or a home mars that nobody should wait for.
    """
    at_least = chances[:, _DEAREST_FIRST].cumsum(axis=1, dtype=np.float64)
    at_least /= at_least[:, -1:]
    at_least = np.minimum.accumulate(at_least) if in_turn else np.minimum(at_least, at_least[0])
    return np.diff(at_least, prepend=0)[:, np.argsort(_DEAREST_FIRST)].astype(np.float32)
