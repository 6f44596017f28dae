"""A study's message: progress, then a chart, then the costliest decisions as boards."""

from dataclasses import replace

from bot.engine.advice import Mistake
from bot.engine.cube_advice import CUBE_CHOICES
from bot.engine.review import Blunder, CubeMistake, Performance, Review
from bot.language import _
from bot.play.taps import Tap, Verb
from bot.review.study import Study
from bot.screens.coaching import cube_lines, mistake_lines
from bot.screens.rows import rows
from bot.screens.scenes import game_scene, with_play
from bot.screens.screen import Bold, Button, Keyboard, Screen, Text
from bot.screens.wording import MARKS, count, help_taken, lines, name, signed
from core import Seat
from core.notation import Notation
from renderer import Chart, Scene


def study_screen(study: Study) -> Screen:
    if study.problem and not study.players:
        return Screen((study.problem,))
    title = f"Review of game {study.game + 1} of {study.games}" if study.games > 1 else "Review"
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
    state = "Stopped" if study.problem else f"{study.percent}%"
    scene = Scene(
        rules.variant, rules.start, study.terms.numbering, banner="Review", subtitle=state
    )
    doing = study.problem or f"Going over every decision: {state}"
    who = (*_player(study, Seat.WHITE), " vs ", *_player(study, Seat.BLACK))
    again = rows([_button(study, "Try again", study.game, "0")] if study.problem else [])
    return Screen(lines([(Bold(title),), doing, "", who]), again + _games(study), scene)


def _player(study: Study, seat: Seat) -> Text:
    return f"{MARKS[seat]} ", name(study.players[seat].person, 40)


def _summary(study: Study, review: Review) -> list[Text | str]:
    text: list[Text | str] = [
        (*_player(study, seat), f": {_performance(review.players[seat])}") for seat in Seat
    ]
    text += ["", "The costliest decisions:" if review.blunders else "No mistakes to show."]
    for number, blunder in enumerate(review.blunders, 1):
        cost = f", turn {blunder.turn}: −{blunder.loss:.2f} pt"
        text.append((f"{number}. ", *_player(study, blunder.seat), cost))
    text += ["", "The error rate is thousandths of a point lost a decision: lower is better."]
    return text


def _performance(performance: Performance) -> str:
    decisions = count(performance.decisions, "decision")
    parts = [f"error rate {performance.error_rate:.1f} in {decisions}"]
    if performance.luck is not None:
        parts.append(f"luck {signed(performance.luck, 2)} pt")
    return " · ".join(parts if performance.decisions else ["no decisions", *parts[1:]])


def _told(study: Study, blunder: Blunder) -> list[Text]:
    mistake, roll = blunder.mistake, blunder.game.roll
    decision = f"to play {roll}" if isinstance(mistake, Mistake) else "on the cube"
    title = (Bold(f"Mistake {study.page}"), ": ", *_player(study, blunder.seat))
    text: list[Text] = [(*title, f" {decision}, turn {blunder.turn}")]
    if isinstance(mistake, CubeMistake):
        return [*text, (f"Played: {CUBE_CHOICES[mistake.played]}",), *cube_lines(mistake.advice)]
    pictured = "what was played" if study.as_played else "the better play"
    notation = Notation(study.terms.numbering, blunder.seat)
    return [*text, *mistake_lines(mistake, notation), (f"The picture shows {pictured}.",)]


def _scene(study: Study, blunder: Blunder) -> Scene:
    scene, mistake = game_scene(blunder.game, study.terms.numbering), blunder.mistake
    if isinstance(mistake, CubeMistake):
        return scene
    return with_play(
        scene, blunder.game, (mistake.played if study.as_played else mistake.better).steps
    )


def _button(study: Study, label: str, game: int, page: str) -> Button:
    return Button(label, str(Tap(Verb.PAGE, study.id, game, page)))


def _pages(study: Study, review: Review) -> Keyboard:
    if not review.blunders:
        return ()
    pages = [
        replace(
            _button(study, f"No. {page}" if page else "Chart", study.game, str(page)),
            style="primary" if page == study.page else "plain",
        )
        for page in range(len(review.blunders) + 1)
    ]
    if not study.page or not isinstance(review.blunders[study.page - 1].mistake, Mistake):
        return rows(pages)
    view, label = ("better", "Show the better play")
    if not study.as_played:
        view, label = ("played", "Show what was played")
    return (*rows(pages), (_button(study, label, study.game, f"{study.page} {view}"),))


def _games(study: Study) -> Keyboard:
    around = {study.game - 1: "‹ Game {}", study.game + 1: "Game {} ›"}
    return rows(
        [
            _button(study, label.format(game + 1), game, "0")
            for game, label in around.items()
            if 0 <= game < study.games
        ]
    )
