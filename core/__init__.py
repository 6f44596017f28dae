"""These are the rules of the games: pure, immutable, and using only the standard library."""

from core.actions import Action, CubeAction, Forfeit, Move, Resign, Start, Verdict
from core.dice import Roll, Run
from core.errors import AmbiguousPlay, IllegalPlay, InvalidInput, NardyError
from core.game import Cube, Ending, Game, Result
from core.games import Variant
from core.match import Match
from core.numbering import Numbering
from core.position import Position, Seat
from core.rules import LONG, SHORT, Rules
from core.scoring import Win
from core.turn import Play, Step

__all__ = [
    "LONG",
    "SHORT",
    "Action",
    "AmbiguousPlay",
    "Cube",
    "CubeAction",
    "Ending",
    "Forfeit",
    "Game",
    "IllegalPlay",
    "InvalidInput",
    "Match",
    "Move",
    "NardyError",
    "Numbering",
    "Play",
    "Position",
    "Resign",
    "Result",
    "Roll",
    "Rules",
    "Run",
    "Seat",
    "Start",
    "Step",
    "Variant",
    "Verdict",
    "Win",
]
