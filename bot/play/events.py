"""What has just happened at a table, for its caption and its arrows."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator

from core import Roll, Seat, Step
from core.game import Result


@dataclass(frozen=True, slots=True)
class Opened:
    seat: Seat
    throw: tuple[int, int] | None
    """White's die and Black's, unless the winner of the last game starts."""
    kind: Literal["opened"] = "opened"


@dataclass(frozen=True, slots=True)
class Played:
    seat: Seat
    roll: Roll
    steps: tuple[Step, ...]
    forced: bool
    kind: Literal["played"] = "played"


@dataclass(frozen=True, slots=True)
class Took:
    seat: Seat
    value: int
    kind: Literal["took"] = "took"


@dataclass(frozen=True, slots=True)
class Refused:
    """An offer to resign was turned down."""

    seat: Seat
    kind: Literal["refused"] = "refused"


@dataclass(frozen=True, slots=True)
class Ended:
    result: Result
    kind: Literal["ended"] = "ended"


Event = Annotated[Opened | Played | Took | Refused | Ended, Discriminator("kind")]
