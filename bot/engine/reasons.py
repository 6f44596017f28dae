"""Why one play is better than another, as data."""

from enum import StrEnum, auto
from typing import NamedTuple


class Idea(StrEnum):
    # Long nardy
    HEAD = auto()
    LAST_FROM_HEAD = auto()
    GUARD_HEAD = auto()
    WAY_OUT = auto()
    BLOCK_HEAD = auto()
    AIM = auto()
    LANDING = auto()
    STRAGGLER = auto()
    KEEP_MOVING = auto()
    DOUBLES = auto()
    SQUEEZE = auto()
    SPREAD = auto()
    # Backgammon
    HIT = auto()
    HIT_IN_HOME = auto()
    HIT_TWO = auto()
    SHOTS = auto()
    BLOTS = auto()
    HOME_BOARD = auto()
    BLOCK = auto()
    ANCHOR = auto()
    RUN = auto()
    SPLIT = auto()
    STAY_BACK = auto()
    RACE = auto()
    IN_PLAY = auto()
    # Both
    ROW = auto()
    WIN = auto()
    SAVE = auto()
    STAY_OUT = auto()
    BEAR_OFF = auto()
    BRING_HOME = auto()
    NO_WASTE = auto()
    FILL_GAP = auto()


class Reason(NamedTuple):
    """True of what the better play leaves, and not of what the other one leaves."""

    idea: Idea
    points: tuple[int, ...] = ()
    """The points that it names, in the mover's own numbering."""
    figures: tuple[int, ...] = ()
    """What it counts, after the better play and then after the other."""
    kept: bool = False
    """The points were the mover's before the play."""
