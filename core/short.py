"""Backgammon: hitting, the bar and entering."""

from core.position import BAR, OFF, Position, moved, rearmost
from core.turn import Fault, Step

SETUPS = {
    "standard": "24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5",
    "nack": "24:2,23:2,13:4,8:3,6:4/24:2,23:2,13:4,8:3,6:4",
    "stack": "24:15/24:15",
}


def across(point: int) -> int:
    """The opponent's number for a point."""
    return BAR - point


def in_contact(position: Position) -> bool:
    return rearmost(position.mine) > across(rearmost(position.theirs))


class Referee:
    def fault(self, position: Position, start: int, end: int) -> Fault | None:
        if position.mine[BAR] and start != BAR:
            return Fault.ON_BAR
        if end != OFF and position.theirs[across(end)] > 1:
            return Fault.CLOSED
        return None

    def fault_at_end(self, position: Position) -> Fault | None:
        return None

    def step(self, position: Position, start: int, end: int) -> tuple[Step, Position]:
        mine, theirs = position
        hit = end != OFF and theirs[across(end)] == 1
        if hit:
            theirs = moved(theirs, across(end), BAR)
        return Step(start, end, hit), Position(moved(mine, start, end), theirs)
