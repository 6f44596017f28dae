"""Define backgammon: hitting, the bar and entering."""

from core.games.spec import GameSpec
from core.position import BAR, OFF, Position, moved, rearmost
from core.turn import RuleFault, Step


def across(point: int) -> int:
    return BAR - point


def in_contact(position: Position) -> bool:
    return rearmost(position.mine) > across(rearmost(position.theirs))


def step(position: Position, start: int, end: int) -> tuple[Step, Position]:
    mine, theirs = position
    hit = end != OFF and theirs[across(end)] == 1
    if hit:
        theirs = moved(theirs, across(end), BAR)
    return Step(start, end, hit), Position(moved(mine, start, end), theirs)


class BackgammonReferee:
    def fault(self, position: Position, start: int, end: int) -> RuleFault | None:
        if position.mine[BAR] and start != BAR:
            return RuleFault.ON_BAR
        if end != OFF and position.theirs[across(end)] > 1:
            return RuleFault.CLOSED
        return None

    def fault_at_end(self, position: Position) -> RuleFault | None:
        return None


SPEC = GameSpec(
    name="backgammon",
    aliases=("backgammon",),
    setups={
        "standard": "24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5",
        "nack": "24:2,23:2,13:4,8:3,6:4/24:2,23:2,13:4,8:3,6:4",
        "stack": "24:15/24:15",
    },
    across=across,
    numbering_is_choice=False,
    in_contact=in_contact,
    hits=True,
    step=step,
    referee=lambda rules, start, roll: BackgammonReferee(),
    presets={"tournament": {"cube": "on"}, "traditional": {"cube": "on"}},
    tournament_points=(1, 2, 2, 3),
    file_names={"standard": "Backgammon", "nack": "NackGammon"},
    one_point_matches=True,
)
