"""Compile the trainer's inner loops over positions: the inputs, and the first layer."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import extending
from numpy.typing import NDArray

from bot.engine import features
from bot.engine.evaluator import LOST, Boards
from bot.engine.features import SCALE, describe
from bot.engine.net import Floats

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

Terms = NDArray[np.int8]
"""This has a row for each board: the columns of `Runs`, and whether scoring is `traditional`."""
TRADITIONAL = LOST + 1

_Function = TypeVar("_Function", bound=Callable[..., Any])
_numba: Any = numba
_extending: Any = extending


def compiled(function: _Function) -> _Function:
    return cast(_Function, _numba.njit(fastmath=True, error_model="numpy")(function))


def usual_terms(count: int) -> Terms:
    """Return rows with tournament scoring, and no steps left of a run."""
    return np.zeros((count, TRADITIONAL + 1), np.int8)


def _count_bits(_context: Any, mask: Any) -> Any:
    return mask(mask), lambda _context, builder, _signature, values: builder.ctpop(values[0])


_popcount = _extending.intrinsic(_count_bits)
_extending.overload(features.bits, strict=False)(lambda mask: lambda mask: _popcount(mask))
for _part in (
    features.describe,
    features.describe_game,
    features.defeats,
    features.describe_side,
    features.describe_dice,
    features.describe_rows,
    features.describe_reach,
    features.describe_steps,
    features.describe_timing,
    features.describe_run,
):
    _extending.register_jitable(error_model="numpy", forceinline=True)(_part)


@compiled
def scaled_inputs(boards: Boards, long: bool, terms: Terms, width: int) -> tuple[Floats, Integers]:
    """Return a row of inputs for each board, and the masks of possible results."""
    rows = np.empty((len(boards), width), np.float32)
    possible = np.empty(len(boards), np.int64)
    inputs = np.empty(width, np.int16)
    for row in range(len(boards)):
        mover, other, own = boards[row, 0], boards[row, 1], terms[row]
        possible[row] = describe(mover, other, long, own[TRADITIONAL], own, inputs)
        for index in range(width):
            rows[row, index] = inputs[index] * SCALE[index]
    return rows, possible


@compiled
def first_layer(
    boards: Boards, long: bool, terms: Terms, layer: Floats, hidden: Floats
) -> Integers:
    """Fill `hidden`, and return the masks of possible results.

    The plays of one roll differ in few inputs, so each sum is the previous one, corrected.
    """
    possible, width = np.empty(len(boards), np.int64), len(layer) - 1
    inputs, previous = np.zeros(width, np.int16), np.zeros(width, np.int16)
    changed, changes = np.zeros(width + 4, np.uint32), np.zeros(width + 4, np.float32)
    total = layer[width].copy()
    for row in range(len(boards)):
        mover, other, own = boards[row, 0], boards[row, 1], terms[row]
        possible[row] = describe(mover, other, long, own[TRADITIONAL], own, inputs)
        count = np.uint32(0)
        for index in range(width):
            changed[count] = index
            count += np.uint32(inputs[index] != previous[index])
        for slot in range(count):
            which = changed[slot]
            changes[slot] = (inputs[which] - previous[which]) * SCALE[which]
            previous[which] = inputs[which]
        for slot in range(count, count + 3):
            changes[slot] = 0
        for slot in range(0, count, 4):
            a, b, c, d = changed[slot], changed[slot + 1], changed[slot + 2], changed[slot + 3]
            p, q, r, s = changes[slot], changes[slot + 1], changes[slot + 2], changes[slot + 3]
            for unit in range(len(total)):
                total[unit] += (
                    p * layer[a, unit]
                    + q * layer[b, unit]
                    + r * layer[c, unit]
                    + s * layer[d, unit]
                )
        for unit in range(len(total)):
            hidden[row, unit] = max(total[unit], np.float32(0))
    return possible
