"""Build a study's message: progress, then a chart, then the costliest decisions as boards."""

from dataclasses import replace

from bot.base.language import _, figure, ngettext
from bot.chat.buttons import Button, ButtonData, Keyboard, rows
from bot.chat.screen import Screen
from bot.chat.text import Bold, Text, lines, name, phrase
from bot.delivery.posted import MessagePlan, plan_for
from bot.engine.advice import CUBE_CHOICES, Mistake
from bot.engine.review import Blunder, CubeMistake, Performance, Review
from bot.features.review.study import KEPT_FOR, STUDY, Study
from bot.store.transaction import Transaction
from bot.tables.table import notation
from bot.ui.advice import cost, cube_lines, mistake_lines
from bot.ui.context import JobContext
from bot.ui.labels import MARKS, help_taken, signed
from bot.ui.scenes import game_scene, names, with_play
from core import Seat
from renderer import Scene
from renderer.scene import Chart

TURN_PAGE = "page"
"""This is the verb of a study's buttons, which carry its id in place of a table's."""


async def plan(context: JobContext, reader: Transaction, study_id: str) -> MessagePlan | None:
    """Tell the painter what a study's message must show."""
    if not (study := await reader.get(STUDY, study_id)):
        return None
    return await plan_for(
        reader, study_id, study.view, lambda: _screen(study), KEPT_FOR, study.owner
    )


def _screen(study: Study) -> Screen:
    if study.refused:
        return Screen((study.problem,))
    title = _("Review of game {n} of {games}") if study.games > 1 else _("Review")
    title = title.format(n=study.game + 1, games=study.games)
    review = study.reviews.get(study.game)
    if not review:
        return _waiting(study, title)
    buttons = _pages(study, review) + _games(study)
    if not study.page:
        marks = tuple(blunder.turn for blunder in review.blunders)
        chart = Chart(review.chances, marks, _("Chances of winning"), _("Turn"))
        heading: Text = (Bold(title), *(f" · {mark}" for mark in help_taken(study.players)))
        return Screen(lines([heading, *_summary(study, review)]), buttons, chart)
    blunder = review.blunders[study.page - 1]
    return Screen(lines(_told(study, blunder)), buttons, _scene(study, blunder))


def _waiting(study: Study, title: str) -> Screen:
    rules = study.terms.rules
    state = _("Stopped") if study.problem else f"{study.percent}%"
    scene = Scene(
        rules.variant, rules.start, study.terms.numbering, banner=_("Review"), subtitle=state
    )
    doing = study.problem or _("Going over every decision: {percent}").format(percent=state)
    who = phrase(
        _("{white} vs {black}"), white=_player(study, Seat.WHITE), black=_player(study, Seat.BLACK)
    )
    again = rows([_button(study, _("Try again"), study.game, "0")] if study.problem else [])
    return Screen(lines([(Bold(title),), doing, "", who]), again + _games(study), scene)


def _player(study: Study, seat: Seat) -> Text:
    return f"{MARKS[seat]} ", name(study.players[seat].person, 40)


def _summary(study: Study, review: Review) -> list[Text | str]:
    text: list[Text | str] = [
        (*_player(study, seat), f": {_performance(review.players[seat])}") for seat in Seat
    ]
    text += ["", _("The costliest decisions:") if review.blunders else _("No mistakes to show.")]
    for number, blunder in enumerate(review.blunders, 1):
        line, who = _("{n}. {who}, turn {turn}: {cost}"), _player(study, blunder.seat)
        text.append(phrase(line, n=number, who=who, turn=blunder.turn, cost=cost(blunder.loss)))
    text += ["", _("The error rate is thousandths of a point lost a decision: lower is better.")]
    return text


def _performance(performance: Performance) -> str:
    decisions = performance.decisions
    rate = ngettext(
        "error rate {rate} in {n} decision", "error rate {rate} in {n} decisions", decisions
    )
    parts = [
        rate.format(rate=figure(performance.error_rate, ".1f"), n=decisions)
        if decisions
        else _("no decisions")
    ]
    if performance.luck is not None:
        parts.append(_("luck {luck} pt").format(luck=signed(performance.luck, 2)))
    return " · ".join(parts)


def _told(study: Study, blunder: Blunder) -> list[Text]:
    mistake = blunder.mistake
    about = {"n": study.page, "who": _player(study, blunder.seat), "turn": blunder.turn}
    if isinstance(mistake, CubeMistake):
        return [
            phrase(_("<b>Mistake {n}</b>: {who} on the cube, turn {turn}"), **about),
            phrase(_("Played: {play}"), play=_(CUBE_CHOICES[mistake.played])),
            *cube_lines(mistake.advice),
        ]
    title = _("<b>Mistake {n}</b>: {who} to play {roll}, turn {turn}")
    pictured = _("The picture shows the better play.")
    if study.as_played:
        pictured = _("The picture shows what was played.")
    return [
        phrase(title, roll=blunder.game.roll, **about),
        *mistake_lines(mistake, notation(study.terms.numbering, blunder.seat)),
        (pictured,),
    ]


def _scene(study: Study, blunder: Blunder) -> Scene:
    scene, mistake = game_scene(blunder.game, study.terms.numbering), blunder.mistake
    scene = replace(scene, names=names(study.players))
    if isinstance(mistake, CubeMistake):
        return scene
    return with_play(
        scene, blunder.game, (mistake.played if study.as_played else mistake.better).steps
    )


def _button(study: Study, label: str, game: int, page: str) -> Button:
    return ButtonData(TURN_PAGE, study.id, game, page).button(label)


def _pages(study: Study, review: Review) -> Keyboard:
    if not review.blunders:
        return ()
    pages = [
        replace(
            _button(
                study, _("No. {n}").format(n=page) if page else _("Chart"), study.game, str(page)
            ),
            style="primary" if page == study.page else "plain",
        )
        for page in range(len(review.blunders) + 1)
    ]
    if not study.page or not isinstance(review.blunders[study.page - 1].mistake, Mistake):
        return rows(pages)
    view, label = ("better", _("Show the better play"))
    if not study.as_played:
        view, label = ("played", _("Show what was played"))
    return (*rows(pages), (_button(study, label, study.game, f"{study.page} {view}"),))


def _games(study: Study) -> Keyboard:
    around = {study.game - 1: _("‹ Game {n}"), study.game + 1: _("Game {n} ›")}
    return rows(
        [
            _button(study, label.format(n=game + 1), game, "0")
            for game, label in around.items()
            if 0 <= game < study.games
        ]
    )
