"""Show a lesson on the board: its task, and the verdict on an answer."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import Button, Keyboard, rows
from bot.chat.screen import Exercise, Screen
from bot.chat.text import Bold, Text, lines, phrase
from bot.features.learn.course_screens import chapter_button, learn_button
from bot.features.learn.lesson import AnswerChoice, Lesson, Question
from bot.features.learn.lessons import chapter_of, following, number_of
from bot.tables import picker
from bot.tables.dealer import turn_of
from bot.ui.guide import play_the_bot
from bot.ui.move_rows import move_rows
from bot.ui.scenes import game_scene, with_play
from core import Play
from renderer import Scene

SHOW = "show"


def question(lesson: Lesson, task: Question) -> Screen:
    choices = [_attempt(lesson, _(one.label), number) for number, one in enumerate(task.choices)]
    # A run's tag would give the answer away.
    return _task(lesson, rows(choices) + rows([_list(lesson)]), replace(_scene(lesson), run=None))


def moving(lesson: Lesson, draft: str) -> Screen:
    so_far = picker.drafted(lesson.game, draft)
    moves = move_rows(
        picker.picks(turn_of(lesson.game), so_far, lesson.notation),
        lambda pick: _attempt(lesson, pick.label, picker.extended(draft, pick.play)),
    )
    back = [_attempt(lesson, _("Back"), picker.shortened(draft))] if draft else []
    exercise = Exercise(lesson.game, _attempt(lesson, "", "").data, draft.replace("-", ""))
    buttons = moves + rows([*back, _list(lesson)])
    return _task(lesson, buttons, _scene(lesson, so_far), exercise)


def chosen(lesson: Lesson, choice: AnswerChoice, *, shown: bool) -> Screen:
    if not choice.right:
        return _wrong(lesson, _(choice.label), _(choice.reason), _scene(lesson))
    scene = _scene(lesson, lesson.answer if lesson.play else None)
    return _right(lesson, _(choice.label), _(choice.reason), scene, shown)


def played(lesson: Lesson, play: Play, reason: str, *, shown: bool) -> Screen:
    label, scene = picker.label(play.steps, lesson.notation), _scene(lesson, play)
    if play.position != lesson.answer.position:
        return _wrong(lesson, label, reason, scene)
    return _right(lesson, label, reason, scene, shown)


def _task(
    lesson: Lesson, buttons: Keyboard, scene: Scene, exercise: Exercise | None = None
) -> Screen:
    task: Text = (Bold(_(lesson.task.text)),)
    if lesson.roll:
        task = (*phrase(_("You are White, and your roll is {roll}."), roll=lesson.roll), " ", *task)
    caption = lines([_heading(lesson), _(lesson.teaching), "", task])
    return Screen(caption, buttons, scene, question=task, exercise=exercise)


def _wrong(lesson: Lesson, answer: str, reason: str, scene: Scene) -> Screen:
    verdict = phrase(_("❌ Not quite: <b>{answer}</b>"), answer=answer)
    buttons = [
        learn_button(_("Try again"), number_of(lesson), primary=True),
        _attempt(lesson, _("Show me"), SHOW),
    ]
    return Screen(lines([_heading(lesson), "", verdict, reason]), rows(buttons), scene)


def _right(lesson: Lesson, answer: str, reason: str, scene: Scene, shown: bool) -> Screen:
    verdict = _("💡 The answer: <b>{answer}</b>") if shown else _("✅ Right: <b>{answer}</b>")
    text: list[Text | str] = [_heading(lesson), "", phrase(verdict, answer=answer), reason]
    number, buttons = number_of(lesson), []
    if following(lesson):
        buttons.append(learn_button(_("Next lesson"), number + 1, primary=True))
    game: Keyboard = ()
    if lesson is chapter_of(lesson).lessons[-1]:
        text += ["", _("That ends the chapter. Try it out in a game, with the coach beside you.")]
        game = ((play_the_bot(lesson.rules.variant, words="coach"),),)
    again = [learn_button(_("Try it myself"), number)] if shown else []
    keyboard = rows(buttons) + game + rows([*again, _list(lesson)])
    return Screen(lines(text), keyboard, scene)


def _heading(lesson: Lesson) -> Text:
    heading = _("🎓 <b>Lesson {number}. {title}</b>")
    return phrase(heading, number=number_of(lesson), title=_(lesson.title))


def _attempt(lesson: Lesson, label: str, attempt: object) -> Button:
    return learn_button(label, f"{number_of(lesson)}:{attempt}")


def _list(lesson: Lesson) -> Button:
    return chapter_button(_("Lessons"), chapter_of(lesson))


def _scene(lesson: Lesson, play: Play | None = None) -> Scene:
    scene = game_scene(lesson.game, lesson.numbering)
    return with_play(scene, lesson.game, play.steps) if play else scene
