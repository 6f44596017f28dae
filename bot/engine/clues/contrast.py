"""Compare two plays in the ways that apply to every game."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.engine.reasons import Idea, Reason
from core import Position, Roll, Rules
from core.games import GAME_SPECS
from core.games.spec import GameSpec

SHORTEST_ROW = 3


class Clue(NamedTuple):
    weight: float  # roughly what the difference is worth, in equity
    reason: Reason


class Contrast(NamedTuple):
    """These are the positions before a roll and after two plays, each with the mover first."""

    rules: Rules
    before: Position
    better: Position
    other: Position

    @property
    def spec(self) -> GameSpec:
        return GAME_SPECS[self.rules.variant]

    def both(self, count: Callable[[Position], int]) -> tuple[int, int]:
        return count(self.better), count(self.other)

    def holds(self, position: Position, *points: int) -> bool:
        """Return whether these points are closed to the opponent."""
        enough = 2 if self.spec.hits else 1
        return all(position.mine[point] >= enough for point in points)

    def best_point(self, idea: Idea, worth: Mapping[int, float]) -> Iterator[Clue]:
        """Yield the best point that only the better play holds, weighed net of those it lacks."""
        edge = {
            point: value * (self.holds(self.better, point) - self.holds(self.other, point))
            for point, value in worth.items()
        }
        if (weight := sum(edge.values())) > 0:
            point = max(edge, key=edge.__getitem__)
            yield Clue(weight, Reason(idea, (point,), kept=self.holds(self.before, point)))

    def longer_row(
        self, route: Sequence[int], worth: Callable[[list[int]], float]
    ) -> Iterator[Clue]:
        """Yield the better play's longer row on `route`, the points that the opponent must pass."""

        def best(position: Position, rival: Position) -> list[int]:
            runs = groupby(route, lambda point: self.holds(position, point))
            rows = [list(run) for held, run in runs if held]
            return max((row for row in rows if not self.holds(rival, *row)), key=len, default=[])

        row, rival = best(self.better, self.other), best(self.other, self.better)
        if len(row) >= SHORTEST_ROW and len(row) > len(rival):
            ends = row[0], row[-1]
            reason = Reason(Idea.ROW, ends, (len(row),), self.holds(self.before, *row))
            yield Clue(worth(row) - (worth(rival) if rival else 0), reason)


def ways(rolls: Iterable[Roll]) -> int:
    """Count how many of the 36 throws these rolls are."""
    return sum(1 if roll.is_double else 2 for roll in rolls)
