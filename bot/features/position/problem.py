"""Define a problem: a position that someone has asked about, with its analysis and its votes."""

from collections import Counter
from dataclasses import dataclass, field, replace

from bot.base.time import DAY
from bot.chat.intents import Person, owner_of
from bot.delivery.posted import POSTED
from bot.engine.advice import Advice, CubeAdvice
from bot.engine.situation import Situation
from bot.rooms.rooms import ROOM
from bot.store.job_queue import JobKind
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.storage import PAINT
from bot.tables.table import Placement
from core import Numbering
from core.position_ids import Snapshot, read_position

KEPT_FOR = 7 * DAY
ANALYSE = JobKind("position")


@dataclass(frozen=True, slots=True)
class Analysis:
    plays: tuple[Advice, ...] = ()
    """These are the best plays of the roll, from the best down. A lost turn has none."""
    cube: CubeAdvice | None = None
    """This is there whenever the dice are not rolled, since it holds the chances too."""
    failed: bool = False


@dataclass(frozen=True, slots=True)
class Problem:
    id: str
    text: str
    """This is the position, in our own text."""
    view: Placement
    numbering: Numbering
    asker: str
    """This is their id, or empty once they have been forgotten."""
    asked: float
    analysis: Analysis | None = None
    hidden: bool = False
    """A group is voting, and has not been shown the answer."""
    votes: dict[int, int] = field(default_factory=dict)
    """This counts the votes by the place of their option."""
    pictured: int | None = None
    """The picture has this one of the plays made."""
    figures: bool = False

    @property
    def snapshot(self) -> Snapshot:
        return read_position(self.text)

    @property
    def situation(self) -> Situation:
        return Situation(*self.snapshot)

    @property
    def owner(self) -> str:
        return owner_of(Person(self.asker, ""))

    def with_votes(self, place: int, more: int) -> "Problem":
        return replace(self, votes=dict(Counter(self.votes) + Counter({place: more})))


PROBLEM = Kind("position", Problem)
VOTE = Kind("vote", int)
"""This is the place of the option that a person chose, and is kept under `vote_id`."""


def vote_id(problem_id: str, person: Person) -> str:
    return f"{problem_id}:{person.id}"


def put(tx: Transaction, problem: Problem) -> None:
    tx.put(PROBLEM, problem.id, problem, time_left(tx, problem))


def save(tx: Transaction, problem: Problem, paint_in: float = 0.0) -> None:
    put(tx, problem)
    tx.schedule(PAINT.of(problem.id), tx.now + paint_in)


def time_left(tx: Transaction, problem: Problem) -> int:
    """Return how much longer to keep a problem. No use extends this, so its votes go with it."""
    return max(1, round(problem.asked + KEPT_FOR - tx.now))


async def note_part(tx: Transaction, person: Person, problem: Problem) -> None:
    """List a problem that a person has asked or voted on, so that `/forget` finds it."""
    await tx.rank_recent(_index(person), problem.id, problem.asked, KEPT_FOR)


async def forget(store: Store, tx: Transaction, person: Person) -> None:
    """Take back a person's votes, and drop the problems of their private chats."""
    ids = await store.ranked(_index(person))
    await tx.fetch(*map(PROBLEM.key, ids), *(VOTE.key(vote_id(each, person)) for each in ids))
    for problem_id in ids:
        tx.unrank(_index(person), problem_id)
        place = await tx.get(VOTE, vote_id(problem_id, person))
        tx.drop(VOTE, vote_id(problem_id, person))
        if not (problem := await tx.get(PROBLEM, problem_id)):
            continue
        room = await tx.get(ROOM, problem.view.room)
        if room and room.owner == person.id:
            # Its message holds the id of a private chat, which on Telegram is the person's own.
            tx.drop(PROBLEM, problem_id)
            tx.drop(POSTED, problem_id)
            continue
        if problem.asker == person.id:
            problem = replace(problem, asker="")
        put(tx, problem if place is None else problem.with_votes(place, -1))


def _index(person: Person) -> str:
    return f"positions:{person.id}"
