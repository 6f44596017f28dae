"""Choose a turn's buttons, so that the fewest taps still reach every legal play."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.tables import log
from bot.tables.dealer import has_one_end, turn_of
from core import Play, Step
from core.actions import Move
from core.game import Game
from core.notation import Notation, paths
from core.turn import Turn

MOST_PLAYS = 12
MOST_PATHS = 20


class Pick(NamedTuple):
    label: str
    play: Play
    """This is the draft with this pick added."""
    start: int
    """Its rearmost checker moves from this point."""
    ends_turn: bool
    """It leaves only one way to finish, which is then played."""


@lru_cache(maxsize=16)
def picks(turn: Turn, draft: Play, notation: Notation) -> tuple[Pick, ...]:
    """Offer whole plays if they are few, else each checker's paths, else single steps."""
    plays = turn.completions(draft)
    if len(plays) > MOST_PLAYS:
        plays = _paths(turn, draft)
    if len(plays) > MOST_PATHS:
        plays = [play for play in plays if len(play.steps) == len(draft.steps) + 1]
    found: dict[str, Pick] = {}
    for play in plays:
        steps = play.steps[len(draft.steps) :]
        text = label(steps, notation)
        if text in found:
            # Bearing off with one die, or with two.
            text = "→".join(map(notation.name, [steps[0].start, *(step.end for step in steps)]))
        found[text] = Pick(text, play, max(step.start for step in steps), has_one_end(turn, play))
    return tuple(sorted(found.values(), key=lambda pick: _order(pick, draft)))


def label(steps: Sequence[Step], notation: Notation) -> str:
    return notation.write(steps, "→", "×{}")


def drafted(game: Game, draft: str) -> Play:
    """Read the steps of a table's or a button's draft, and check them against the rules."""
    turn = turn_of(game)
    return turn.follow(log.steps(draft.replace("-", ""))) if draft else turn.start


def settled(game: Game, draft: str) -> Play:
    """Read a draft, and add the rest of the turn if it can end in only one way."""
    play = drafted(game, draft)
    plays = turn_of(game).completions(play)
    return plays[0] if len(plays) == 1 else play


def extended(draft: str, play: Play) -> str:
    """Add one tap to a draft, which takes it as far as `play`."""
    taken = len(draft.replace("-", "")) // 2
    return f"{draft}{log.letters(Move.of(play).steps[taken:])}-"


def shortened(draft: str) -> str:
    """Take the last tap off a draft."""
    return draft[: draft.rfind("-", 0, -1) + 1]


def _paths(turn: Turn, draft: Play) -> list[Play]:
    """List every way to move one checker, the shorter first."""
    found = list(turn.next_steps(draft))
    for play in found:
        found += turn.next_steps(play, start=play.steps[-1].end)
    distinct: dict[object, Play] = {}
    for play in found:
        distinct.setdefault((play.position, len(play.steps)), play)
    return list(distinct.values())


def _order(pick: Pick, draft: Play) -> list[tuple[int, int]]:
    """Sort along the route: the rearmost checker first, and its shortest way first."""
    return sorted((-path[0], -path[-1]) for path in paths(pick.play.steps[len(draft.steps) :]))
