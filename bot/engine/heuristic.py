"""Judge positions by fixed rules: for games with no net, as a last resort, and as a baseline."""

from math import erf, sqrt

import numpy as np

from bot.engine.bearoff import PIPS_A_ROLL, rolls_left
from bot.engine.evaluator import RESULTS, Boards, Chances, Runs
from bot.engine.possible import only_possible
from core import Play, Position, Roll, Rules
from core.games import GAME_SPECS
from core.games.blocking import FENCE
from core.games.spec import GameSpec
from core.position import BAR, HEAD, HOME, OFF, Side, pips, pips_to_home, rearmost

_DEVIATION = 0.55
"""A race of n rolls has a standard deviation of this times the square root of n."""
_EDGE_WEIGHT = 0.7  # fitted, with the next, to the chances that our nets give
_HEAD_TEMPO = 6  # pips: the mover has had one more turn to take a checker off the head


class HeuristicEvaluator:
    """This estimates chances roughly, as a race in which good structure counts as a lead."""

    def __init__(self, spec: GameSpec) -> None:
        self._spec = spec

    def chances(self, boards: Boards, _runs: Runs | None = None, /) -> Chances:
        positions = (Position(*sides) for sides in boards.tolist())
        rows = map(self._estimate, positions, rolls_left(boards[:, 0]), rolls_left(boards[:, 1]))
        chances = np.array(list(rows), np.float32).reshape(-1, RESULTS)
        return only_possible(chances, boards, self._spec)

    def _estimate(self, position: Position, my_rolls: float, their_rolls: float) -> list[float]:
        mine, theirs = position
        lead = -0.5  # in rolls: the opponent rolls first
        if self._spec.in_contact(position):
            structure = _with_hits if self._spec.hits else _without_hits
            edge = structure(self._spec, position) - structure(self._spec, position.swapped())
            if not self._spec.hits and theirs[HEAD]:
                edge -= _HEAD_TEMPO
            lead += _EDGE_WEIGHT * edge / PIPS_A_ROLL

        def chance(margin: float) -> float:
            return 0.5 + 0.5 * erf(margin / _DEVIATION / sqrt(2 * (my_rolls + their_rolls)))

        def by_kind(wins: float, loser: Side, winner_rolls: float) -> list[float]:
            first_off = pips_to_home(loser) / PIPS_A_ROLL + 1
            mars = 0 if loser[OFF] else min(wins, chance(first_off - winner_rolls))
            return [wins - mars, mars, 0, 0]

        wins = chance(their_rolls - my_rolls + lead)
        return by_kind(wins, theirs, my_rolls - lead) + by_kind(1 - wins, mine, their_rolls + lead)


def choose(rules: Rules, position: Position, roll: Roll) -> Play | None:
    """Return the play of the highest merit, or None for a lost turn."""
    plays = rules.plays(position, roll)
    return max(plays, key=lambda play: merit(rules, play.position), default=None)


def merit(rules: Rules, position: Position) -> float:
    """Rate a position for the side that has just moved, on a scale of about a pip."""
    spec, race = GAME_SPECS[rules.variant], _race(position.mine)
    if not spec.in_contact(position):
        return race
    if spec.hits:
        return race + _with_hits(spec, position, start=pips(position.theirs))
    return race + _without_hits(spec, position)


def _race(mine: Side) -> float:
    """Reward bringing checkers home without wasting pips there, and then bearing off."""
    outside = pips_to_home(mine)
    spread = sum(1 for point in range(1, HOME + 1) if mine[point])
    return 8 * mine[OFF] + sum(mine[: HOME + 1]) + 0.3 * spread - 0.5 * outside - 0.5 * pips(mine)


def _without_hits(spec: GameSpec, position: Position) -> float:
    mine, theirs = position
    value = -6.0 * mine[HEAD]
    row = behind = 0
    for their_point in range(HEAD, OFF, -1):
        behind += theirs[their_point]
        point = spec.across(their_point)
        row = row + 1 if mine[point] else 0
        if row:
            # A point is ours to land on, and in a row ahead of their checkers it blocks them.
            value += 3 + min(row, FENCE) * min(behind, 8) * 0.35
            value -= 0.12 * mine[point] * max(point - 12, 0)
    return value


def _with_hits(spec: GameSpec, position: Position, start: int = 0) -> float:
    mine, theirs = position
    last_chaser = spec.across(rearmost(theirs))
    value = float(start)
    row = 0
    for point in range(1, HEAD + 1):
        row = row + 1 if mine[point] > 1 else 0
        if row:
            value += 2 + row + (4 if 3 <= point <= 8 else 0)
        elif mine[point] and point > last_chaser:
            within_six = any(theirs[spec.across(near)] for near in range(max(point - 6, 0), point))
            value -= (BAR - point + 8) * (0.35 if within_six else 0.1)
    return value + 4 * theirs[BAR]
