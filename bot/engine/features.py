"""Compute a net's inputs from a position.

The code is branch-free integer arithmetic so that one text serves twice: numpy runs it with a
whole batch in place of each number, and the trainer compiles it for one position at a time.
A mask has bit p set for point p. `long` selects long nardy's board and rules, not backgammon's.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.engine.evaluator import LOST, PLAIN, STEPS, Boards, Runs
from core.position import BAR, FIRST_QUARTER, HEAD, HOME, OFF

Number = Any  # an integer, or an array with one for each position

POINTS = (1 << BAR) - 2
_OUTSIDE = -2 << HOME

# Where each group of a side's inputs starts.
_BLOCKED, _DICE, _ROWS, _TOTALS, _SIDE = 96, 120, 138, 146, 160
BASIC_INPUTS = 2 * _SIDE
# A net may take further inputs, on what each side can reach and how long it can wait.
_STEPS, _TIMING, _OUTLOOK = 22, 34, 40
INPUTS = BASIC_INPUTS + 2 * _OUTLOOK
# Where doubles run, it also takes how far each side's would get, and the steps that are left.
_RUN_TOTALS, _RUNS = 18, 22
RUN_INPUTS = INPUTS + 2 * _RUNS

_SPANS = (
    [1, 1, 1, 4] * 24
    + [4] * 24
    + [4, 3, 6] * 6
    + [1, 6] * 4
    + [8, 1, 2, 120, 100, 8, 8, 12, 6, 4, 4, 6, 4, 1]
)
_OUTLOOK_SPANS = [3] * 22 + [8, 1] * 6 + [32, 32, 16, 32, 32, 16]
_RUN_SPANS = [6, 3, 4] * 6 + [30, 30, 120, 3]
SCALE = 1 / np.array(_SPANS * 2 + _OUTLOOK_SPANS * 2 + _RUN_SPANS * 2, np.float32)
"""This brings each input to about 0 to 1."""


def describe_all(
    boards: Boards, long: bool, traditional: bool, count: int, runs: Runs | None = None
) -> tuple[NDArray[np.int16], Number]:
    """Return `count` inputs, a column for each position, and the masks of possible results."""
    # Both sides go through at once, since a small batch pays for each operation, not for its size.
    sides = np.ascontiguousarray(boards.T, np.int32)
    both = np.empty((count // 2, 2, len(boards)), np.int16)
    rears, closed = describe_side(sides, sides[:, ::-1].copy(), long, both, 0, _SIDE)
    if count > INPUTS:
        state = np.zeros((3, 1), np.int32) if runs is None else runs.T.astype(np.int32)
        steps = np.array([state[STEPS], -state[STEPS]])
        describe_run(sides, closed, rears, steps, both, INPUTS // 2)
        both[-1] = state[[PLAIN, LOST]] * [[1], [3]]
    parts = np.split(both, [_SIDE, INPUTS // 2])
    inputs = np.concatenate([side for part in parts for side in part.swapaxes(0, 1)])
    return inputs, describe_game(sides[OFF], rears, long, traditional, inputs)


def describe(
    mover: Number, other: Number, long: bool, traditional: bool, runs: Number, out: Number
) -> Number:
    """Fill `out` with one position's inputs, and return the mask of its possible results."""
    my_rear, my_closed = describe_side(mover, other, long, out, 0, BASIC_INPUTS)
    their_rear, their_closed = describe_side(
        other, mover, long, out, _SIDE, BASIC_INPUTS + _OUTLOOK
    )
    if len(out) > INPUTS:
        describe_run(mover, my_closed, my_rear, runs[STEPS], out, INPUTS)
        describe_run(other, their_closed, their_rear, -runs[STEPS], out, INPUTS + _RUNS)
        out[INPUTS + _RUNS - 1], out[RUN_INPUTS - 1] = runs[PLAIN], 3 * runs[LOST]
    return describe_game((mover[OFF], other[OFF]), (my_rear, their_rear), long, traditional, out)


def describe_game(off: Number, rears: Number, long: bool, traditional: bool, out: Number) -> Number:
    """Fill in the inputs of neither side, and return a bit for each result still possible."""
    (my_off, their_off), (my_rear, their_rear) = off, rears
    can_hit = (my_rear + their_rear > BAR) & (not long)
    out[_SIDE - 1] = can_hit
    out[BASIC_INPUTS - 1] = traditional
    wins = defeats(their_off, their_rear, can_hit, my_rear == OFF)
    losses = defeats(my_off, my_rear, can_hit, their_rear == OFF)
    return wins | losses << 4


def defeats(off: Number, rear: Number, can_hit: Number, over: Number) -> Number:
    """Return the ways that a side can still lose, as four bits: single, mars, home mars, koks."""
    out, far = rear > HOME, rear >= FIRST_QUARTER
    now = 4 - 2 * out + 6 * far
    later = 5 + 2 * (out | can_hit) + 8 * (far | can_hit)
    return (off == 0) * (later + over * (now - later)) + (off > 0) * (rear > OFF)


def describe_side(
    side: Number, other: Number, long: bool, out: Number, at: int, outlook_at: int
) -> Number:
    """Fill in one side's inputs, and return its rearmost point and the mask of closed ones."""
    closed = blots = held = spare = deep = pips = to_home = outside = far = rear = side[OFF] * 0
    for point in range(1, BAR):
        if long:
            closed = closed | np.minimum(other[(point + 11) % 24 + 1], 1) << point
        else:
            closed = closed | (other[BAR - point] > 1) << point
            blots = blots | (other[BAR - point] == 1) << point
    stuck = cramped = rear
    for point in range(1, BAR):
        count = side[point]
        one, two, three = np.minimum(count, 1), count > 1, count > 2
        unit = at + 4 * (point - 1)
        out[unit], out[unit + 1], out[unit + 2] = one, two, three
        out[unit + 3] = np.maximum(count - 3, 0)
        blocked = one * bits(closed & (63 << point >> 6))
        out[at + _BLOCKED + point - 1] = blocked
        stuck, cramped = stuck + count * (blocked > 4), cramped + count * (blocked > 3)
        held, spare, deep = held | one << point, spare | two << point, deep | three << point
        pips, rear = pips + point * count, np.maximum(rear, one * point)
        if point > HOME:
            outside, to_home = outside + count, to_home + (point - HOME) * count
        if point >= FIRST_QUARTER:
            far = far + count
    bar = side[BAR]
    held, rear = held | (bar > 0) << BAR, np.maximum(rear, (bar > 0) * BAR)
    if long:
        deep = deep & ~(1 << HEAD)  # the head gives one checker a turn
    describe_dice(held, spare, deep, closed, out, at + _DICE)
    describe_rows(held, spare, deep, closed, rear, out, at + _ROWS)
    if len(out) > outlook_at:
        describe_reach(held, spare, closed, out, outlook_at)
        describe_steps(held, spare, deep, closed, out, outlook_at + _STEPS)
        describe_timing(side, closed, out, outlook_at + _TIMING)
    shots = held & 0
    if not long:
        for distance in range(1, 13):
            shots = shots | np.minimum(held >> distance & blots, 1) << distance
    at += _TOTALS
    out[at], out[at + 1], out[at + 2] = side[OFF], side[OFF] > 0, bar
    out[at + 3], out[at + 4] = pips + BAR * bar, to_home + (BAR - HOME) * bar
    out[at + 5], out[at + 6], out[at + 7], out[at + 8] = outside + bar, far + bar, rear, bits(held)
    out[at + 9], out[at + 10] = stuck, cramped
    out[at + 11], out[at + 12] = bits(shots & 127), bits(shots >> 7)
    return rear, closed


def describe_dice(
    held: Number, spare: Number, deep: Number, closed: Number, out: Number, at: int
) -> None:
    """Count for each die the points that can play it, the spare checkers, and a double's steps."""
    for die in range(1, 7):
        once = (POINTS & ~closed) << die
        twice = once & once << die
        thrice = twice & twice << die
        points, spares = bits(held & once), bits(spare & once) + bits(deep & once)
        further = bits(held & twice) + bits(held & thrice) + bits(deep & twice)
        out[at], out[at + 1] = np.minimum(points, 5), np.minimum(spares, 3)
        out[at + 2] = np.minimum(points + spares + further, 8)
        at += 3


def describe_rows(
    held: Number, spare: Number, deep: Number, closed: Number, rear: Number, out: Number, at: int
) -> None:
    """Write, for opposing rows of three to six points, if one blocks us and how many checkers."""
    row = closed & closed >> 1 & (1 << rear) - 1
    for _ in range(4):
        row = row & row >> 1
        behind = -(row & -row)
        out[at] = row > 0
        out[at + 1] = bits(held & behind) + bits(spare & behind) + bits(deep & behind)
        at += 2


def describe_reach(held: Number, spare: Number, closed: Number, out: Number, at: int) -> None:
    """Count for each empty point the dice that bring a spare checker to it."""
    empty = ~(held | closed)
    for point in range(2, HEAD):
        out[at + point - 2] = (empty >> point & 1) * bits(spare >> point & 126)


def describe_steps(
    held: Number, spare: Number, deep: Number, closed: Number, out: Number, at: int
) -> None:
    """Count for each die how often spare checkers can play it, and if it must break a point."""
    for die in range(1, 7):
        once = can = (POINTS & ~closed) << die
        steps = held & 0
        for _ in range(3):
            steps = steps + bits(spare & can & _OUTSIDE) + bits(deep & can & _OUTSIDE)
            can = can & can << die
        out[at] = np.minimum(steps, 12)
        out[at + 1] = (spare & once == 0) & (held & once != 0)
        at += 2


def describe_timing(side: Number, closed: Number, out: Number, at: int) -> None:
    """Estimate how far the checkers can go before they are blocked, and how long they will wait."""
    zero = closed & 0
    # In sixteenths of a die, for each of the six points that a die can reach: 0 if it is closed.
    runs = waits = (zero, zero, zero, zero, zero, zero)
    next_runs = next_waits = run = spare_run = run_sum = wait_sum = longest = zero
    free = ~closed
    for point in range(HOME + 1, BAR):
        # An open die adds one to the run from where it lands, and a blocked die one to the wait.
        dice = zero + bits(free >> point - 6 & 63)
        run = (next_runs + 16 * dice) * 43 >> 8  # 43/256 is a sixth
        wait = (next_waits + 16 * (6 - dice)) // np.maximum(dice, 1)
        one = np.minimum(side[point], 1)
        spare_run, run_sum = spare_run + (side[point] - one) * run, run_sum + one * run
        wait_sum, longest = wait_sum + side[point] * wait, np.maximum(longest, one * wait)
        is_open = free >> point & 1
        next_runs, next_waits = next_runs - runs[5], next_waits - waits[5]
        runs = (is_open * run,) + runs[:5]  # noqa: RUF005 (numba cannot compile a * here)
        waits = (is_open * wait,) + waits[:5]  # noqa: RUF005
        next_runs, next_waits = next_runs + runs[0], next_waits + waits[0]
    head_run = np.maximum(side[HEAD] - 1, 0) * run
    out[at], out[at + 1] = spare_run >> 3, run_sum >> 3
    out[at + 2], out[at + 3] = (spare_run - head_run) >> 3, np.minimum(spare_run >> 2, 32)
    out[at + 4], out[at + 5] = wait_sum >> 5, longest >> 3


def describe_run(
    side: Number, closed: Number, rear: Number, steps: Number, out: Number, at: int
) -> None:
    """Count for each die the steps that can be made now, and those that a run has left.

    The totals are the pips that are left, those of them that seem bound to be passed on, and
    what all six fresh runs together would pass on.
    """
    held = spare = deep = deeper = owed_pips = passed = fresh = fresh_total = closed & 0
    for point in range(1, BAR):
        count = side[point]
        held, spare = held | (count > 0) << point, spare | (count > 1) << point
        deep, deeper = deep | (count > 2) << point, deeper | (count > 3) << point
    free = POINTS & ~closed | (rear <= HOME)  # bit 0 is for bearing off
    unblocked = closed & (1 << rear) - 1 == 0
    later_pips = 0
    for die in range(6, 0, -1):
        can, room = free << die, 8 * (unblocked | (rear <= die))
        for _ in range(4):
            room = room + bits(held & can) + bits(spare & can)
            room = room + bits(deep & can) + bits(deeper & can)
            can = free << die & can << die
        owed = np.minimum(np.maximum(steps - 4 * (6 - die), 0), 4)
        unit = at + 3 * (die - 1)
        out[unit], out[unit + 1], out[unit + 2] = np.minimum(room, 8), np.maximum(4 - room, 0), owed
        passed = passed + (room < owed) * ((owed - room) * die + owed_pips - passed)
        fresh = fresh + (room < 4) * ((4 - room) * die + later_pips - fresh)
        owed_pips, fresh_total = owed_pips + owed * die, fresh_total + fresh
        later_pips += 4 * die
    at += _RUN_TOTALS
    out[at], out[at + 1], out[at + 2] = owed_pips, passed, fresh_total


def bits(mask: Number) -> Number:
    return np.bitwise_count(mask)
