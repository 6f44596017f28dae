"""A table as a picture."""

from dataclasses import replace
from itertools import pairwise

from bot.play import picker
from bot.play.events import Opened, Played
from bot.play.table import Stage, Table
from bot.screens.wording import COLOURS, GAMES, count, win_name
from core import Play, Seat, Step
from core.game import Ending, Game
from core.notation import paths
from renderer import Arrow, CubeFace, Die, Scene, Score

_NO_RESULT = {
    Stage.DECLINED: "Declined",
    Stage.CANCELLED: "Cancelled",
    Stage.EXPIRED: "Expired",
    Stage.UNPLAYED: "Cancelled",
    Stage.ABANDONED: "Abandoned",
}


def card_scene(table: Table) -> Scene:
    rules, length = table.terms.rules, table.terms.length
    return Scene(
        rules.variant,
        rules.start,
        table.terms.numbering,
        banner=_NO_RESULT.get(table.stage, GAMES[rules.variant]),
        subtitle=(f"Match to {length}" if length > 1 else "One game") if table.is_live else "",
    )


def board_scene(table: Table) -> Scene:
    game, match = table.game, table.match
    scene = Scene(
        game.rules.variant,
        game.seen_by(Seat.WHITE),
        table.terms.numbering,
        numbered_for=game.actor,
        arrows=_last_arrows(table),
        cube=_cube(game),
        score=Score(*match.score, match.length, match.crawford) if match.length > 1 else None,
    )
    if match.winner is not None:
        banner = f"{COLOURS[match.winner]} wins"
        return replace(scene, arrows=(), winner=match.winner, banner=banner, subtitle=_how(table))
    if table.stage is not Stage.PLAYING:
        return replace(scene, arrows=(), banner=_NO_RESULT[table.stage], subtitle="No result")
    if not game.roll:
        return replace(scene, turn=game.actor)
    draft = picker.drafted(game, table.draft)
    return replace(
        scene,
        turn=game.turn,
        position=draft.position if game.turn is Seat.WHITE else draft.position.swapped(),
        dice=_dice(game.roll.dice, draft),
        arrows=_arrows(game.turn, draft.steps) or scene.arrows,
    )


def _how(table: Table) -> str:
    result, match = table.game.result, table.match
    assert result
    if table.timed_out:
        return "On time"
    if match.length > 1 and result.ending is Ending.FORFEITED:
        return "By resignation"
    if match.length > 1:
        return f"{match.score[result.winner]}–{match.score[result.winner.other]}"
    return f"{win_name(result.win, match.rules).capitalize()} · {count(result.points, 'point')}"


def _cube(game: Game) -> CubeFace | None:
    if not game.cube:
        return None
    return CubeFace(game.stake * (2 if game.doubled else 1), game.cube.owner, game.doubled)


def _dice(rolled: tuple[int, ...], draft: Play) -> tuple[Die, ...]:
    if len(rolled) == 2:
        return tuple(Die(value, used=value not in draft.dice) for value in rolled)
    return tuple(Die(value, used=at < len(draft.steps)) for at, value in enumerate(rolled))


def _last_arrows(table: Table) -> tuple[Arrow, ...]:
    """The last play that somebody chose, and the forced ones since."""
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
