"""Put the lessons in order, numbered from 1 across the chapters, and keep a person's progress."""

from dataclasses import dataclass
from itertools import groupby

from bot.base.language import mark
from bot.features.learn.lesson import Chapter, Lesson
from bot.features.learn.lessons import (
    endings,
    long_rules,
    long_strategy,
    more_games,
    short_rules,
    short_strategy,
)
from bot.store.records import Kind
from bot.ui.labels import GAMES
from core import Variant

MAIN_CHAPTERS = (
    Chapter(mark("Long nardy: the rules"), long_rules.LESSONS),
    Chapter(mark("Backgammon: the rules"), short_rules.LESSONS),
    Chapter(mark("Long nardy: strategy"), long_strategy.LESSONS),
    Chapter(mark("Backgammon: strategy"), short_strategy.LESSONS),
    Chapter(mark("The finish, in both games"), endings.LESSONS),
)
"""These are the course. Each further game has a chapter apart, for those who ask for it."""
CHAPTERS = (
    *MAIN_CHAPTERS,
    *(
        Chapter(GAMES[game], tuple(lessons))
        for game, lessons in groupby(more_games.LESSONS, lambda lesson: lesson.rules.variant)
    ),
)
COURSE = tuple(lesson for chapter in MAIN_CHAPTERS for lesson in chapter.lessons)
LESSONS = tuple(lesson for chapter in CHAPTERS for lesson in chapter.lessons)


def number_of(lesson: Lesson) -> int:
    return LESSONS.index(lesson) + 1


def lesson_on(key: str) -> Lesson:
    return next(lesson for lesson in LESSONS if lesson.key == key)


def chapter_of(lesson: Lesson) -> Chapter:
    return next(chapter for chapter in CHAPTERS if lesson in chapter.lessons)


def first_chapter(game: Variant) -> Chapter:
    return next(chapter for chapter in CHAPTERS if chapter.lessons[0].rules.variant is game)


def following(lesson: Lesson) -> Lesson | None:
    """Return the next lesson of the course or, outside it, of the same chapter."""
    series = COURSE if lesson in COURSE else chapter_of(lesson).lessons
    return next(iter(series[series.index(lesson) + 1 :]), None)


@dataclass(frozen=True, slots=True)
class Progress:
    solved: tuple[str, ...] = ()
    """These are the keys of lessons, the latest last."""

    def has(self, lesson: Lesson) -> bool:
        return lesson.key in self.solved

    def after(self, lesson: Lesson) -> "Progress":
        return self if self.has(lesson) else Progress((*self.solved, lesson.key))

    @property
    def next(self) -> Lesson | None:
        """Go onward in the course from its latest lesson solved, and only then back to the rest."""
        places = {one.key: at for at, one in enumerate(COURSE)}
        latest = next((places[key] for key in reversed(self.solved) if key in places), 0)
        return next((one for one in COURSE[latest:] + COURSE[:latest] if not self.has(one)), None)


PROGRESS = Kind("lessons", Progress)
