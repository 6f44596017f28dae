"""Cut a match that is over into the steps in which it is shown."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.engine.situation import Situation
from bot.tables import log
from bot.tables.events import Played
from bot.tables.table import Table
from bot.ui.scenes import board_scene, names, situation_scene, with_play, with_result
from core import Seat
from core.actions import CubeAction, Move
from core.game import Game
from core.match import Match
from renderer import Scene


class Moment(NamedTuple):
    match: Match
    game: int
    """This is the number of its game in the match, counted from 1."""
    action: Move | CubeAction | None = None
    """This is done next in `match`. It is None at the start of a game and at its end."""


def moments(table: Table, game: int) -> list[Moment]:
    """List the start, each play and cube action, and the end of one game, counted from 1.

    This may replay the whole match, so it is not for the event loop.
    """
    return _moments(*_games(table.first_match, table.log)[game - 1], game)


@lru_cache(maxsize=8)
def _moments(match: Match, words: str, game: int) -> list[Moment]:
    """Replay one game. The cache keeps each step through a long one from replaying it again."""
    start, *actions = log.actions(words)
    match = match.apply(start)
    found = [Moment(match, game)]
    for action in actions:
        if isinstance(action, Move | CubeAction):
            found.append(Moment(match, game, action))
        match = match.apply(action)
    return [*found, Moment(match, game)]


@lru_cache(maxsize=32)
def _games(match: Match, words: str) -> list[tuple[Match, str]]:
    """Return each game's log with the match before it. The cache lets a step replay one game."""
    games = []
    for actions in log.games(words):
        games.append((match, " ".join(map(log.word, actions))))
        match = match.replay(actions)
    return games


def moment_scene(table: Table, moment: Moment, seen_from: Seat) -> Scene:
    match, action = moment.match, moment.action
    if not action and match == table.match:
        return replace(board_scene(table), seen_from=seen_from, numbered_for=seen_from)
    game = match.game
    assert game
    shown = game.apply(action) if action in (CubeAction.DOUBLE, CubeAction.TAKE) else game
    scene = replace(
        situation_scene(Situation.of(match)._replace(game=shown), table.terms.numbering),
        names=names(table.players),
        seen_from=seen_from,
        numbered_for=game.actor if action else seen_from,
    )
    if isinstance(action, Move):
        # Spent dice are drawn faint, and here every die is spent.
        return replace(with_play(scene, game, played(game, action).steps), dice=scene.dice)
    if not game.result:
        return scene
    scene = replace(scene, turn=None, dice=(), run=None, winner=game.result.winner)
    return with_result(scene, table, game.result, moment.game)


def played(game: Game, move: Move) -> Played:
    assert game.roll
    return Played.of(game, game.rules.turn(game.position, game.roll).follow(move.steps))
