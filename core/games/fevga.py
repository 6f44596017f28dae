"""Define Fevga: one checker runs ahead before the rest may start, and two fences are forbidden."""

from dataclasses import replace
from functools import cached_property

from core.dice import Roll
from core.errors import mark
from core.games import blocking
from core.games.blocking import FENCE, THEIR_HEAD, BlockingReferee, across
from core.games.spec import FenceRule, HeadRule
from core.position import FIRST_QUARTER, HEAD, Position, rearmost
from core.turn import Fault, Turn

FIRST_CHECKER = mark("no second checker may leave the head until the first is past the other head")
FULL_QUARTER = mark("a turn may not end with all six points of your starting quarter held")
TRAPPED = mark(
    "all the opposing checkers are on one point, so you must leave one of the next six open"
)


class FevgaReferee(BlockingReferee):
    """This applies the rules for the first checker and for the starting quarter."""

    def fault(self, position: Position, start: int, end: int) -> Fault | None:
        mine = position.mine
        if start == HEAD and mine[HEAD] < SPEC.checkers and not any(mine[:THEIR_HEAD]):
            return FIRST_CHECKER
        return super().fault(position, start, end)

    def fault_at_end(self, position: Position) -> Fault | None:
        return FULL_QUARTER if all(position.mine[FIRST_QUARTER : HEAD + 1]) else None


class StackReferee(FevgaReferee):
    """This also keeps a way open for a side that stands on one point, if any legal play does."""

    def __init__(self, start: Position, roll: Roll) -> None:
        super().__init__(start)
        self._start, self._roll = start, roll
        stack = rearmost(start.theirs)
        self._ways_out = [across(point) for point in range(stack - FENCE, stack)]

    def fault_at_end(self, position: Position) -> Fault | None:
        # A position that was never played to, such as a setup, may have come from a forced play.
        is_chosen = position != self._start and self._traps(position) and self._can_open
        return super().fault_at_end(position) or (TRAPPED if is_chosen else None)

    @cached_property
    def _can_open(self) -> bool:
        turn = Turn(SPEC, FevgaReferee(self._start), self._start, self._roll)
        return not all(self._traps(play.position) for play in turn.plays)

    def _traps(self, position: Position) -> bool:
        return all(position.mine[point] for point in self._ways_out)


def _referee(start: Position, roll: Roll) -> FevgaReferee:
    is_stacked = SPEC.checkers in start.theirs[FENCE + 1 :]
    return StackReferee(start, roll) if is_stacked else FevgaReferee(start)


SPEC = replace(
    blocking.SPEC,
    name="Fevga",
    head=HeadRule.FIRST_PASSES,
    fences=FenceRule.QUARTER_AND_STACK,
    referee=lambda rules, start, roll: _referee(start, roll),
    file_names={"standard": "Fevga"},
)
