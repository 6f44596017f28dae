"""Why one play is better than another: as data, and in a player's words."""

from enum import StrEnum
from typing import NamedTuple

from core.notation import Notation


class Idea(StrEnum):
    HEAD = "head"


class Reason(NamedTuple):
    """True of what the better play leaves, and not of what the other one leaves."""

    idea: Idea
    points: tuple[int, ...] = ()
    """The points that it names, in the mover's own numbering."""
    figures: tuple[int, ...] = ()
    """What it counts, after the better play and then after the other."""


def reason_text(reason: Reason, notation: Notation) -> str:
    """One short sentence about the better play."""
    return "It takes a checker off the head."
