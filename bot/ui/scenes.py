"""Turn a table into the scene that the renderer draws."""

from dataclasses import replace
from itertools import pairwise

from bot.base.language import _, mark
from bot.tables import dealer, picker
from bot.tables.events import Opened, Played
from bot.tables.table import Stage, Table, Viewer
from bot.ui.advice import shown_hint
from bot.ui.labels import COLOURS, GAMES, points, win_name
from bot.ui.terms_labels import length_words
from core import Play, Seat, Step
from core.actions import Move
from core.game import Ending, Game
from core.notation import paths
from core.numbering import Numbering
from renderer import Arrow, CubeFace, Die, Scene, Score

_NO_RESULT = {
    Stage.DECLINED: mark("Declined"),
    Stage.CANCELLED: mark("Cancelled"),
    Stage.EXPIRED: mark("Expired"),
    Stage.UNPLAYED: mark("Cancelled"),
    Stage.UNSEEN: mark("Cancelled"),
    Stage.ABANDONED: mark("Abandoned"),
}


def card_scene(table: Table) -> Scene:
    rules, length = table.terms.rules, table.terms.length
    return Scene(
        rules.variant,
        rules.start,
        table.terms.numbering,
        banner=_(_NO_RESULT.get(table.stage, GAMES[rules.variant])),
        subtitle=length_words(length) if table.is_live else "",
    )


def board_scene(table: Table, viewer: Viewer = None) -> Scene:
    game, match = table.game, table.match
    note = _("Crawford") if match.crawford else ""
    score = Score(*match.score, match.length, note) if match.length > 1 else None
    scene = replace(game_scene(game, table.terms.numbering), score=score)
    if viewer is not None:
        scene = replace(scene, seen_from=viewer, numbered_for=viewer)
    if table.stage is Stage.PLAYING:
        steps = _steps_shown(table)
        return (
            with_play(scene, game, steps) if steps else replace(scene, arrows=_last_arrows(table))
        )
    scene = replace(scene, turn=None, dice=())
    if match.winner is None:
        return replace(scene, banner=_(_NO_RESULT[table.stage]), subtitle=_("No result"))
    banner = _("{colour} wins").format(colour=_(COLOURS[match.winner]))
    return replace(scene, winner=match.winner, banner=banner, subtitle=_how(table))


def game_scene(game: Game, numbering: Numbering) -> Scene:
    return Scene(
        game.rules.variant,
        game.seen_by(Seat.WHITE),
        numbering,
        numbered_for=game.actor,
        turn=game.actor,
        dice=tuple(map(Die, game.roll.dice)) if game.roll else (),
        cube=_cube(game),
    )


def with_play(scene: Scene, game: Game, steps: tuple[Step, ...]) -> Scene:
    """Return the scene with these steps of the game's roll made, and with their arrows."""
    turn = dealer.turn_of(game)
    play = turn.follow(Move.by(steps).steps)
    return replace(
        scene,
        position=play.position if game.turn is Seat.WHITE else play.position.swapped(),
        dice=_dice(turn.roll.dice, play),
        arrows=_arrows(game.turn, play.steps),
    )


def _steps_shown(table: Table) -> tuple[Step, ...]:
    coaching = table.coaching
    if coaching.mistake:
        return coaching.mistake.better.steps
    if (place := shown_hint(table)) is not None:
        return coaching.hint[place].steps
    draft = coaching.held or table.draft
    return picker.settled(table.game, draft).steps if draft and table.game.roll else ()


def _how(table: Table) -> str:
    result, match = table.game.result, table.match
    assert result
    if result.ending is Ending.FORFEITED:
        how = _("Time ran out") if table.timed_out else _("By resignation")
    elif match.length > 1:
        how = f"{match.score[result.winner]}–{match.score[result.winner.other]}"
    else:
        how = win_name(result.win, match.rules).capitalize()
    return how if match.length > 1 else f"{how} · {points(result.points)}"


def _cube(game: Game) -> CubeFace | None:
    if not game.cube:
        return None
    return CubeFace(game.stake * (2 if game.doubled else 1), game.cube.owner, game.doubled)


def _dice(rolled: tuple[int, ...], draft: Play) -> tuple[Die, ...]:
    if len(rolled) == 2:
        return tuple(Die(value, used=value not in draft.dice) for value in rolled)
    return tuple(Die(value, used=at < len(draft.steps)) for at, value in enumerate(rolled))


def _last_arrows(table: Table) -> tuple[Arrow, ...]:
    """Draw the last play that somebody chose, and the forced ones since."""
    arrows: tuple[Arrow, ...] = ()
    for event in table.events:
        if isinstance(event, Opened):
            arrows = ()
        elif isinstance(event, Played):
            arrows = (arrows if event.forced else ()) + _arrows(event.seat, event.steps)
    return arrows


def _arrows(seat: Seat, steps: tuple[Step, ...]) -> tuple[Arrow, ...]:
    hits = {step.end for step in steps if step.hit}
    legs = (leg for path in paths(steps) for leg in pairwise(path))
    return tuple(Arrow(seat, start, end, end in hits) for start, end in legs)
