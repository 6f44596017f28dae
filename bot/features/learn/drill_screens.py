"""Show a drill: how it stands, a blunder to solve, and the verdict on an answer."""

import re
from dataclasses import replace
from typing import NamedTuple, Self

from bot.base.language import _, figure, ngettext
from bot.chat.buttons import Button, Keyboard, Style, command_button, rows
from bot.chat.screen import Exercise, Screen
from bot.chat.text import Bold, Text, lines, phrase
from bot.engine.advice import CUBE_CHOICES, Mistake
from bot.features.learn.course_screens import lesson_button
from bot.features.learn.deck import Card, Deck
from bot.features.learn.lessons import lesson_on
from bot.tables import picker
from bot.tables.dealer import turn_of
from bot.tables.table import notation
from bot.ui.advice import cost, cube_lines, reason_of
from bot.ui.figures import id_to_copy, mistake_figures
from bot.ui.labels import GAMES, duration
from bot.ui.move_rows import move_rows, page_of
from bot.ui.position_notes import run_line
from bot.ui.scenes import situation_scene, with_play
from core import CubeAction, Play, Roll, Run, Seat
from core.notation import Notation

NEXT, SHOW = "next", "?"
_FIGURES, _MORE_STEPS = "f", "m"
_ATTEMPT = re.compile(r"([0-9a-f]{8}):([0-9]{1,6}):([a-z]?):(.*)")


class Attempt(NamedTuple):
    """This is what a drill's button sends back."""

    card: str
    tries: int
    """The card had been tried so often when it was set."""
    view: str = ""
    answer: str = ""
    """This is a draft, a `cube_answer` or `SHOW`."""

    @classmethod
    def read(cls, words: str) -> Self | None:
        found = _ATTEMPT.fullmatch(words)
        return cls(found[1], int(found[2]), found[3], found[4]) if found else None

    def button(self, label: str, answer: str, view: str = "") -> Button:
        return _button(label, f"{self.card}:{self.tries}:{view}:{answer}")


def cube_answer(action: CubeAction | None) -> str:
    return action.value if action else "roll"


def overview(deck: Deck, waiting: int, now: float) -> Screen:
    """Say what there is to solve, and which kind of mistake costs most."""
    title = phrase(_("🎯 <b>Your own blunders</b>"))
    if not deck.cards:
        how = _(
            "There are none yet. Review a game of yours, or send me a match file,"
            " and its blunders come here for you to solve."
        )
        return Screen(lines([title, how]), ((command_button(_("Review my last game"), "review"),),))
    text: list[Text | str] = [title, _standing(deck, waiting, now)]
    buttons = [_button(_("Solve them"), NEXT, "primary")] if waiting else []
    if weakness := deck.weakness:
        lesson = lesson_on(weakness.kind)
        costs = ngettext(
            "Missing this led to {n} blunder, and cost you {loss} pt.",
            "Missing this led to {n} blunders, and cost you {loss} pt.",
            weakness.blunders,
        )
        text += [
            "",
            phrase(_("The lesson that you need most: <b>{title}</b>"), title=_(lesson.title)),
            costs.format(n=weakness.blunders, loss=figure(weakness.loss, ".2f")),
        ]
        buttons.append(replace(lesson_button(lesson), style="plain"))
    latest = deck.cards[-1]
    scene = situation_scene(latest.situation, latest.numbering)
    scene = replace(scene, turn=None, dice=(), run=None, score=None, cube=None, banner=_("Drill"))
    return Screen(lines(text), rows(buttons), scene)


def _standing(deck: Deck, waiting: int, now: float) -> str:
    later = [card.due for card in deck.cards if card.due is not None]
    counts = _("To solve now: {waiting}. Learnt: {learnt} of {all}.").format(
        waiting=waiting, learnt=len(deck.cards) - len(later), all=len(deck.cards)
    )
    if waiting:
        return counts
    if not later or min(later) <= now:
        return counts + " " + _("Review another game for more.")
    back = _("One that you missed comes back in {time}.")
    return f"{counts} {back.format(time=duration(min(later) - now))}"


def task(card: Card, attempt: Attempt) -> Screen:
    game, exercise = card.situation.game, None
    scene = situation_scene(card.situation, card.numbering)
    others = [attempt.button(_("Show me"), SHOW)]
    if isinstance(card.mistake, Mistake):
        question = _find_the_play(game.roll)
        so_far = picker.drafted(game, attempt.answer)
        scene = with_play(scene, game, so_far.steps)
        exercise = Exercise(game, attempt.button("", "").data, attempt.answer.replace("-", ""))
        answers, going_on = _moves(card, attempt, so_far)
        others = going_on + others
    elif game.doubled:
        question = (_("You are White, and Black doubles. Do you take?"),)
        answers = _cube_answers(attempt, {CubeAction.TAKE: _("Take"), CubeAction.PASS: _("Pass")})
    else:
        question = (_("You are White, and it is your roll. Do you double?"),)
        answers = _cube_answers(attempt, {CubeAction.DOUBLE: _("Double"), None: _("No double")})
    again = [_("You missed this one before.")] if card.tries else []
    caption = lines([_heading(card), *again, question])
    return Screen(caption, answers + rows(others), scene, question=question, exercise=exercise)


def _find_the_play(roll: Roll | None) -> Text:
    if not isinstance(roll, Run):
        return phrase(_("You are White, with <b>{roll}</b>. Find the best play."), roll=roll)
    text = _("You are White. {run}. Find the best play of the {die}s.")
    return phrase(text, run=run_line(roll), die=roll.high)


def _heading(card: Card) -> Text:
    game = _(GAMES[card.situation.game.rules.variant])
    return phrase(_("🎯 <b>Drill</b> · {game}"), game=game)


def _cube_answers(attempt: Attempt, labels: dict[CubeAction | None, str]) -> Keyboard:
    return rows([attempt.button(label, cube_answer(action)) for action, label in labels.items()])


def _moves(card: Card, attempt: Attempt, so_far: Play) -> tuple[Keyboard, list[Button]]:
    """Return the rows of moves, and the buttons that go back or turn the page."""
    draft, second = attempt.answer, attempt.view == _MORE_STEPS
    picks = picker.picks(turn_of(card.situation.game), so_far, _notation(card))
    others = [attempt.button(_("Back"), picker.shortened(draft))] if draft else []
    listed, other_page = page_of(picks, second=second)
    if other_page:
        others.append(attempt.button(other_page, draft, "" if second else _MORE_STEPS))
    moves = move_rows(
        listed, lambda pick: attempt.button(pick.label, picker.extended(draft, pick.play))
    )
    return moves, others


def verdict(card: Card, attempt: Attempt, play: Play | None, *, right: bool) -> Screen:
    """Judge an answer, which for the checkers is a `play`, and show the best one."""
    game, mistake, numbers = card.situation.game, card.mistake, _notation(card)
    scene, figures = situation_scene(card.situation, card.numbering), attempt.view == _FIGURES
    text: list[Text | str] = [_heading(card), _mark(card, attempt, play, right=right), ""]
    if isinstance(mistake, Mistake):
        scene = with_play(scene, game, mistake.better.steps)
        best = phrase(_("<b>Best: {play}</b>"), play=picker.label(mistake.better.steps, numbers))
        reason = reason_of(mistake.better, numbers)
        why = [best, (reason,)] if reason else [best]
        played = picker.label(mistake.played.steps, numbers)
    else:
        why, played = list(cube_lines(mistake.advice)), _(CUBE_CHOICES[mistake.played])
    if figures:
        text += [
            *mistake_figures(mistake, game.rules, numbers),
            id_to_copy(card.situation),
        ]
    else:
        then = _("In the game you chose {play}: {cost}.")
        text += [*why, then.format(play=played, cost=_cost(card.loss))]
    label, view = (_("Reason"), "") if figures else (_("Figures"), _FIGURES)
    buttons = [attempt.button(label, attempt.answer, view), _button(_("Next ›"), NEXT, "primary")]
    return Screen(lines(text), rows(buttons), scene)


def _mark(card: Card, attempt: Attempt, play: Play | None, *, right: bool) -> Text:
    if attempt.answer == SHOW:
        return (_("💡 Here is the answer. This one will come back."),)
    if not play:
        return (_("✅ Right.") if right else _("❌ No. This one will come back."),)
    chosen, lost = Bold(picker.label(play.steps, _notation(card))), card.loss_of(play)
    if lost is None:
        return phrase(
            _("❌ {play} is not among the best plays. This one will come back."), play=chosen
        )
    if not right:
        text = _("❌ {play} is worse: {cost}. This one will come back.")
        return phrase(text, play=chosen, cost=_cost(lost))
    if lost:
        return phrase(_("✅ Good: {play} is within a hair of the best."), play=chosen)
    return (_("✅ Right."),)


def _cost(loss: float) -> str:
    return cost(loss).replace(" ", "\u00a0")


def _notation(card: Card) -> Notation:
    return notation(card.numbering, Seat.WHITE)


def _button(label: str, words: str, style: Style = "plain") -> Button:
    return command_button(label, f"drill {words}", style, in_place=True)
