"""Work out how many rolls a side needs to bear off, from a table of all 54,264 home boards."""

from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine.evaluator import RESULTS, Boards, Chances, Evaluator, Runs
from bot.engine.possible import only_possible
from core.games import blocking
from core.position import BAR, CHECKERS, HOME

Indices = NDArray[np.intp]

_PLAIN_BOARD = blocking.SPEC  # once both sides are home, nothing is hit on either board
_MOST_ROLLS = 32
_LONGEST_RACE = 64  # rolls
# Each further roll to make adds this variance. Shifting by part of a roll brings some of its own.
_ROLL_VARIANCE, _SHIFT_VARIANCE = 0.28, 0.15
PIPS_A_ROLL = 49 / 6
# Checkers outside are counted as coming home to the 5, 4 and 6 in turn. Row n places n of them.
_ARRIVALS = np.array(
    [np.bincount(np.resize([4, 3, 5], count), minlength=HOME) for count in range(CHECKERS + 1)]
)
# Each also wastes these rolls, from the 7 point on. They were fitted to an exact 12-point table.
_WASTE = np.pad([0.038, 0.027, 0.018, 0.012, 0.017, 0.021], (0, BAR - 2 * HOME), "edge")
_CHOOSE = np.array(
    [[comb(total + point, point + 1) for point in range(HOME)] for total in range(CHECKERS + 1)]
)


class BearoffTable(NamedTuple):
    """This has a row for each home board. Column n is the chance of needing exactly n rolls."""

    last_off: NDArray[np.float32]
    first_off: NDArray[np.float32]
    mean_rolls: NDArray[np.float32]


class WithBearoff:
    """This evaluates by the table once both sides are home, and by another evaluator until then."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def chances(self, boards: Boards, _runs: Runs | None = None, /) -> Chances:
        home = both_home(boards)
        chances = np.empty((len(boards), RESULTS), np.float32)
        chances[~home] = self._evaluator.chances(boards[~home])
        if home.any():
            chances[home] = bearoff_chances(boards[home])
        return chances


def home_index(homes: NDArray[np.integer]) -> Indices:
    """Return the table's row for each set of counts on points 1 to 6."""
    rows: Indices = _CHOOSE[homes.cumsum(axis=-1), np.arange(HOME)].sum(axis=-1)
    return rows


def both_home(boards: Boards) -> NDArray[np.bool_]:
    return np.asarray(~boards[:, :, HOME + 1 :].any(axis=(1, 2)))


def bearoff_chances(boards: Boards) -> Chances:
    """Return the chances when both sides are home and each plays for the fewest rolls."""
    last_off, first_off, _ = table(int(boards[0, 0].sum()))
    mover, other = home_index(boards[:, :, 1 : HOME + 1]).T
    # The other player rolls first, so the mover must need strictly fewer rolls.
    my_last, their_last = last_off[mover], last_off[other]
    chances = np.zeros((len(boards), RESULTS), np.float32)
    chances[:, 2] = (my_last[:, :-1] * _at_least(first_off[other])[:, 1:]).sum(axis=1)
    chances[:, 0] = (my_last[:, :-1] * _at_least(their_last)[:, 1:]).sum(axis=1) - chances[:, 2]
    chances[:, 6] = (their_last * _at_least(first_off[mover])).sum(axis=1)
    chances[:, 4] = (their_last * _at_least(my_last)).sum(axis=1) - chances[:, 6]
    np.maximum(chances, 0, out=chances)
    chances /= chances.sum(axis=1, keepdims=True)
    return only_possible(chances, boards, _PLAIN_BOARD)


def rolls_left(sides: Boards) -> NDArray[np.float64]:
    """Estimate the rolls that each side needs with nothing in its way: exactly, once it is home."""
    rows, further = _brought_home(sides)
    return np.asarray(table(CHECKERS).mean_rolls[rows] + further)


def off_within(sides: Boards) -> NDArray[np.float64]:
    """Estimate each side's chance to be off within 0, 1, 2… rolls: exactly, once it is home.

    For a side that is not, the table's chances are shifted and spread by its further rolls.
    """
    rows, further = _brought_home(sides)
    exactly, mean = (
        table(CHECKERS).last_off[rows].astype(np.float64),
        table(CHECKERS).mean_rolls[rows, None],
    )
    variance = ((np.arange(_MOST_ROLLS) - mean) ** 2 * exactly).sum(axis=1, keepdims=True)
    variance += _SHIFT_VARIANCE
    added = np.maximum(_ROLL_VARIANCE * further[:, None] - _SHIFT_VARIANCE, 0)
    from_middle = np.arange(_LONGEST_RACE) + 0.5 - mean - further[:, None]
    at_home = mean - 0.5 + from_middle * np.sqrt(variance / (variance + added))
    part, whole = np.modf(at_home.clip(0, _MOST_ROLLS - 2))
    within = exactly.cumsum(axis=1) / exactly.sum(axis=1, keepdims=True)
    below, above = (np.take_along_axis(within, whole.astype(np.intp) + n, 1) for n in (0, 1))
    return np.asarray(below + part * (above - below))


def _brought_home(sides: Boards) -> tuple[Indices, NDArray[np.float64]]:
    """Return the table's row for each side once it is home, and the rolls that this takes."""
    outside = sides[:, HOME + 1 :]
    arrivals = _ARRIVALS[outside.sum(axis=1)]
    pips = outside @ np.arange(HOME + 1, BAR + 1) - arrivals @ np.arange(1, HOME + 1)
    return home_index(sides[:, 1 : HOME + 1] + arrivals), pips / PIPS_A_ROLL + outside @ _WASTE


@cache
def table(checkers: int) -> BearoffTable:
    dividers = np.array(list(combinations(range(checkers + HOME), HOME)))
    homes = np.diff(dividers, prepend=-1) - 1
    homes = homes[home_index(homes).argsort()]
    steps = np.stack([_steps(homes, die) for die in range(1, 7)])
    pips, left = homes @ np.arange(1, HOME + 1), homes.sum(axis=1)
    last_off, mean_rolls = _solve(steps, pips, done=left == 0)
    first_off, _ = _solve(steps, pips, done=left < checkers)
    return BearoffTable(last_off, first_off, mean_rolls)


def _at_least(rolls: NDArray[np.float32]) -> NDArray[np.float32]:
    return rolls[:, ::-1].cumsum(axis=1)[:, ::-1]


def _steps(homes: Indices, die: int) -> Indices:
    """Return the board after a die from each point, or from the rearmost where it cannot."""
    rows = np.arange(len(homes))
    rear = ((homes > 0) * np.arange(HOME)).argmax(axis=1)
    results = []
    for point in range(HOME):
        start = np.where((homes[:, point] > 0) & (point + 1 >= die), point, rear)
        after = homes.copy()
        after[rows, start] -= homes[rows, start] > 0
        after[rows, start - die] += start >= die
        results.append(home_index(after))
    return np.stack(results, axis=1)


def _solve(
    steps: Indices, pips: Indices, done: NDArray[np.bool_]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Fill the table from the fewest pips up, so that each step leads to a board already solved."""
    rolls = np.zeros((len(pips), _MOST_ROLLS), np.float32)
    rolls[done, 0] = 1
    mean = np.zeros(len(pips), np.float32)
    # reach[n, die, board] is the best board that n steps of the die lead to.
    reach = np.tile(np.arange(len(pips), dtype=np.int32), (4, 6, 1))
    dice = np.arange(6)[:, None, None]

    def best(options: NDArray[np.integer]) -> NDArray[np.integer]:
        return np.take_along_axis(options, mean[options].argmin(-1)[..., None], -1)[..., 0]

    for total in np.unique(pips[~done]):
        boards = np.flatnonzero((pips == total) & ~done)
        after = steps[:, boards]
        for count in (1, 2, 3):
            reach[count][:, boards] = best(reach[count - 1][dice, after])
        ends = rolls[best(reach[3][dice, after])].sum(axis=0)
        for high, low in combinations(range(6), 2):
            orders = np.hstack([reach[1, low][after[high]], reach[1, high][after[low]]])
            ends += 2 * rolls[best(orders)]
        rolls[boards, 1:] = ends[:, :-1] / 36
        mean[boards] = rolls[boards] @ np.arange(_MOST_ROLLS)
    return rolls, mean
