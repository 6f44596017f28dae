"""Hints, and telling a player of a real mistake."""

from typing import NamedTuple

from bot.engine.reasons import Reason
from core import Step


class Advice(NamedTuple):
    steps: tuple[Step, ...]
    wins: float
    """The mover's chance of winning the game after this play."""
    loss: float
    """Equity given up against the best play, where winning the stake is 1."""
    reason: Reason | None = None
    """Only the better of two plays has one."""


class Mistake(NamedTuple):
    played: Advice
    better: Advice
