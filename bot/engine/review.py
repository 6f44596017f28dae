"""A game's review, in pieces that can be worked on apart: moments, findings and their summary."""

from typing import NamedTuple

from bot.engine.advice import Mistake
from core import Seat
from core.actions import CubeAction
from core.game import Game


class CubeMistake(NamedTuple):
    """None is to roll without doubling."""

    played: CubeAction | None
    better: CubeAction | None
    wins: float
    """The deciding player's chance of winning the game."""


class Blunder(NamedTuple):
    seat: Seat
    turn: int
    """From 1, counting both players' turns. Also its index in `Review.chances`."""
    game: Game
    """Just before the decision."""
    loss: float
    mistake: Mistake | CubeMistake


class Performance(NamedTuple):
    error_rate: float
    """Thousandths of equity lost for each decision."""
    decisions: int
    """Those that were not forced."""
    luck: float | None
    """What the dice gave, in points. Named dice have none."""


class Review(NamedTuple):
    chances: tuple[float, ...]
    """White's chance of winning at the start and after each turn. The last is the result."""
    players: tuple[Performance, Performance]
    """By seat."""
    blunders: tuple[Blunder, ...]
    """At most three, the costliest first."""
