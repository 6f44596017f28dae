"""Find what a recorded play did, when it is given by its result or it breaks the rules."""

from itertools import pairwise

from core.game import Game
from core.games import GAME_SPECS
from core.notation import Notation
from core.position import BAR, HEAD, OFF, Position
from core.turn import Play, Turn

_MOST_PATHS = 8
"""A player may move a checker too many, but a longer play than this is no slip of the hand."""


def play_to(turn: Turn, after: Position, draft: Play | None = None) -> Play | None:
    """Return a legal play of backgammon that leaves this position, if there is one.

    Any such play can be made from the rear forwards, which saves listing them all.
    """
    draft = draft or turn.start
    mine = draft.position.mine
    start = next((point for point in range(BAR, OFF, -1) if mine[point] != after.mine[point]), OFF)
    if start == OFF:
        return draft if draft.position == after and turn.is_whole(draft) else None
    dice = (die for die in dict.fromkeys(draft.dice) if not turn.fault(draft, start, die))
    plays = (play_to(turn, after, turn.step(draft, start, die)) for die in dice)
    return next(filter(None, plays), None)


def as_moved(game: Game, text: str) -> Position | None:
    """Move the checkers as the text says, whatever the roll. Return None if no hand could."""
    spec, position = GAME_SPECS[game.rules.variant], game.position
    paths = Notation().parse(text).paths
    if len(paths) > _MOST_PATHS:
        return None
    while paths:
        path = next((path for path in paths if position.mine[path[0]]), None)
        if not path or OFF in path[:-1] or BAR in path[1:]:
            return None
        paths.remove(path)
        for start, end in pairwise(path):
            _, position = spec.step(position, start, end)
    shared = (
        position.mine[point] and position.theirs[spec.across(point)] for point in range(1, HEAD + 1)
    )
    return None if any(shared) else position
