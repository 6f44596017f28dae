"""Define long nardy's board, on which both sides run the same way and one checker closes a point.

Its `SPEC` is no game of its own. Each game on this board starts from it, and says what differs.
"""

from core.games.spec import COMMON_RULES, GameSpec
from core.position import HEAD, Position, moved, rearmost
from core.turn import Fault, RuleFault, Step

FENCE = 6
THEIR_HEAD = 12

_STEPS = [[Step(start, end) for end in range(HEAD + 1)] for start in range(HEAD + 1)]


def across(point: int) -> int:
    return point + 12 if point <= 12 else point - 12


def in_contact(position: Position) -> bool:
    # Each side's last twelve points are the other's first twelve.
    return rearmost(position.mine) > 12 or rearmost(position.theirs) > 12


def step(position: Position, start: int, end: int) -> tuple[Step, Position]:
    return _STEPS[start][end], Position(moved(position.mine, start, end), position.theirs)


def closed_points(position: Position) -> tuple[int, ...]:
    """Count the opposing checkers on each of the mover's points."""
    return 0, *position.theirs[13 : HEAD + 1], *position.theirs[1:13]


class BlockingReferee:
    """This forbids only a step onto a point that the opponent holds."""

    def __init__(self, start: Position) -> None:
        self._closed = closed_points(start)

    def fault(self, position: Position, start: int, end: int) -> Fault | None:
        return RuleFault.CLOSED if self._closed[end] else None

    def fault_at_end(self, position: Position) -> Fault | None:
        return None


SPEC = GameSpec(
    name="",
    setups={"standard": "24:15/24:15"},
    across=across,
    numbering_is_choice=True,
    in_contact=in_contact,
    hits=False,
    step=step,
    referee=lambda rules, start, roll: BlockingReferee(start),
    house_rules=tuple(rule for rule in COMMON_RULES if rule != "scoring"),
    presets={"traditional": {"cube": "off"}, "tournament": {"cube": "on"}},
    tournament_points=(1, 2, 2, 2),
    file_names={},
)
