"""The moments of a past game as pictures."""

from dataclasses import replace

from bot.base.language import _
from bot.features.history.replay import Moment
from bot.tables.table import Table
from bot.ui.labels import points, win_name
from bot.ui.scenes import board_scene, game_scene, with_play
from core import Seat, Step
from core.actions import CubeAction, Move
from core.game import Ending, Game, Result
from renderer import Scene, Score


def moment_scene(table: Table, moment: Moment, seen_from: Seat) -> Scene:
    match, action = moment
    if not action and match == table.match:
        return replace(board_scene(table), seen_from=seen_from, numbered_for=seen_from)
    game = match.game
    assert game
    shown = game.apply(action) if action in (CubeAction.DOUBLE, CubeAction.TAKE) else game
    note = _("Crawford") if match.crawford else ""
    scene = replace(
        game_scene(shown, table.terms.numbering),
        score=Score(*match.score, match.length, note) if match.length > 1 else None,
        seen_from=seen_from,
        numbered_for=game.actor if action else seen_from,
    )
    if isinstance(action, Move):
        # Spent dice are drawn faint, and here every die is spent.
        return replace(with_play(scene, game, steps_of(game, action)), dice=scene.dice)
    if not game.result:
        return scene
    winner = game.result.winner
    banner = _("Game to White") if winner is Seat.WHITE else _("Game to Black")
    subtitle = how_won(table, game.result)
    return replace(scene, turn=None, dice=(), winner=winner, banner=banner, subtitle=subtitle)


def steps_of(game: Game, move: Move) -> tuple[Step, ...]:
    assert game.roll
    return game.rules.turn(game.position, game.roll).follow(move.steps).steps


def how_won(table: Table, result: Result) -> str:
    how = win_name(result.win, table.terms.rules).capitalize()
    if result.ending is Ending.PASSED:
        how = _("Double passed")
    return f"{how} · {points(result.points)}"
