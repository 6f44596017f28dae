"""Answer `/learn` with the contents, a chapter or a lesson. An attempt lives in its buttons."""

import asyncio
import re

from bot.base.language import _
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal, Screen
from bot.engine.clues import explain
from bot.engine.reasons import Reason, reason_text
from bot.features.learn import course_screens, lesson_board
from bot.features.learn.lesson import BestPlay, Goal, Lesson, Question
from bot.features.learn.lessons import CHAPTERS, LESSONS, PROGRESS, Progress, first_chapter
from bot.tables import picker
from bot.tables.dealer import turn_of
from bot.ui.aliases import in_english
from bot.ui.context import RequestContext
from bot.ui.game_choice import MORE
from core import NardyError, Play
from core.games import TYPED_GAMES
from core.position import HEAD

_CHAPTER = re.compile(r"chapter\s*([0-9]{1,4})")
_LESSON = re.compile(r"(?:lesson)?\s*[#№]?\s*([0-9]{1,4})\.?")


async def learn(request: RequestContext, command: Command) -> Answer:
    if not request.chat.private and not request.platform.private_replies:
        return Answer(screen=course_screens.invitation(request.platform.link("learn")))
    progress = await request.tx.get(PROGRESS, request.sender.id) or Progress()
    words, attempt = command.words.strip().lower(), ""
    if command.pressed:
        words, _colon, attempt = words.partition(":")
    words = in_english(words)
    if not words:
        screen = course_screens.contents(progress)
    elif words == MORE:
        screen = course_screens.games()
    elif game := TYPED_GAMES.get(words):
        screen = course_screens.chapter(first_chapter(game), progress)
    elif (found := _CHAPTER.fullmatch(words)) and 1 <= int(found[1]) <= len(CHAPTERS):
        screen = course_screens.chapter(CHAPTERS[int(found[1]) - 1], progress)
    elif (found := _LESSON.fullmatch(words)) and 1 <= int(found[1]) <= len(LESSONS):
        lesson = LESSONS[int(found[1]) - 1]
        # Finding the coach's reason tries every roll, which is too slow for the event loop.
        screen, solved = await asyncio.to_thread(_tried, lesson, attempt)
        if solved and not progress.has(lesson):
            request.tx.put(PROGRESS, request.sender.id, progress.after(lesson))
    else:
        text = _("The lessons are numbered 1 to {last}. Try /learn 1, or /learn for the list.")
        raise Refusal(text.format(last=len(LESSONS)))
    return Answer(screen=screen, private=True)


def _tried(lesson: Lesson, attempt: str) -> tuple[Screen, bool]:
    """Return the screen after a choice's number, a draft or `SHOW`, and whether that solves it."""
    task, shown = lesson.task, attempt == lesson_board.SHOW
    if isinstance(task, Question):
        if not attempt:
            return lesson_board.question(lesson, task), False
        for number, choice in enumerate(task.choices):
            if attempt == str(number) or (shown and choice.right):
                return lesson_board.chosen(lesson, choice, shown=shown), choice.right and not shown
        raise _stale()
    try:
        play = lesson.answer if shown else picker.drafted(lesson.game, attempt)
    except NardyError:
        raise _stale() from None
    if not turn_of(lesson.game).is_whole(play):
        return lesson_board.moving(lesson, attempt), False
    right = play.position == lesson.answer.position
    reason = _why_right(lesson, task) if right else _why_wrong(lesson, task, play)
    return lesson_board.played(lesson, play, reason, shown=shown), right and not shown


def _stale() -> Refusal:
    return Refusal(_("This button no longer works. /learn opens the lessons."))


def _why_right(lesson: Lesson, task: Goal | BestPlay) -> str:
    if isinstance(task, Goal):
        return _(task.praise)
    tempting = lesson.read(task.tempting)
    reason = reason_against(lesson, tempting)
    assert reason, "a lesson's tempting play is one that the coach has a reason against"
    return _("That is better than {other}. {reason}").format(
        other=picker.label(tempting.steps, lesson.notation),
        reason=reason_text(reason, lesson.notation),
    )


def _why_wrong(lesson: Lesson, task: Goal | BestPlay, play: Play) -> str:
    if isinstance(task, Goal):
        mine = play.position.mine
        held = {lesson.notation.name(point) for point in range(1, HEAD + 1) if mine[point]}
        found = (text for point, text in task.misses.items() if str(point) in held)
        return _(next(found, task.otherwise))
    if reason := reason_against(lesson, play):
        text = reason_text(reason, lesson.notation)
        return _("There is a better play. {reason}").format(reason=text)
    return _("The engine rates another play higher, though no single reason stands out.")


def reason_against(lesson: Lesson, play: Play) -> Reason | None:
    return explain(lesson.rules, lesson.game.position, lesson.answer.position, play.position)
