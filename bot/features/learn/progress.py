"""How far a person has come in the course."""

from dataclasses import dataclass

from bot.chat.intents import Person
from bot.features.learn.lesson import Lesson
from bot.features.learn.lessons import LESSONS
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Progress:
    solved: tuple[str, ...] = ()
    """The keys of lessons, the latest last."""

    def has(self, lesson: Lesson) -> bool:
        return lesson.key in self.solved

    def after(self, lesson: Lesson) -> "Progress":
        return self if self.has(lesson) else Progress((*self.solved, lesson.key))

    @property
    def next(self) -> Lesson | None:
        """Onward from the latest lesson solved, and only then back to those skipped."""
        latest = next((at for at, one in enumerate(LESSONS) if one.key in self.solved[-1:]), 0)
        return next((one for one in LESSONS[latest:] + LESSONS[:latest] if not self.has(one)), None)


PROGRESS = Kind("lessons", Progress)


async def forget(store: Store, tx: Transaction, person: Person) -> None:
    tx.drop(PROGRESS, person.id)
