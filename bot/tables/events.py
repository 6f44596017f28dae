"""Define what has just happened at a table, for its caption and its arrows."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from core import Roll, Seat, Step
from core.game import Result


@dataclass(frozen=True, slots=True)
class Opened:
    seat: Seat
    throw: tuple[int, int] | None
    """These are White's die and Black's, unless the winner of the last game starts."""


@dataclass(frozen=True, slots=True)
class Played:
    seat: Seat
    roll: Roll
    steps: tuple[Step, ...]
    forced: bool


@dataclass(frozen=True, slots=True)
class Took:
    seat: Seat
    value: int


@dataclass(frozen=True, slots=True)
class Refused:
    """An offer to resign was turned down."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Ended:
    result: Result


Event = Annotated[Opened | Played | Took | Ended | Refused, Field(union_mode="left_to_right")]
"""Stored ones are told apart by their fields, so `Refused`, which has none of its own, is last."""
