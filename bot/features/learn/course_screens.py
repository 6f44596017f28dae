"""Show the course's and a chapter's contents. Each has a picture, so a lesson can replace it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import Button, command_button, rows
from bot.chat.screen import Screen
from bot.chat.text import Bold, Text, lines
from bot.features.learn.lesson import Chapter, Lesson
from bot.features.learn.lessons import (
    CHAPTERS,
    COURSE,
    MAIN_CHAPTERS,
    Progress,
    first_chapter,
    number_of,
)
from bot.ui import game_choice
from bot.ui.guide import play_the_bot
from bot.ui.labels import GAMES
from renderer import Scene


def learn_button(label: str, words: object = "", *, primary: bool = False) -> Button:
    button = command_button(label, f"learn {words}".strip(), in_place=True)
    return replace(button, style="primary") if primary else button


def chapter_button(label: str, chapter: Chapter) -> Button:
    return learn_button(label, f"chapter {CHAPTERS.index(chapter) + 1}")


def lesson_button(lesson: Lesson) -> Button:
    """Make a button that opens a lesson in a message of its own."""
    label = _("Open lesson {number}").format(number=number_of(lesson))
    return command_button(label, f"learn {number_of(lesson)}", "primary")


def invitation(link: str) -> Screen:
    text = _("Lessons are personal, so I give them in a private chat. Send me /learn there.")
    return Screen((text,), ((Button(_("Open the lessons"), "", url=link),),) if link else ())


def contents(progress: Progress) -> Screen:
    """List the chapters. Their buttons are numbers, so that it all fits on a phone's screen."""
    text: list[Text | str] = [("🎓 ", Bold(_("Learn to play")))]
    numbers = []
    for number, one in enumerate(MAIN_CHAPTERS, 1):
        tick = _tick(all(map(progress.has, one.lessons)))
        text.append(f"{tick} {number}. {_(one.title)} · {_share(one.lessons, progress)}")
        numbers.append(chapter_button(str(number), one))
    if lesson := progress.next:
        label = _("Continue") if any(map(progress.has, COURSE)) else _("Start learning")
        onward = [learn_button(label, number_of(lesson), primary=True)]
        up_next = _("Next is lesson {number}: {title}")
        text.append(up_next.format(number=number_of(lesson), title=_(lesson.title)))
    else:
        onward = [play_the_bot(game, "primary") for game in game_choice.FIRST_GAMES]
        text.append(_("You have solved every lesson. Time for a game!"))
    more = learn_button(game_choice.more_label(), game_choice.MORE)
    buttons = rows(numbers) + rows([*onward, more])
    return Screen(lines(text), buttons, _cover(COURSE, _("Lessons"), progress))


def games() -> Screen:
    screen = game_choice.screen(
        _("Which game would you like to learn?"),
        lambda name, game: chapter_button(name, first_chapter(game)),
    )
    first = COURSE[0]
    cover = Scene(first.rules.variant, first.rules.start, first.numbering, banner=_("Lessons"))
    back = rows([learn_button(_("All chapters"))])
    return replace(screen, buttons=screen.buttons + back, scene=cover)


def chapter(chapter: Chapter, progress: Progress) -> Screen:
    lessons = chapter.lessons
    first = next((lesson for lesson in lessons if not progress.has(lesson)), None)
    text = [f"{_tick(progress.has(one))} {number_of(one)}. {_(one.title)}" for one in lessons]
    numbers = [
        learn_button(str(number_of(one)), number_of(one), primary=one is first) for one in lessons
    ]
    games = {lesson.rules.variant for lesson in lessons}
    banner = _(GAMES[games.pop()]) if len(games) == 1 else _("Lessons")
    return Screen(
        lines([("🎓 ", Bold(_(chapter.title))), "", *text]),
        rows(numbers) + rows([learn_button(_("All chapters"))]),
        _cover(lessons, banner, progress),
    )


def _cover(lessons: Sequence[Lesson], banner: str, progress: Progress) -> Scene:
    rules, numbering = lessons[0].rules, lessons[0].numbering
    solved = _("Solved: {share}").format(share=_share(lessons, progress))
    return Scene(rules.variant, rules.start, numbering, banner=banner, subtitle=solved)


def _share(lessons: Sequence[Lesson], progress: Progress) -> str:
    return f"{sum(map(progress.has, lessons))}/{len(lessons)}"


def _tick(done: bool) -> str:
    return "✅" if done else "▫️"
