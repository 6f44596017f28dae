"""List every step that a turn allows, so that the page can move checkers and know no rules."""

from typing import TypedDict

from bot.base.language import sentence
from core import IllegalPlay, Play
from core.notation import Notation
from core.position import BAR, OFF
from core.turn import Fault, Turn

WHOLE = -1
"""A step that leads here completes the play."""


class Node(TypedDict):
    """This says what can follow one draft."""

    steps: list[tuple[int, int, int, int, bool]]
    """Each is a start, a die, an end, the next node or `WHOLE`, and whether it hits."""
    stops: list[tuple[int, int, int, int]]
    """Each is a start, a die, an end and the number of the reason against that step."""


class StepGraph(TypedDict):
    """The turn begins at the first node. Drafts that leave the same position share one."""

    nodes: list[Node]
    reasons: list[str]


def step_graph(turn: Turn, notation: Notation) -> StepGraph:
    """Walk a turn that has a legal play. Every path through the graph ends in one."""
    walk = _Walk(turn)
    walk.visit(turn.start)
    reasons = [
        sentence(IllegalPlay(fault, start=notation.name(start), end=notation.name(end), die=die))
        for fault, start, end, die in walk.reasons
    ]
    return StepGraph(nodes=walk.nodes, reasons=reasons)


class _Walk:
    def __init__(self, turn: Turn) -> None:
        self.nodes: list[Node] = []
        self.reasons: dict[tuple[Fault, int, int, int], int] = {}
        self._turn = turn
        self._seen: dict[object, int | Fault] = {}

    def visit(self, draft: Play) -> int | Fault:
        """Return a draft's node, or why no legal play begins with it."""
        if self._turn.is_whole(draft):
            return WHOLE
        key = draft.position, draft.dice
        if key not in self._seen:
            self._seen[key] = self._expand(draft)
        return self._seen[key]

    def _expand(self, draft: Play) -> int | Fault:
        turn, number, node = self._turn, len(self.nodes), Node(steps=[], stops=[])
        self.nodes.append(node)
        starts = [point for point in range(BAR, OFF, -1) if draft.position.mine[point]]
        for die in dict.fromkeys(draft.dice):
            for start in starts:
                end = max(start - die, OFF)
                found: int | Fault | None = turn.fault(draft, start, die)
                if found is None:
                    longer = turn.step(draft, start, die)
                    found = self.visit(longer)
                if isinstance(found, Fault):
                    node["stops"].append((start, die, end, self._reason(found, start, end, die)))
                else:
                    node["steps"].append((start, die, end, found, longer.steps[-1].hit))
        if node["steps"]:
            return number
        # All that follows it was a dead end too, so it is the last node.
        del self.nodes[number]
        return turn.shortfall(draft)

    def _reason(self, fault: Fault, start: int, end: int, die: int) -> int:
        key = (fault, start, end, die) if "{" in fault else (fault, OFF, OFF, 0)
        return self.reasons.setdefault(key, len(self.reasons))
