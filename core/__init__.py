"""The rules of long nardy and backgammon: pure, immutable, standard library only."""

from core.dice import Roll
from core.errors import AmbiguousPlay, IllegalPlay, InvalidInput, NardyError
from core.house_rules import Variant
from core.position import Position, Seat
from core.rules import LONG, SHORT, Rules
from core.turn import Play, Step

__all__ = [
    "LONG",
    "SHORT",
    "AmbiguousPlay",
    "IllegalPlay",
    "InvalidInput",
    "NardyError",
    "Play",
    "Position",
    "Roll",
    "Rules",
    "Seat",
    "Step",
    "Variant",
]
