"""Work out what the touch board shows of a study: the whole match, and each game row by row."""

import asyncio
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.base.language import _
from bot.chat.text import Text, first_words
from bot.engine.advice import CUBE_CHOICES, Advice, Mistake, PlayFigures, on_answering, on_doubling
from bot.engine.performance import BLUNDER, ERROR
from bot.engine.reasons import reason_text
from bot.engine.review import Blunder, Review
from bot.features.review import scoresheet, wording
from bot.features.review.study import STUDY, Study
from bot.rooms.profiles import Profile
from bot.store.transaction import Transaction
from bot.tables import dealer, picker
from bot.tables.table import TABLE, notation
from bot.ui.advice import cost
from bot.ui.figures import cube_figures, mistake_figures, play_figures
from bot.ui.labels import points
from bot.ui.review_view import Choice, Finding, ListedGame, MatchView, ReviewRow, ReviewViews
from bot.ui.run_words import group_name
from bot.ui.scenes import names, situation_scene, with_play
from core import CubeAction, Game, Move, Roll, Run, Win
from core.actions import Action
from core.notation import Notation
from renderer import Scene

_NAME_ON_A_BANNER = 12


class _Decision(NamedTuple):
    game: Game
    action: Move | CubeAction | None
    """None is to roll without doubling, or after the roll a play that the record lacks."""
    line: scoresheet.Line = scoresheet.Line()
    """This has the figures that belong in the decision's row."""
    earlier: Sequence[Action] = ()
    """These are the actions of its turn that came before it."""


async def _match(reader: Transaction, study_id: str) -> MatchView | None:
    if not (study := await reader.get(STUDY, study_id)):
        return None
    # A study learns its players only when its job begins.
    table = await reader.get(TABLE, study.table) if study.table else None
    summary: list[Text] = [(note,) for note in study.notes]
    return MatchView(
        room=study.view.room,
        table=study.table,
        people=tuple(player.person for player in (table or study).players),
        theme=study.terms.theme,
        games=tuple(_listed(study, game) for game in range(study.games)),
        opens_on=0 if study.whole else study.game,
        summary=[*wording.summary(study), ("",), *summary] if study.reviews else summary,
        percent=study.percent if study.unreviewed and not study.problem else None,
        problem=study.problem,
    )


def _listed(study: Study, game: int) -> ListedGame:
    label, review = _("Game {n}").format(n=game + 1), study.reviews.get(game)
    if review and review.start and study.terms.length != 1:
        label += " · {}–{}".format(*review.start.score)
    return ListedGame(label, len(review.blunders) if review else None)


async def _game(reader: Transaction, study_id: str, game: int, profile: Profile) -> list[ReviewRow]:
    study = await reader.get(STUDY, study_id)
    if not study or not (review := study.reviews.get(game)):
        return []
    terms = replace(study.terms, numbers=profile.numbers or study.terms.numbers)
    study = replace(study, terms=terms)
    mistakes = {blunder.game: blunder for blunder in review.blunders}
    if not (sheet := await scoresheet.read(reader, study_id, game)):
        rows = [_row(study, review, each, mistakes[each.game]) for each in _mistakes_only(review)]
        return rows or [_empty_row(study, review)]
    rows = []
    for turn in scoresheet.replayed(sheet):
        for decision in _decisions(turn, mistakes):
            rows.append(_row(study, review, decision, mistakes.get(decision.game)))
        await asyncio.sleep(0)  # A whole game takes long enough to delay other people's moves.
    return [*rows, _last_row(study, review, turn.games[-1])]


VIEWS = ReviewViews(_match, _game)


def _decisions(turn: scoresheet.ReplayedTurn, mistakes: Container[Game]) -> Iterator[_Decision]:
    """Yield a turn's play and cube actions, and a double that it missed.

    Any other choice not to double has no row, so its figures go with those of the play.
    """
    line, on_cube = turn.line, scoresheet.Line(cube=turn.line.cube)
    for done, (action, game) in enumerate(zip(turn.actions, turn.games, strict=False)):
        if isinstance(action, Move):
            yield _Decision(game, action, line, turn.actions[:done])
        elif isinstance(action, CubeAction) or game in mistakes:
            yield _Decision(game, None if isinstance(action, Roll) else action, on_cube)
            line = replace(line, cube=None)
    if turn.actions and isinstance(turn.actions[-1], Roll):
        yield _Decision(turn.games[-1], None, line, turn.actions)


def _mistakes_only(review: Review) -> Iterator[_Decision]:
    """Yield what is known of a game that has no scoresheet."""
    for blunder in sorted(review.blunders, key=lambda each: (each.turn, bool(each.game.roll))):
        mistake = blunder.mistake
        action = Move.by(mistake.played.steps) if isinstance(mistake, Mistake) else mistake.played
        yield _Decision(blunder.game, action)


def _row(study: Study, review: Review, decision: _Decision, blunder: Blunder | None) -> ReviewRow:
    game, action = decision.game, decision.action
    scene = _scene(study, review, game)
    numbers = notation(scene.numbering, game.turn)
    figures = wording.mistake_figures(study, blunder) if blunder else _figures(decision, numbers)
    if game.roll and (cube := decision.line.cube):
        gap: list[Text] = [("",)] if figures else []
        figures += [*gap, (_("Before the roll"),), *cube_figures(on_doubling(cube), game.rules)]
    return ReviewRow(
        scene=scene,
        turn=game.turns_played + 1,
        chance=_chance_after(review, game),
        played=_choice(scene, game, action),
        roll=_roll(decision),
        position_id=review.situation(game).position_id if review.start else "",
        remark="" if blunder else _remark(decision, study.players[game.actor].person.is_bot),
        finding=_finding(study, scene, blunder) if blunder else None,
        figures=figures,
    )


def _roll(decision: _Decision) -> str:
    game = decision.game
    if isinstance(game.roll, Run) and not game.is_thrown(reversed(decision.earlier)):
        return group_name(game.roll)
    return str(game.roll or "")


def _chance_after(review: Review, game: Game) -> float:
    """Find White's chance after a choice. A play ends its turn.

    A cube action and inherited steps do not, since the player has yet to roll.
    """
    before = review.start.game.turns_played if review.start else 0
    inherited = isinstance(game.roll, Run) and game.roll.inherited
    turns_done = game.turns_played - before + bool(game.roll and not inherited)
    return review.chances[min(turns_done, len(review.chances) - 1)]


def _remark(decision: _Decision, by_bot: bool) -> str:
    """Say what there is to say of a choice that is not among the review's mistakes."""
    game, action, line, _earlier = decision
    if game.roll and not action:
        return _("This roll has no legal play to judge.")
    if line.by_engine:
        return ""
    if game.roll and not line.play:
        return _("There was no choice here.")
    if by_bot and (lost := _loss(decision)) >= ERROR:
        return _("The bot made a mistake here ({cost}).").format(cost=cost(lost))
    return _("No mistake here.")


def _loss(decision: _Decision) -> float:
    game, action, line, _earlier = decision
    if game.roll or not line.cube:
        return line.better.figures.equity - line.play.equity if line.better and line.play else 0.0
    advice = on_answering(line.cube) if game.doubled else on_doubling(line.cube)
    return 0.0 if action is advice.best else advice.margin


def _figures(decision: _Decision, numbers: Notation) -> list[Text]:
    """Give a choice's figures from the scoresheet, beside those of any play that was better."""
    game, action, line, _earlier = decision
    if line.cube and not game.roll:
        return cube_figures(on_doubling(line.cube), game.rules)
    if not (line.play and isinstance(action, Move)):
        return []
    played = _advice(game, action, line.play, _loss(decision))
    if not line.better:
        return play_figures(played, game.rules, numbers)
    better = _advice(game, line.better.move, line.better.figures, 0.0)
    return mistake_figures(Mistake(played, better), game.rules, numbers)


def _advice(game: Game, move: Move, figures: PlayFigures, lost: float) -> Advice:
    steps = dealer.turn_of(game).follow(move.steps).steps
    return Advice(steps, sum(figures.chances[: len(Win)]), lost, figures=figures)


def _last_row(study: Study, review: Review, game: Game) -> ReviewRow:
    scene = replace(
        _scene(study, review, game), turn=None, dice=(), run=None, banner=_("No result")
    )
    if result := game.result:
        who = first_words(scene.names[result.winner], _NAME_ON_A_BANNER)
        banner = _("{who} wins").format(who=who)
        scene = replace(scene, banner=banner, subtitle=points(result.points))
    ending = Choice(" · ".join(filter(None, (scene.banner, scene.subtitle))))
    return ReviewRow(scene=scene, turn=game.turns_played, chance=review.chances[-1], played=ending)


def _empty_row(study: Study, review: Review) -> ReviewRow:
    rules, nothing = study.terms.rules, _("No mistakes to show.")
    scene = Scene(rules.variant, rules.start, study.terms.numbering, subtitle=nothing)
    return ReviewRow(scene=scene, turn=0, chance=review.chances[-1], played=Choice(nothing))


def _scene(study: Study, review: Review, game: Game) -> Scene:
    scene = situation_scene(review.situation(game), study.terms.numbering)
    # Another site's 1 point match is judged at a score that it never had.
    score = scene.score if study.terms.length > 1 else None
    return replace(scene, score=score, names=names(study.players))


def _choice(scene: Scene, game: Game, action: Move | CubeAction | None) -> Choice:
    if not isinstance(action, Move):
        return Choice("…" if game.roll else _(CUBE_CHOICES[action]).capitalize())
    if not action.steps:
        return Choice(_("Cannot move"))
    steps = dealer.turn_of(game).follow(action.steps).steps
    label = picker.label(steps, notation(scene.numbering, game.turn))
    return Choice(label, with_play(scene, game, steps).arrows)


def _finding(study: Study, scene: Scene, blunder: Blunder) -> Finding:
    mistake = blunder.mistake
    if isinstance(mistake, Mistake):
        better = _choice(scene, blunder.game, Move.by(mistake.better.steps))
        reason, numbers = mistake.better.reason, notation(scene.numbering, blunder.seat)
        why = reason_text(reason, numbers) if reason else ""
    else:
        better, why = _choice(scene, blunder.game, mistake.advice.best), mistake.advice.reason
    return Finding(
        "blunder" if blunder.loss >= BLUNDER else "error",
        cost(blunder.loss),
        better,
        # Both choices are on buttons just above it, so they are repeated only for want of a reason.
        [(why,)] if why else wording.mistake_reason(study, blunder),
    )
