"""Turn a table into the scene that the renderer draws."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.base.language import _, mark
from bot.chat.text import first_words
from bot.engine.situation import Situation
from bot.tables import dealer, picker
from bot.tables.events import plays_by_turn
from bot.tables.table import Player, Stage, Table, Viewer
from bot.ui import run_words
from bot.ui.advice import shown_hint
from bot.ui.labels import COLOURS, GAMES, points, win_name
from bot.ui.terms_labels import length_words
from core import Play, Seat, Step
from core.actions import Move
from core.game import Ending, Game, Result
from core.notation import paths
from core.numbering import Numbering
from core.turn import Turn
from renderer import Arrow, CubeFace, Die, Scene, Score
from renderer.names import known_as

_NAME_ON_A_BANNER = 12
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
        names=names(table.players),
        home=_("Home"),
    )


def names(players: Sequence[Player]) -> tuple[str, str]:
    """Return what a picture calls both sides. A colour stands in where the font has no way."""
    white, black = (
        known_as(players[seat].person.name, players[seat].person.handle) or _(COLOURS[seat])
        if seat < len(players)
        else ""
        for seat in Seat
    )
    return white, black


def colours() -> tuple[str, str]:
    """Return the names for a picture that has no players."""
    return _(COLOURS[Seat.WHITE]), _(COLOURS[Seat.BLACK])


def board_scene(table: Table, viewer: Viewer = None) -> Scene:
    game, match = table.game, table.match
    scene = replace(
        situation_scene(Situation.of(match), table.terms.numbering),
        names=names(table.players),
        seen_from=viewer or Seat.WHITE,
        numbered_for=table.numbered_for(viewer),
    )
    if table.stage is Stage.PLAYING:
        steps = _steps_shown(table)
        return (
            with_play(scene, game, steps) if steps else replace(scene, arrows=_last_arrows(table))
        )
    scene = replace(scene, turn=None, dice=(), run=None)
    if match.winner is None:
        return replace(scene, banner=_(_NO_RESULT[table.stage]), subtitle=_("No result"))
    banner = _("{who} wins").format(who=first_words(scene.names[match.winner], _NAME_ON_A_BANNER))
    return replace(scene, winner=match.winner, banner=banner, subtitle=_how(table))


def with_result(scene: Scene, table: Table, result: Result, number: int) -> Scene:
    """Put the result of a match's game, counted from 1, across a board."""
    who = first_words(scene.names[result.winner], _NAME_ON_A_BANNER)
    banner = _("{who} wins game {n}").format(who=who, n=number)
    return replace(scene, banner=banner, subtitle=worth(table, result))


def worth(table: Table, result: Result) -> str:
    """Name the kind of a game's result, and its points."""
    how = win_name(result.win, table.terms.rules).capitalize()
    if result.ending is Ending.PASSED:
        how = _("Double passed")
    return f"{how} · {points(result.points)}"


def with_movable(scene: Scene, turn: Turn, draft: Play) -> Scene:
    """Mark the checkers that can make the next step."""
    starts = {longer.steps[-1].start for longer in turn.next_steps(draft)}
    return replace(scene, movable=tuple(sorted(starts)))


def situation_scene(situation: Situation, numbering: Numbering) -> Scene:
    """Draw a game with the score of its match, if it is part of one."""
    note = _("Crawford") if situation.crawford else ""
    score = Score(*situation.score, situation.length, note) if situation.length > 1 else None
    return replace(game_scene(situation.game, numbering), score=score)


def game_scene(game: Game, numbering: Numbering) -> Scene:
    return Scene(
        game.rules.variant,
        game.seen_by(Seat.WHITE),
        numbering,
        numbered_for=game.actor,
        turn=game.actor,
        dice=tuple(map(Die, game.roll.dice)) if game.roll else (),
        cube=_cube(game),
        names=colours(),
        home=_("Home"),
        run=run_words.tag(game.roll),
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
        how = _("On time") if table.timed_out else _("By resignation")
        return how if match.length > 1 else f"{how} · {points(result.points)}"
    if match.length > 1:
        return f"{match.score[result.winner]}–{match.score[result.winner.other]}"
    return worth(table, result)


def _cube(game: Game) -> CubeFace | None:
    if not game.cube:
        return None
    return CubeFace(game.stake * (2 if game.doubled else 1), game.cube.owner, game.doubled)


def _dice(rolled: tuple[int, ...], draft: Play) -> tuple[Die, ...]:
    if len(set(rolled)) > 1:
        return tuple(Die(value, used=value not in draft.dice) for value in rolled)
    return tuple(Die(value, used=at < len(draft.steps)) for at, value in enumerate(rolled))


def _last_arrows(table: Table) -> tuple[Arrow, ...]:
    """Draw only the last turn that moved a checker, since many forced ones would make a tangle."""
    for turn in reversed(plays_by_turn(table.events)):
        if steps := tuple(step for played in turn for step in played.steps):
            return _arrows(turn[0].seat, steps)
    return ()


def _arrows(seat: Seat, steps: tuple[Step, ...]) -> tuple[Arrow, ...]:
    hits = {step.end for step in steps if step.hit}
    legs = (leg for path in paths(steps) for leg in pairwise(path))
    return tuple(Arrow(seat, start, end, end in hits) for start, end in legs)
