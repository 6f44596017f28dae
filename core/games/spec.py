"""Define what a game must say about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from core.dice import Roll
from core.numbering import Numbering
from core.position import CHECKERS, Position
from core.turn import Referee, Step

if TYPE_CHECKING:
    from core.rules import Rules

COMMON_RULES = ("opening", "next-game", "scoring", "cube", "dice", "setup")
"""A game has these house rules unless it says otherwise."""


class HeadRule(IntEnum):
    """This says how many checkers may leave the head."""

    FREE = 0
    ONE_A_TURN = 1
    FIRST_PASSES = 2  # only one, until it has passed the opposing head


class FenceRule(IntEnum):
    """This says where a turn may not end with six points in a row."""

    FREE = 0
    NOT_BEFORE_ALL = 1  # in front of all the opposing checkers
    QUARTER_AND_STACK = 2  # on the starting quarter, or just before a side that is on one point


@dataclass(frozen=True, slots=True, kw_only=True)
class GameSpec:
    """This is all in which one game differs from another. Other code reads it, never the key."""

    name: str  # in English, for the middle of a sentence on the command line
    aliases: tuple[str, ...] = ()  # the words besides its key that may be typed for it
    setups: Mapping[str, str]  # the starting positions by name; `standard` is the default
    checkers: int = CHECKERS

    across: Callable[[int], int]  # gives the opponent's number for a point from 1 to 24
    numbering_is_choice: bool
    """This says whether both sides run the same way, so that they can share one numbering."""
    in_contact: Callable[[Position], bool]
    hits: bool  # whether a lone checker can be hit; if not, it closes its point
    head: HeadRule = HeadRule.FREE
    fences: FenceRule = FenceRule.FREE
    """The referee enforces these two. The engine's fast generators and the tips read them."""
    runs: bool = False  # whether a double goes on through the sixes, as a `Run`
    step: Callable[[Position, int, int], tuple[Step, Position]]
    """This moves one checker from a start to an end, without asking whether it may."""
    referee: "Callable[[Rules, Position, Roll], Referee]"

    house_rules: tuple[str, ...] = COMMON_RULES
    """Without `scoring` among them, the game always has `tournament_points`."""
    presets: Mapping[str, Mapping[str, str]]
    """This game adds these house rules to each shared preset. The first is its default."""
    tournament_points: tuple[int, int, int, int]
    """This gives the worth of a single, a mars, a home mars and a koks under tournament scoring."""

    file_names: Mapping[str, str]
    """This gives its `Variation` in match files, by setup. Other setups take that of `standard`."""
    one_point_matches: bool = False
    """This says whether a single game in another program's file is played only for the win."""

    def numbering(self, chosen: Numbering) -> Numbering:
        """Return the numbering that is shown to a player who chose this one."""
        return chosen if self.numbering_is_choice else Numbering.OWN
