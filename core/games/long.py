"""Define long nardy: the head, closed points and fences."""

from dataclasses import replace
from typing import TYPE_CHECKING

from core.dice import Roll
from core.games import blocking
from core.games.blocking import FENCE, across, closed_points
from core.games.spec import COMMON_RULES, FenceRule, HeadRule
from core.house_rules import Fence, FenceInPassing
from core.position import HEAD, HOME, Position, Side, moved, rearmost
from core.turn import RuleFault

if TYPE_CHECKING:
    from core.rules import Rules

# The opposing head stops a lone checker from playing these through.
_TWO_FROM_THE_HEAD = frozenset({Roll(3, 3), Roll(4, 4), Roll(6, 6)})


class LongNardyReferee:
    def __init__(self, rules: "Rules", start: Position, roll: Roll) -> None:
        on_head, fence = start.mine[HEAD], rules.fence
        two_may_leave = on_head == SPEC.checkers and roll in _TWO_FROM_THE_HEAD
        self._must_stay = on_head - (2 if two_may_leave else 1)
        self._head_fault = RuleFault.FIRST_HEAD if two_may_leave else RuleFault.HEAD
        self._closed = closed_points(start)
        self._no_fence_on = _no_fence_on(start.theirs, fence)
        self._fence_fault = RuleFault.FENCE_AHEAD if fence is Fence.AHEAD else RuleFault.FENCE_HOME
        self._judge_steps = rules.fence_in_passing is FenceInPassing.NO and bool(self._no_fence_on)

    def fault(self, position: Position, start: int, end: int) -> RuleFault | None:
        if start == HEAD and position.mine[HEAD] <= self._must_stay:
            return self._head_fault
        if self._closed[end]:
            return RuleFault.CLOSED
        if self._judge_steps:
            return self._fence(moved(position.mine, start, end))
        return None

    def fault_at_end(self, position: Position) -> RuleFault | None:
        return self._fence(position.mine) if self._no_fence_on else None

    def _fence(self, mine: Side) -> RuleFault | None:
        row = 0
        for point in self._no_fence_on:
            row = row + 1 if mine[point] else 0
            if row == FENCE:
                return self._fence_fault
        return None


def _no_fence_on(theirs: Side, fence: Fence) -> list[int]:
    """Return the mover's points where a fence would lock the opponent in, along their route."""
    foremost = next(point for point, count in enumerate(theirs) if count)
    if foremost <= HOME:
        return []
    behind = foremost if fence is Fence.AHEAD else rearmost(theirs)
    return [across(point) for point in range(1, behind)]


SPEC = replace(
    blocking.SPEC,
    name="long nardy",
    head=HeadRule.ONE_A_TURN,
    fences=FenceRule.NOT_BEFORE_ALL,
    referee=LongNardyReferee,
    house_rules=(*COMMON_RULES, "fence", "fence-in-passing"),
    file_names={"standard": "Long nardy"},
)
