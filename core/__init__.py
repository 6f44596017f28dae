"""The rules of long nardy and backgammon: pure, immutable, standard library only."""

from core.actions import Move
from core.dice import Roll
from core.errors import AmbiguousPlay, IllegalPlay, InvalidInput, NardyError
from core.game import Game
from core.house_rules import Variant
from core.position import Position, Seat
from core.rules import LONG, SHORT, Rules
from core.turn import Play, Step

__all__ = [
    "LONG",
    "SHORT",
    "AmbiguousPlay",
    "Game",
    "IllegalPlay",
    "InvalidInput",
    "Move",
    "NardyError",
    "Play",
    "Position",
    "Roll",
    "Rules",
    "Seat",
    "Step",
    "Variant",
]
