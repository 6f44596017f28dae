"""The course, in order. Lessons are numbered from 1 straight through the chapters."""

from bot.base.language import mark
from bot.features.learn.lesson import Chapter, Lesson
from bot.features.learn.lessons import (
    endings,
    long_rules,
    long_strategy,
    short_rules,
    short_strategy,
)

CHAPTERS = (
    Chapter(mark("Long nardy: the rules"), long_rules.LESSONS),
    Chapter(mark("Backgammon: the rules"), short_rules.LESSONS),
    Chapter(mark("Long nardy: strategy"), long_strategy.LESSONS),
    Chapter(mark("Backgammon: strategy"), short_strategy.LESSONS),
    Chapter(mark("The finish, in both games"), endings.LESSONS),
)
LESSONS = tuple(lesson for chapter in CHAPTERS for lesson in chapter.lessons)


def number_of(lesson: Lesson) -> int:
    return LESSONS.index(lesson) + 1


def chapter_of(lesson: Lesson) -> Chapter:
    return next(chapter for chapter in CHAPTERS if lesson in chapter.lessons)
