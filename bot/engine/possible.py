"""Work out which of the eight results can still happen, and hold an evaluator's chances to them.

A result is ruled out by where the loser stands, or by counting rolls: a side that nothing can stop
needs no more rolls than with 2-1 every time, and no side needs fewer than with 6-6 every time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine.evaluator import RESULTS, Boards, Chances
from core.games.spec import GameSpec
from core.position import BAR, FIRST_QUARTER, HOME, OFF

Flags = NDArray[np.bool_]
Counts = NDArray[np.float32]
"""This has a row for the side that has just moved and one for the other, and a column a board."""

_POINTS = np.arange(BAR + 1)
_HALFWAY = 12
# The pips from each point to three goals: off the board, home, and out of the first quarter.
_PIPS = np.maximum(_POINTS - np.array([[OFF], [HOME], [FIRST_QUARTER - 1]]), 0)
_MEASURES = np.vstack([_PIPS, np.ceil(_PIPS / 6), np.ceil(_PIPS / 2), _PIPS > 0]).astype(np.float32)
_WAITS = np.array([[0], [1]], np.float32)  # the second side rolls first
# Each result's place on a line, by how far behind its loser is.
_PLACES = np.array([1, 3, 2, 4, -1, -3, -2, -4])
# Of two results that are equally near to another, the milder counts as nearer.
_DISTANCES = np.abs(_PLACES[:, None] - _PLACES) + np.abs(_PLACES) / RESULTS
_DISTANCES += RESULTS * (_PLACES[:, None] * _PLACES < 0)  # the winner changes only if it must


class _Goal(NamedTuple):
    """This measures how far each side is from having all of its checkers past some point."""

    pips: Counts
    sixes: Counts  # the dice needed, if each is a 6
    twos: Counts
    checkers: Counts

    @property
    def fewest_rolls(self) -> Counts:
        return np.ceil(self.sixes / 4)

    @property
    def most_rolls(self) -> Counts:
        return np.ceil(np.maximum(self.pips / 3, self.twos / 2))


def only_possible(chances: Chances, boards: Boards, spec: GameSpec) -> Chances:
    """Move the chance of each result that cannot happen to the nearest one that can, in place."""
    allowed = possible_results(boards, spec)
    rows = np.flatnonzero(((chances > 0) & ~allowed).any(axis=1))
    if len(rows):
        heirs = np.where(allowed[rows, None], _DISTANCES, np.inf).argmin(axis=2)
        moved = np.zeros((len(rows), RESULTS), np.float32)
        np.add.at(moved, (np.arange(len(rows))[:, None], heirs), chances[rows])
        chances[rows] = moved
    return chances


def possible_results(boards: Boards, spec: GameSpec) -> Flags:
    """Return eight flags for each board. One is false only if sound play cannot bring its result.

    While a side can be blocked or hit there is no limit on its rolls, so a result that takes a
    long chain of reasoning to rule out may be left in. Rolls are not counted where doubles run.
    """
    measures = (_MEASURES @ boards.transpose(1, 2, 0).astype(np.float32)).swapaxes(0, 1)
    end, home, quarter = (_Goal(*measures[goal::3]) for goal in range(3))
    spare_pips = end.pips - end.checkers  # these can be played without bearing off
    rear = (BAR - (boards[:, :, ::-1] > 0).argmax(axis=2)).T
    hits, going = spec.hits, np.broadcast_to(rear.all(axis=0), rear.shape)
    hindered = going if spec.runs else _hindered(boards, end, rear, hits)

    # From here on each row is about that side as the loser, and the rolls that it would get.
    fewest = np.maximum(end.fewest_rolls - _WAITS, 0)[::-1]
    most = np.maximum(np.where(hindered, np.inf, end.most_rolls) - _WAITS, 0)[::-1]

    def may_take_longer(rolls: Counts) -> Flags:
        return np.asarray(hindered | (fewest < rolls))

    loses = may_take_longer(end.most_rolls)
    if not hits and not spec.runs:
        # The opponent's last blocker must go by, and then all of their checkers must come off.
        unblocked_rolls = np.ceil((end.checkers[::-1] - 2) / 4)
        loses &= ~hindered | (rear > _HALFWAY) | (unblocked_rolls < end.most_rolls)
    has_off = (boards[:, :, OFF] > 0).T
    single = loses & (has_off | (home.sixes + 1 <= 4 * most))
    more = loses & ~has_off & may_take_longer(spare_pips // 3 + 1)
    sent_back = hindered & hits
    stays_out = (rear > HOME) & may_take_longer((spare_pips - HOME) // 3 + 1)
    mars = more & (sent_back | stays_out) & (quarter.fewest_rolls <= most)
    home_mars = more & (home.fewest_rolls <= most)
    koks = more & (sent_back | (rear >= FIRST_QUARTER) & may_take_longer(quarter.most_rolls))
    return np.array([single, mars, home_mars, koks])[:, ::-1].T.reshape(-1, RESULTS)


def _hindered(boards: Boards, end: _Goal, rear: NDArray[np.intp], hits: bool) -> Flags:
    """Return whether each side may yet be blocked or hit."""
    contact = rear.sum(axis=0) > BAR if hits else rear.max(axis=0) > _HALFWAY
    # Checkers on the last point come off with any die, and in pairs they leave no blot.
    free = (rear == 1) & ((end.checkers % 2 == 0) | (not hits))
    last_two_points = [BAR - 1, BAR - 2] if hits else [_HALFWAY + 1, _HALFWAY + 2]
    closed = (boards[:, 0, last_two_points] > hits) & (rear[1, :, None] > [1, 2])
    free[1] |= (end.most_rolls[1] == 1) & ~closed.any(axis=1)
    return np.asarray(contact & rear.all(axis=0) & ~free)
