"""Define long nardy: the head, closed points and fences."""

from typing import TYPE_CHECKING

from core.dice import Roll
from core.games.spec import COMMON_RULES, GameSpec
from core.house_rules import Fence, FenceInPassing
from core.position import HEAD, HOME, Position, Side, moved, rearmost
from core.turn import RuleFault, Step

if TYPE_CHECKING:
    from core.rules import Rules

FENCE = 6

# The opposing head stops a lone checker from playing these through.
_TWO_FROM_THE_HEAD = frozenset({Roll(3, 3), Roll(4, 4), Roll(6, 6)})
_STEPS = [[Step(start, end) for end in range(start)] for start in range(HEAD + 1)]


def across(point: int) -> int:
    return point + 12 if point <= 12 else point - 12


def in_contact(position: Position) -> bool:
    # Each side's last twelve points are the other's first twelve.
    return rearmost(position.mine) > 12 or rearmost(position.theirs) > 12


def step(position: Position, start: int, end: int) -> tuple[Step, Position]:
    return _STEPS[start][end], Position(moved(position.mine, start, end), position.theirs)


class LongNardyReferee:
    def __init__(self, rules: "Rules", start: Position, roll: Roll) -> None:
        on_head, fence = start.mine[HEAD], rules.fence
        two_may_leave = on_head == SPEC.checkers and roll in _TWO_FROM_THE_HEAD
        self._must_stay = on_head - (2 if two_may_leave else 1)
        self._head_fault = RuleFault.FIRST_HEAD if two_may_leave else RuleFault.HEAD
        self._closed = (0, *start.theirs[13 : HEAD + 1], *start.theirs[1:13])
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


SPEC = GameSpec(
    name="long nardy",
    setups={"standard": "24:15/24:15"},
    across=across,
    numbering_is_choice=True,
    in_contact=in_contact,
    hits=False,
    one_from_head=True,
    step=step,
    referee=LongNardyReferee,
    house_rules=(*COMMON_RULES, "fence", "fence-in-passing"),
    presets={"traditional": {"cube": "off"}, "tournament": {"cube": "on"}},
    tournament_points=(1, 2, 2, 2),
    file_names={"standard": "Long nardy"},
)
