"""Define the choices on which clubs differ. Each value is the word that a player types for it."""

from enum import StrEnum


class Opening(StrEnum):
    """This says what the winner of the opening throw does with its two numbers."""

    REROLL = "reroll"
    PLAY = "play"


class NextGame(StrEnum):
    """This says who starts the later games of a match."""

    WINNER = "winner"
    THROW = "throw"


class Fence(StrEnum):
    """This says where an opposing checker must already be for six points in a row to be legal."""

    AHEAD = "ahead"
    HOME = "home"


class FenceInPassing(StrEnum):
    """This says whether a forbidden fence may stand in the middle of a turn."""

    YES = "yes"
    NO = "no"


class RunsFrom(StrEnum):
    """This says from which of a player's rolls a double runs on through the sixes."""

    FOURTH = "fourth"
    FIRST = "first"


class Leftover(StrEnum):
    """This says what becomes of the steps of a run that its player cannot make."""

    PASSED = "passed"
    LOST = "lost"


class Scoring(StrEnum):
    TRADITIONAL = "traditional"
    TOURNAMENT = "tournament"


class CubeUse(StrEnum):
    ON = "on"
    OFF = "off"


class Dice(StrEnum):
    ROLLED = "rolled"
    NAMED = "named"
