"""Define a lesson: a few sentences, a position and one task. The learner is always White."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.base.language import mark
from bot.engine.reasons import Idea
from bot.rooms.terms import Terms
from bot.tables.dealer import turn_of
from bot.tables.table import notation
from core import Play, Roll, Rules, Seat
from core.dice import Run
from core.game import Cube, Game
from core.notation import Notation, read
from core.numbering import Numbering


class Goal(NamedTuple):
    """This task asks for something that only the lesson's play achieves."""

    text: str
    praise: str
    misses: Mapping[int, str]
    """This says why a play fails, by the first of these points on which it leaves a checker."""
    otherwise: str


class BestPlay(NamedTuple):
    idea: Idea
    tempting: str
    """This is a runner-up, and the coach's reason against it is the lesson's idea."""
    text: str = mark("Find the best play.")


class AnswerChoice(NamedTuple):
    label: str
    reason: str
    right: bool = False


class Question(NamedTuple):
    text: str
    choices: tuple[AnswerChoice, ...]
    cube: bool = False
    doubled: bool = False
    """Black has offered the cube."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """A lesson's texts name points as the picture does, but its position in each side's own."""

    key: str
    """This is its name in a person's progress, which outlives a change of order."""
    title: str
    teaching: str
    rules: Rules
    position: str
    roll: str
    play: str
    """This is the answer, or what illustrates the answer to a question."""
    task: Goal | BestPlay | Question
    run: Run | None = None
    """This is what is left to play of the roll, if it runs."""

    @property
    def game(self) -> Game:
        position = self.rules.position(self.position)
        if isinstance(self.task, Question) and self.task.doubled:
            return Game(self.rules, position.swapped(), Seat.BLACK, Cube(), doubled=True)
        cube = Cube() if isinstance(self.task, Question) and self.task.cube else None
        roll = self.run or (Roll.parse(self.roll) if self.roll else None)
        return Game(self.rules, position, Seat.WHITE, cube, roll)

    @property
    def numbering(self) -> Numbering:
        return Terms(self.rules).numbering

    @property
    def notation(self) -> Notation:
        return notation(self.numbering, Seat.WHITE)

    @property
    def answer(self) -> Play:
        return self.read(self.play)

    def read(self, play: str) -> Play:
        return read(turn_of(self.game), play, Notation(self.numbering))


class Chapter(NamedTuple):
    title: str
    lessons: tuple[Lesson, ...]


def advice(
    idea: Idea,
    title: str,
    teaching: str,
    rules: Rules,
    position: str,
    *,
    roll: str,
    best: str,
    tempting: str,
) -> Lesson:
    """Make a lesson in one of the coach's ideas."""
    return Lesson(idea, title, teaching, rules, position, roll, best, BestPlay(idea, tempting))
