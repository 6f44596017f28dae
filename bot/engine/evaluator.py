"""Define the interface between what evaluates positions and what chooses plays."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from core.dice import ROLLS
from core.position import BAR, OFF, Position

Boards = NDArray[np.int8]
"""This holds N×2×26 counts: the player who has just moved, then the one about to roll."""

Chances = NDArray[np.float32]
"""The last axis has eight chances: to win a single, mars, home mars and koks, then to lose each."""

Runs = NDArray[np.int8]
"""In a game whose doubles run, this has a row for each board, with these three columns."""
STEPS = 0  # those left of a run: the first side's, or if negative the second side's
PLAIN = 1  # the rolls to come in which a double does not run yet
LOST = 2  # whether steps that cannot be made are lost, and not passed on

RESULTS = 8
ODDS = np.array([1 if roll.is_double else 2 for roll in ROLLS], np.float32) / 36
THROWS = np.arange(len(ROLLS)).repeat(np.rint(ODDS * 36).astype(int))  # the roll of each of 36


class Evaluator(Protocol):
    def chances(self, boards: Boards, runs: Runs | None = None, /) -> Chances:
        """Return the chances of the player who has just moved: N×8, each row summing to 1."""


def pack(positions: Sequence[Position]) -> Boards:
    return np.array(positions, np.int8).reshape(-1, 2, BAR + 1)


def has_won(boards: Boards) -> NDArray[np.bool_]:
    """Return whether the first side of each board has borne off every checker."""
    return np.asarray(~boards[:, 0, OFF + 1 :].any(axis=1))


def is_over(boards: Boards) -> NDArray[np.bool_]:
    """Return whether either side has won. The second can have, with inherited steps."""
    return has_won(boards) | has_won(boards[:, ::-1])


def for_opponent(chances: Chances) -> Chances:
    return np.roll(chances, RESULTS // 2, axis=-1)
