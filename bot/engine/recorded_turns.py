"""List the turns of a recorded game, each with the situation in which it was played."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.engine.situation import Situation
from core import CubeAction, Game, Move, Roll, Seat, Start
from core.games import GAME_SPECS
from core.mat import Edit, GameRecord, MatchRecord

_DOUBLE_MATCH_POINT = 2, (1, 1)


class RecordedTurn(NamedTuple):
    """This is one turn's situation and actions. One with no actions marks the record's end.

    Each group of a run has one of its own, and only the first of them has the roll.
    """

    situation: Situation
    actions: tuple[CubeAction | Roll | Move, ...] = ()
    by_engine: bool = False
    """The play was made for the player, so it is no decision of theirs."""


def is_win_only(match: MatchRecord) -> bool:
    """Return whether a file is another site's 1 point match, where gammons do not count."""
    spec = GAME_SPECS[match.rules.variant]
    return match.length == 1 and spec.one_point_matches and not match.is_ours


def recorded_turns(record: GameRecord, length: int, win_only: bool = False) -> list[RecordedTurn]:
    """List the turns of a game in a match of `length`. With `win_only`, gammons do not count.

    An illegal play leaves only its roll in its turn. A beaver counts as a take. It splits its turn
    in two, so that the play is made with the cube that it left.
    """
    length, score = _DOUBLE_MATCH_POINT if win_only else (length, record.score)

    def begun(game: Game) -> RecordedTurn:
        return RecordedTurn(Situation(game, length, score, record.crawford, record.jacoby))

    game = record.start
    found = [begun(game)]
    for action in record.actions:
        if isinstance(action, Start):
            continue
        if isinstance(action, Edit):
            if not found[-1].actions:
                found.pop()
            found.append(begun(game := action.game))
            continue
        game = game.apply(action)
        if isinstance(action, CubeAction | Roll | Move):
            found[-1] = found[-1]._replace(actions=(*found[-1].actions, action))
        if isinstance(action, Move) or game.result:
            found.append(begun(game))
    if found[-1].actions:
        found.append(RecordedTurn(found[-1].situation))
    return found


def left_to_engine(turns: Iterable[RecordedTurn], seat: Seat, since: int) -> list[RecordedTurn]:
    """Mark a seat's plays as the engine's, from `since` turns into the game."""

    def marked(turn: RecordedTurn) -> RecordedTurn:
        game = turn.situation.game
        left = game.turn is seat and game.turns_played >= since
        return turn._replace(by_engine=True) if left else turn

    return list(map(marked, turns))
