"""Keep the messages that the page shows as sheets, so that they outlive a reload and a restart.

A table's board is not among them: the page reads the table itself.
"""

import asyncio
import base64
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, TypeVar

from bot.adapters.page.forms import CHAT
from bot.base.time import DAY
from bot.chat.buttons import Button, Keyboard
from bot.chat.intents import Person
from bot.chat.platform import MessageGone
from bot.chat.screen import Exercise, Screen
from bot.chat.text import Bold, Code, Link, Moment, Name, Span, Text
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.hooks import Hooks
from renderer.pictures import Picture

T = TypeVar("T")

MOST_POSTS = 24
MOST_ANSWERS = 8
_FILES_KEPT_FOR = 7 * DAY
_POLL = 1.0
"""The store is read this often, in seconds, for changes that this process did not paint."""


@dataclass(frozen=True, slots=True)
class CaptionSpan:
    kind: Literal["plain", "bold", "code", "name", "link"]
    text: str


@dataclass(frozen=True, slots=True)
class PageButton:
    """This describes a button. `by` is the name of whoever presses it, if the screen says."""

    label: str
    data: str
    style: str
    by: str
    url: str


PageKeyboard = tuple[tuple[PageButton, ...], ...]


@dataclass(frozen=True, slots=True)
class PageMessage:
    id: str
    revision: int
    """The transcript had this revision when the message last changed."""
    posted: bool
    """This is false for an answer, which only the page that asked for it shows."""
    caption: tuple[CaptionSpan, ...]
    buttons: PageKeyboard
    awaits: str
    players: tuple[str, ...]
    """Only the first release filled this in, for the boards that it kept here."""
    scene: Picture | None
    description: str
    file_name: str | None
    is_animation: bool
    is_game: bool = True
    """It waits for a player. If it is posted, it is a reminder, or a board of the first release."""
    question: tuple[CaptionSpan, ...] = ()
    """This follows the caption, and is kept in sight."""
    exercise: Exercise | None = None

    @property
    def is_reminder(self) -> bool:
        return self.posted and self.is_game


@dataclass(frozen=True, slots=True)
class Transcript:
    revision: int = 0
    messages: tuple[PageMessage, ...] = ()
    """The message that changed last comes first."""

    def find(self, message_id: str) -> PageMessage | None:
        return next((message for message in self.messages if message.id == message_id), None)

    def without(self, message_id: str) -> tuple[PageMessage, ...]:
        return tuple(message for message in self.messages if message.id != message_id)


_TRANSCRIPT = Kind("page", Transcript)
_FILE = Kind("page-file", str)
_ONLY = "transcript"


class TranscriptStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._changed = asyncio.Event()

    async def transcript(self) -> Transcript:
        return await self._store.get(_TRANSCRIPT, _ONLY) or Transcript()

    async def changes(self) -> AsyncIterator[None]:
        """Yield now, and then whenever a message or a table may have changed."""
        while True:
            changed = self._changed
            yield
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _POLL)

    def wake(self) -> None:
        """End every wait in `changes`."""
        self._changed.set()
        self._changed = asyncio.Event()

    async def file(self, message_id: str) -> bytes | None:
        encoded = await self._store.get(_FILE, message_id)
        return None if encoded is None else base64.b64decode(encoded)

    async def add(
        self, screen: Screen, *, posted: bool, asker: Person | None = None
    ) -> PageMessage:
        """Keep a new message. An answer is for its asker, unless it awaits someone else."""
        new_id = secrets.token_hex(6)
        return await self._change(lambda tx, old: _write(tx, old, new_id, screen, posted, asker))

    async def replace(
        self, message_id: str, screen: Screen, asker: Person | None = None
    ) -> PageMessage:
        def change(tx: Transaction, transcript: Transcript) -> PageMessage:
            if not (old := transcript.find(message_id)):
                raise MessageGone
            return _write(tx, transcript, message_id, screen, old.posted, asker)

        return await self._change(change)

    async def remove(self, message_id: str) -> None:
        await self._change(lambda tx, old: _save(tx, old, old.without(message_id)))

    async def _change(self, change: Callable[[Transaction, Transcript], T]) -> T:
        async def decide(tx: Transaction) -> T:
            return change(tx, await tx.get(_TRANSCRIPT, _ONLY) or Transcript())

        outcome = await self._store.transact(decide)
        self.wake()
        return outcome


async def _forget(store: Store, tx: Transaction, person: Person) -> None:
    """Drop every message, since a name may be in any caption, label, picture or file."""
    if person.id.startswith(f"{CHAT.platform}:") and (old := await tx.get(_TRANSCRIPT, _ONLY)):
        _save(tx, old, ())


HOOKS = Hooks(forget=_forget)


def _write(
    tx: Transaction,
    transcript: Transcript,
    message_id: str,
    screen: Screen,
    posted: bool,
    asker: Person | None,
) -> PageMessage:
    before_the_question = screen.caption[: len(screen.caption) - len(screen.question)]
    message = PageMessage(
        id=message_id,
        revision=transcript.revision + 1,
        posted=posted,
        caption=spans(before_the_question),
        buttons=keyboard(screen.buttons),
        awaits=human(screen.awaits or asker),
        players=(),
        scene=screen.scene,
        description=screen.description,
        file_name=screen.file.name if screen.file else None,
        is_animation=bool(screen.file and screen.file.is_animation),
        is_game=bool(screen.awaits),
        question=spans(screen.question),
        exercise=screen.exercise,
    )
    everything = (message, *transcript.without(message_id))
    # Counted apart, so that no amount of help or reminders pushes a review out.
    reminders = [each for each in everything if each.is_reminder][:1]
    posts = [each for each in everything if each.posted and not each.is_reminder][:MOST_POSTS]
    answers = [each for each in everything if not each.posted][:MOST_ANSWERS]
    _save(tx, transcript, (*reminders, *posts, *answers))
    if screen.file:
        encoded = base64.b64encode(screen.file.content).decode()
        tx.put(_FILE, message_id, encoded, keep_for=_FILES_KEPT_FOR)
    return message


def _save(tx: Transaction, old: Transcript, messages: tuple[PageMessage, ...]) -> None:
    """Write the next revision, and drop every file that none of its messages offers."""
    tx.put(_TRANSCRIPT, _ONLY, Transcript(old.revision + 1, messages))
    offered = {message.id for message in messages if message.file_name}
    for message in old.messages:
        if message.file_name and message.id not in offered:
            tx.drop(_FILE, message.id)


def spans(text: Text) -> tuple[CaptionSpan, ...]:
    return tuple(map(_span, text))


def _span(span: Span) -> CaptionSpan:
    match span:
        case Bold(text):
            return CaptionSpan("bold", text)
        case Code(text):
            return CaptionSpan("code", text)
        case Link(address):
            return CaptionSpan("link", address)
        case Moment(text=text):
            return CaptionSpan("plain", text)
        case Name(person):
            return CaptionSpan("name", person.name)
        case _:
            return CaptionSpan("plain", span)


def keyboard(rows: Keyboard) -> PageKeyboard:
    return tuple(tuple(map(_button, row)) for row in rows)


def _button(button: Button) -> PageButton:
    return PageButton(button.label, button.data, button.style, human(button.by), button.url)


def human(person: Person | None) -> str:
    return person.name if person and not person.is_bot else ""
