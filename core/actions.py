"""Define all that can happen in a match. Applying its actions in order gives its state."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Self

from core.dice import Roll
from core.position import Seat
from core.scoring import Win
from core.turn import Play, Step


@dataclass(frozen=True, slots=True)
class Start:
    """A game begins, with this player on turn."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Move:
    """This makes a whole play, given as the start and end of each step. A lost turn has none."""

    steps: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, play: Play) -> Self:
        return cls.by(play.steps)

    @classmethod
    def by(cls, steps: Iterable[Step]) -> Self:
        return cls(tuple((step.start, step.end) for step in steps))


class CubeAction(Enum):
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"


@dataclass(frozen=True, slots=True)
class Resign:
    """This gives up this result. Anything less than the worst still possible is only an offer."""

    seat: Seat
    win: Win


class Verdict(Enum):
    """This answers an offer to resign."""

    ACCEPT = "accept"
    REFUSE = "refuse"


@dataclass(frozen=True, slots=True)
class Forfeit:
    """This loses the whole match, on time or by choice."""

    seat: Seat


Action = Start | Roll | Move | CubeAction | Resign | Verdict | Forfeit
