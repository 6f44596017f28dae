"""Write and check the cells of a run, in which each group of steps has a cell of its own.

A run's first group is written as its roll, `44:`. The later ones are `+5:` and `+6:`, and those
that the opponent inherits are `>5:` and `>6:`. With one digit, none can be taken for a throw.
"""

from dataclasses import replace

from core.dice import Run, run_steps
from core.errors import IllegalPlay
from core.game import Game
from core.position import Position, pips

OWN, INHERITED = "+", ">"
LEGEND = "; +5: is a double running on to its fives. >5: is fives that the opponent left unplayed."


def group_label(run: Run) -> str:
    return f"{INHERITED if run.inherited else OWN}{run.high}"


def is_group(label: str) -> bool:
    """Tell the label of a group from the dice of a roll."""
    return label.startswith((OWN, INHERITED))


def check_label(game: Game, label: str) -> None:
    """Refuse any cell but the next group in the middle of a run, and a group outside one."""
    if isinstance(game.roll, Run):
        if label != (due := group_label(game.roll)):
            raise IllegalPlay(
                "the run is not over: its next steps belong here, as {due!r}", due=f"{due}:"
            )
    elif is_group(label):
        raise IllegalPlay("{text!r} goes on with a run, but none is left", text=f"{label}:")


def after_illegal_group(game: Game, position: Position, ended: Game, following: str) -> Game:
    """Go on from a group that broke the rules, where `ended` has the turn over.

    The rules cannot tell whether the players took the run to have stopped. The label of the
    `following` cell does.
    """
    run, rest = game.roll, None
    assert isinstance(run, Run)
    if is_group(following) and (die := int(following[1:])) in (run.high, run.high + 1):
        steps = run_steps(die)
        if die == run.high:
            made = round((pips(game.position.mine) - pips(position.mine)) / die)
            steps = run.steps - min(max(made, 0), len(run.dice) - 1)
        rest = Run.of(steps, inherited=run.inherited or following.startswith(INHERITED))
    if run.inherited or following.startswith(OWN):
        return replace(game, position=position, roll=rest)
    return replace(ended, roll=rest)
