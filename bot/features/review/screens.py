"""Build a study's message: progress, then a summary with a chart, then each mistake's board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain

from bot.base.language import _
from bot.chat.buttons import Button, ButtonData, Keyboard, command_button, rows
from bot.chat.screen import LONGEST_CAPTION, Screen
from bot.chat.text import Bold, Text, length, lines, phrase
from bot.delivery.posted import MessagePlan, plan_for
from bot.engine.advice import Mistake
from bot.engine.performance import BLUNDER
from bot.features.review import wording
from bot.features.review.pages import Page
from bot.features.review.study import KEPT_FOR, STUDY, Finding, Study
from bot.rooms.rooms import ROOM
from bot.store.transaction import Transaction
from bot.ui.context import JobContext
from bot.ui.figures import id_to_copy
from bot.ui.labels import MARKS, help_taken, short_name
from bot.ui.position_notes import run_line
from bot.ui.scenes import names, situation_scene, with_play
from core import Run, Seat
from renderer import Scene
from renderer.scene import Chart

CLAIM = "claim"
"""This is the verb with which a person says which player of a file they are."""

_PINS = 3


async def plan(context: JobContext, reader: Transaction, study_id: str) -> MessagePlan | None:
    """Tell the painter what a study's message must show."""
    if not (study := await reader.get(STUDY, study_id)):
        return None
    step_through = None if study.refused else await _step_through(context, reader, study)

    def build() -> Screen:
        screen = _screen(study)
        if not step_through:
            return screen
        # A button that stands alone at the bottom shares its row, which keeps the board in sight.
        *above, last = screen.buttons or [()]
        if len(last) > 1:
            above, last = [*above, last], ()
        return replace(screen, buttons=(*above, *rows([*last, step_through()])))

    return await plan_for(reader, study_id, study.view, build, KEPT_FOR, study.owner)


async def _step_through(
    context: JobContext, reader: Transaction, study: Study
) -> Callable[[], Button] | None:
    """Return a function that makes the Step through button, if the platform has a touch board."""
    if not (room := await reader.get(ROOM, study.view.room)):
        return None
    platform, chat = context.locate(room, study.view.thread)
    board = platform.review_board
    return partial(board.review_button, chat, study.id) if board else None


def _screen(study: Study) -> Screen:
    if study.refused:
        return Screen((study.problem,))
    if not study.shown:
        return _waiting(study)
    return _mistake(study, study.findings) if study.page else _summary(study, study.findings)


def _title(study: Study) -> Bold:
    if study.games < 2:
        return Bold(_("Review"))
    title = _("Review of games 1–{games}") if study.whole else _("Review of game {n} of {games}")
    return Bold(title.format(n=study.game + 1, games=study.games))


def _waiting(study: Study) -> Screen:
    rules = study.terms.rules
    state = _("Stopped") if study.problem else f"{study.percent}%"
    scene = Scene(
        rules.variant, rules.start, study.terms.numbering, banner=_("Review"), subtitle=state
    )
    doing = study.problem or _("Going over every decision: {percent}").format(percent=state)
    white, black = (wording.player(study, seat) for seat in Seat)
    who = phrase(_("{white} vs {black}"), white=white, black=black)
    again = [Page.shown_by(study).button(study, _("Try again"))] if study.problem else []
    games = _games(study) if study.reviews else ()
    return Screen(lines([(_title(study),), doing, "", who]), rows(again) + games, scene)


def _summary(study: Study, findings: list[Finding]) -> Screen:
    heading: list[Text | str] = [
        (_title(study), *(f" · {mark}" for mark in help_taken(study.players))),
        *(f"⚠️ {note}" for note in study.notes),
    ]
    advice: list[Text | str] = [wording.costliest(study, findings[0].blunder)] if findings else []
    figures: list[Text | str] = ["", *wording.summary(study, study.shown.values())]
    key: list[Text | str] = [
        "",
        _("PR and the error rate measure what decisions lose: lower is better."),
    ]
    captions = (heading + advice + figures + key, heading + advice + figures, heading + figures)
    caption = next(text for text in map(lines, captions) if length(text) <= LONGEST_CAPTION)
    buttons = []
    if findings:
        label = _("Mistakes ({n})").format(n=len(findings))
        buttons.append(Page(study.game, study.whole, 1).button(study, label, "primary"))
    keyboard = rows(buttons) + _games(study) + rows(_drills(study))
    return Screen(caption, keyboard, _chart(study, findings))


def _chart(study: Study, findings: list[Finding]) -> Chart:
    """Chart the games end to end, with pins at the costliest mistakes."""
    shown = study.shown
    of_match = len(shown) > 1 and all(review.match_chances for review in shown.values())
    curves = [review.match_chances if of_match else review.chances for review in shown.values()]
    starts = dict(zip(shown, accumulate(map(len, curves), initial=0), strict=False))
    pins = tuple(
        starts[game] + blunder.turn - _turns_before(study, game)
        for game, blunder in findings[:_PINS]
    )
    title = _("Chances of winning the match") if of_match else _("Chances of winning")
    return Chart(tuple(chain(*curves)), pins, title, _("Turn"))


def _turns_before(study: Study, game: int) -> int:
    """Count the turns that a game from a given position is taken to have had already."""
    start = study.reviews[game].start
    return start.game.turns_played if start else 0


def _games(study: Study) -> Keyboard:
    if study.games < 2:
        return ()
    if study.whole:
        return ((Page().button(study, _("Game by game ›")),),)
    around = {study.game - 1: _("‹ Game {n}"), study.game + 1: _("Game {n} ›")}
    buttons = [
        Page(game).button(study, label.format(n=game + 1))
        for game, label in around.items()
        if 0 <= game < study.games
    ]
    buttons.insert(min(study.game, 1), Page(whole=True).button(study, _("All games")))
    return rows(buttons)


def _drills(study: Study) -> list[Button]:
    """Offer to drill the blunders. A file does not say which of its players has sent it."""
    found = (blunder for review in study.reviews.values() for blunder in review.blunders)
    seats = sorted({blunder.seat for blunder in found if blunder.loss >= BLUNDER})
    if study.table:
        return [command_button(_("Drill my blunders"), "drill next")] if seats else []
    label = _("Drill as {who}")
    return [
        ButtonData(CLAIM, study.id, seat).button(label.format(who=_short(study, seat)))
        for seat in seats
    ]


def _short(study: Study, seat: Seat) -> str:
    return f"{MARKS[seat]} {short_name(study.players[seat].person.name)}"


def _mistake(study: Study, findings: list[Finding]) -> Screen:
    game, blunder = findings[study.page - 1]
    review, mistake = study.reviews[game], blunder.mistake
    situation = review.situation(blunder.game)
    # Another site's 1 point match is judged at a score that it never had.
    scene = situation_scene(situation._replace(length=study.terms.length), study.terms.numbering)
    scene = replace(scene, names=names(study.players))
    tell = wording.mistake_figures if study.figures else wording.mistake_reason
    text: list[Text | str] = [*_heading(study, findings), "", *tell(study, blunder)]
    if isinstance(mistake, Mistake):
        pictured = mistake.played if study.as_played else mistake.better
        scene = with_play(scene, blunder.game, pictured.steps)
        better = _("The picture shows the better play.")
        text += ["", _("The picture shows what was played.") if study.as_played else better]
    if review.start:
        text.append(id_to_copy(situation))
    return Screen(lines(text), _mistake_buttons(study, findings), scene)


def _heading(study: Study, findings: list[Finding]) -> list[Text]:
    game, blunder = findings[study.page - 1]
    kind = _("blunder") if blunder.loss >= BLUNDER else _("error")
    title = _("<b>Mistake {n} of {all}</b> · {kind}")
    when = _("game {game}, turn {turn}") if study.games > 1 else _("turn {turn}")
    what = _("{who} to play {roll}, {when}")
    if not isinstance(blunder.mistake, Mistake):
        what = _("{who} on the cube, {when}")
    run = []
    if isinstance(blunder.game.roll, Run):
        what, run = "{who}, {when}", [run_line(blunder.game.roll)]
    return [
        phrase(title, n=study.page, all=len(findings), kind=kind),
        phrase(
            what,
            who=wording.player(study, blunder.seat),
            roll=blunder.game.roll,
            when=when.format(game=game + 1, turn=blunder.turn),
        ),
        *run,
    ]


def _mistake_buttons(study: Study, findings: list[Finding]) -> Keyboard:
    here, finding = Page.shown_by(study), findings[study.page - 1]
    around = {study.page - 1: _("‹ Previous"), study.page + 1: _("Next ›")}
    turning = [
        here._replace(page=page, as_played=False).button(study, label)
        for page, label in around.items()
        if 0 < page <= len(findings)
    ]
    figures = _("Reason") if study.figures else _("Figures")
    views = [here._replace(figures=not study.figures).button(study, figures)]
    if isinstance(finding.blunder.mistake, Mistake):
        label = _("Show better") if study.as_played else _("Show played")
        views.insert(0, here._replace(as_played=not study.as_played).button(study, label))
    leaving = [Page(study.game, study.whole).button(study, _("Summary"))]
    return rows(turning) + rows(views) + rows(leaving + _filters(study))


def _filters(study: Study) -> list[Button]:
    """Offer each choice of whose mistakes to page but the present one, if both have made some."""
    if len({blunder.seat for _game, blunder in replace(study, seat=None).findings}) < 2:
        return []
    first = Page.shown_by(study)._replace(page=1, as_played=False)
    labels = {None: _("Both")} | {seat: _("Only {who}").format(who=MARKS[seat]) for seat in Seat}
    return [
        first._replace(seat=seat).button(study, label)
        for seat, label in labels.items()
        if seat is not study.seat
    ]
