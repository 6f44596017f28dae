"""The exact cubeless equities of Hypergammon for money, found by value iteration.

    python -m benchmarks.hyper_exact

The command checks the table against the rules in `core`, and the smaller games against GNU
Backgammon's `makehyper`. The solver has its own moves, so that neither check is circular. The
table takes 43 MB and about a minute to solve, so it is kept in the user's cache.
"""

import argparse
import os
import shutil
import subprocess
import sys
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

import numba
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from benchmarks.report import report
from core import Position, Roll, Rules, Variant, Win
from core.dice import ROLLS
from core.games import GAME_SPECS
from core.position import BAR, FIRST_QUARTER, HOME, OFF, Side, moved, side_of

Equities = NDArray[np.float32]
"""At `[theirs, mine]` this holds the equity of the side that has just moved, which is mine."""
Numbers = NDArray[np.int32]

HYPER = Rules.preset(Variant.HYPER)
CHECKERS = GAME_SPECS[Variant.HYPER].checkers
TOLERANCE = 1e-5  # for the change in a sweep
AGREEMENT = 1e-4  # for the checks, as each solver stops a few tolerances short of the limit
FOLDER = user_cache_path("nardy") / "hypergammon"
MAKEHYPER = shutil.which("makehyper", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games")

_FACES = 6
_NO_STEP = -1
_NO_PLAY = np.float32(-9)  # It is below every equity, so any play is preferred to it.


def table() -> Equities:
    """Return the equities of the full game, solving it if they have not been kept."""
    kept = FOLDER / "equities.npy"
    if not kept.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        unfinished = FOLDER / f"{os.getpid()}.npy"
        np.save(unfinished, solve(CHECKERS))
        unfinished.replace(kept)
    equities: Equities = np.load(kept)
    return equities


def after_play(equities: Equities, position: Position) -> float:
    """Return the equity of the side that has just moved, which comes first in the position."""
    numbers = sides(sum(position.mine))
    return float(equities[numbers[position.theirs], numbers[position.mine]])


@cache
def sides(checkers: int) -> dict[Side, int]:
    """Number every side, in the order that GNU Backgammon's files have too.

    A step leads to a lower number and being hit to a higher one, which the sweep relies on.
    """
    placings = combinations_with_replacement(range(BAR + 1), checkers)
    return {
        tuple(points.count(point) for point in range(BAR + 1)): number
        for number, points in enumerate(placings)
    }


def solve(checkers: int) -> Equities:
    """Sweep the table until no equity changes by the tolerance."""
    counts = np.array(list(sides(checkers)))
    legal = legal_positions(checkers)
    steps, landings = _steps(checkers), _landings(checkers)
    equities = np.zeros(legal.shape, np.float32)
    gammon = counts[:, OFF] == 0
    equities[:, 0] = 1 + gammon * (1 + counts[:, FIRST_QUARTER:].any(axis=1))
    # Only a side on the bar can be the result of a hit, so all the others share one slot.
    barred = counts[:, BAR] > 0
    slots = barred.cumsum() * barred
    partial = np.zeros((barred.sum() + 1, len(counts), 4, _FACES), np.float32)
    while _sweep(equities, legal, steps, landings, slots, partial) >= TOLERANCE:
        pass
    return equities


def legal_positions(checkers: int) -> NDArray[np.bool_]:
    """Mark the pairs of sides that share no point, and of which neither has won."""
    board = np.array(list(sides(checkers)))[:, 1:BAR] > 0
    legal: NDArray[np.bool_] = ~(board @ board[:, ::-1].T)
    legal[0, :] = legal[:, 0] = False
    return legal


def _steps(checkers: int) -> Numbers:
    """List for each side and die the sides that a step can make, each with its landing point."""
    numbers = sides(checkers)
    steps = np.full((len(numbers), _FACES, checkers, 2), _NO_STEP, np.int32)
    for side, number in numbers.items():
        held = [point for point in range(BAR, OFF, -1) if side[point]]
        for die in range(1, _FACES + 1):
            starts = [
                start
                for start in ([BAR] if side[BAR] else held)
                if start > die or (held[0] <= HOME and start in (die, held[0]))
            ]
            for place, start in enumerate(starts):
                end = max(start - die, OFF)
                steps[number, die - 1, place] = numbers[moved(side, start, end)], end
    return steps


def _landings(checkers: int) -> Numbers:
    """Give what each side becomes when the other lands on a point, counted as the mover counts."""
    numbers = sides(checkers)
    landings = np.empty((len(numbers), BAR), np.int32)
    for side, number in numbers.items():
        landings[number] = number
        for point in range(1, BAR):
            if side[point] == 1:
                landings[number, BAR - point] = numbers[moved(side, point, BAR)]
            elif side[point]:
                landings[number, BAR - point] = _NO_STEP
    return landings


@numba.njit(fastmath=True)
def _sweep(  # noqa: C901 (passing its arrays to a helper makes it much slower)
    equities: Equities,
    legal: NDArray[np.bool_],
    steps: Numbers,
    landings: Numbers,
    slots: NDArray[np.int64],
    partial: NDArray[np.float32],
) -> float:
    """Improve every equity in place, and return the largest change.

    `partial[slot, mine, left, die]` is the worth of a turn that is under way. At `left` from 1 to
    3 the die is played that many times or until it is stuck, as in a double. At 0 it must be
    played once. The order of the sweep has them ready for every position that a step leads to,
    so a roll costs one step, not a search of its plays. `pairs[die, second]` is the worth of
    playing two dice in that order.
    """
    change = 0.0
    pairs = np.empty((_FACES, _FACES), np.float32)
    for theirs in range(len(equities) - 1, 0, -1):
        row = partial[slots[theirs]]
        row[0, 0], row[0, 1:] = _NO_PLAY, equities[theirs, 0]
        for mine in range(1, len(equities)):
            if not legal[theirs, mine]:
                continue
            unmoved, total = equities[theirs, mine], 0.0
            for die in range(_FACES):
                once = twice = thrice = double = _NO_PLAY
                for second in range(_FACES):
                    pairs[die, second] = _NO_PLAY
                for place in range(steps.shape[2]):
                    after = steps[mine, die, place, 0]
                    if after == _NO_STEP:
                        break
                    other = landings[theirs, steps[mine, die, place, 1]]
                    if other == _NO_STEP:
                        continue
                    slot = slots[other]
                    once = max(once, equities[other, after])
                    twice = max(twice, partial[slot, after, 1, die])
                    thrice = max(thrice, partial[slot, after, 2, die])
                    double = max(double, partial[slot, after, 3, die])
                    for second in range(_FACES):
                        pairs[die, second] = max(
                            pairs[die, second], partial[slot, after, 0, second]
                        )
                row[mine, 0, die] = once
                if once == _NO_PLAY:
                    once = twice = thrice = double = unmoved
                row[mine, 1, die], row[mine, 2, die], row[mine, 3, die] = once, twice, thrice
                total += double
            for high in range(_FACES):
                for low in range(high):
                    # Both dice are played if they can be, else the larger, else the smaller.
                    best = max(pairs[high, low], pairs[low, high])
                    if best == _NO_PLAY:
                        best = row[mine, 0, high]
                    if best == _NO_PLAY:
                        best = row[mine, 1, low]
                    total += 2 * best
            change = max(change, abs(equities[mine, theirs] + total / 36))
            equities[mine, theirs] = -total / 36
    return change


def residual(equities: Equities, checkers: int, samples: int, seed: int) -> float:
    """Return the most that a random position's equity differs from the mean of its best plays.

    The plays and the results are those of `core`. Only the true equities make this zero everywhere.
    """
    listed = list(sides(checkers))
    pairs = np.random.default_rng(seed).choice(np.argwhere(legal_positions(checkers)), samples)
    gaps = []
    for mine, theirs in pairs:
        position = Position(listed[mine], listed[theirs])
        total = sum(
            (1 if roll.is_double else 2) * _best(equities, position, roll) for roll in ROLLS
        )
        gaps.append(abs(total / 36 + after_play(equities, position.swapped())))
    return max(gaps)


def _best(equities: Equities, position: Position, roll: Roll) -> float:
    """Return the worth of a roll. In a smaller game, `core` sees the absent checkers as off."""
    checkers = sum(position.mine)
    plays = HYPER.plays(_with_checkers(position, CHECKERS), roll)
    reached = [_with_checkers(play.position, checkers) for play in plays] or [position]
    return max(
        HYPER.points(Win.against(after.theirs))
        if after.mine[OFF] == checkers
        else after_play(equities, after)
        for after in reached
    )


def _with_checkers(position: Position, checkers: int) -> Position:
    return Position(*(side_of(side[1:], checkers) for side in position))


def gap_to_makehyper(checkers: int, folder: Path) -> float:
    """Return the most that any equity differs from `makehyper`'s, whose file stays in `folder`."""
    assert MAKEHYPER, "GNU Backgammon is not installed"
    kept = folder / f"hyper{checkers}.bd"
    if not kept.exists():
        command = [MAKEHYPER, f"--chequers={checkers}", "--no-checkpoint", f"--outfile={kept}"]
        subprocess.run(command, capture_output=True, check=True)
    legal = legal_positions(checkers)
    # After a header, each position has 28 bytes. They begin with five chances for the side on roll,
    # each in three bytes with the lowest first. The equities that follow are all cubeful.
    records = np.fromfile(kept, np.uint8, offset=40).reshape(*legal.shape, 28)
    chances = records[..., :15].reshape(*legal.shape, 5, 3) @ [1, 1 << 8, 1 << 16] / 0xFFFFFF
    win, gammon, backgammon, lost_gammon, lost_backgammon = np.moveaxis(chances, -1, 0)
    on_roll = 2 * win - 1 + gammon + backgammon - lost_gammon - lost_backgammon
    return float(np.abs(on_roll + solve(checkers))[legal].max())


def main() -> int:
    parser = argparse.ArgumentParser(description="Solve Hypergammon, and check the solution.")
    parser.add_argument("--positions", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not MAKEHYPER:
        parser.error("makehyper is missing: install GNU Backgammon (the package gnubg)")
    if arguments.positions < 1:
        parser.error("it takes at least a position")
    gaps = {
        f"In {arguments.positions} positions the residual by the rules is": residual(
            table(), CHECKERS, arguments.positions, arguments.seed
        ),
        # It would take makehyper hours to solve the full game.
        "With one checker a side, makehyper differs by": gap_to_makehyper(1, FOLDER),
        "With two checkers a side, makehyper differs by": gap_to_makehyper(2, FOLDER),
    }
    verdicts = [
        report(f"{name} at most {gap:.1e}", f"under {AGREEMENT:.0e}", gap < AGREEMENT)
        for name, gap in gaps.items()
    ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
