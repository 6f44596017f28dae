"""Keep the page's one chat in the store, so that it outlives a reload and a restart."""

import asyncio
import base64
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, TypeVar

from bot.chat.buttons import Button
from bot.chat.intents import Person
from bot.chat.platform import MessageGone
from bot.chat.screen import Screen
from bot.chat.text import Bold, Code, Link, Name, Span
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction
from renderer.pictures import Picture

T = TypeVar("T")

MOST_POSTS = 24
MOST_ANSWERS = 8
_FILES_KEPT_FOR = 7 * 24 * 3600
_POLL = 1.0
"""The store is read this often, in seconds, for what a worker in another process has painted."""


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


@dataclass(frozen=True, slots=True)
class PageMessage:
    id: str
    revision: int
    """The transcript had this revision when the message last changed."""
    posted: bool
    """This is false for an answer, which only the page that asked for it shows."""
    caption: tuple[CaptionSpan, ...]
    buttons: tuple[tuple[PageButton, ...], ...]
    awaits: str
    players: tuple[str, ...]
    """It has awaited all of these: a finished board awaits nobody, but is still theirs."""
    scene: Picture | None
    description: str
    file_name: str | None
    is_animation: bool
    is_game: bool = True
    """It has waited for someone at some time, even the bot. A review never does."""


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

    async def next_after(self, revision: int | None) -> Transcript | None:
        """Give the transcript if it is past that revision, or else None once it may be."""
        changed = self._changed
        transcript = await self.transcript()
        if transcript.revision != revision:
            return transcript
        with suppress(TimeoutError):
            await asyncio.wait_for(changed.wait(), _POLL)
        return None

    def wake(self) -> None:
        """End every wait in `next_after`."""
        self._changed.set()
        self._changed = asyncio.Event()

    async def file(self, message_id: str) -> bytes | None:
        encoded = await self._store.get(_FILE, message_id)
        return None if encoded is None else base64.b64decode(encoded)

    async def add(self, screen: Screen, *, posted: bool) -> PageMessage:
        message_id = secrets.token_hex(6)
        return await self._change(lambda tx, old: _write(tx, old, message_id, screen, posted))

    async def replace(self, message_id: str, screen: Screen) -> PageMessage:
        def change(tx: Transaction, transcript: Transcript) -> PageMessage:
            if not (old := transcript.find(message_id)):
                raise MessageGone
            return _write(tx, transcript, message_id, screen, old.posted)

        return await self._change(change)

    async def remove(self, message_id: str) -> None:
        await self._change(lambda tx, old: _save(tx, old, old.without(message_id)))

    async def _change(self, change: Callable[[Transaction, Transcript], T]) -> T:
        async def decide(tx: Transaction) -> T:
            return change(tx, await tx.get(_TRANSCRIPT, _ONLY) or Transcript())

        outcome = await self._store.transact(decide)
        self.wake()
        return outcome


def _write(
    tx: Transaction, transcript: Transcript, message_id: str, screen: Screen, posted: bool
) -> PageMessage:
    old = transcript.find(message_id)
    awaited = (*(old.players if old else ()), _human(screen.awaits))
    owned = screen.awaits or any(button.by for row in screen.buttons for button in row)
    message = PageMessage(
        id=message_id,
        revision=transcript.revision + 1,
        posted=posted,
        caption=tuple(map(_span, screen.caption)),
        buttons=tuple(tuple(map(_button, row)) for row in screen.buttons),
        awaits=_human(screen.awaits),
        players=tuple(dict.fromkeys(filter(None, awaited))),
        scene=screen.scene,
        description=screen.description,
        file_name=screen.file.name if screen.file else None,
        is_animation=bool(screen.file and screen.file.is_animation),
        is_game=bool(owned or (old and old.is_game)),
    )
    everything = (message, *transcript.without(message_id))
    # Counted apart, so that no amount of reading the help pushes a game out.
    posts = [each for each in everything if each.posted][:MOST_POSTS]
    answers = [each for each in everything if not each.posted][:MOST_ANSWERS]
    _save(tx, transcript, (*posts, *answers))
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


def _span(span: Span) -> CaptionSpan:
    match span:
        case Bold(text):
            return CaptionSpan("bold", text)
        case Code(text):
            return CaptionSpan("code", text)
        case Link(address):
            return CaptionSpan("link", address)
        case Name(person):
            return CaptionSpan("name", person.name)
        case _:
            return CaptionSpan("plain", span)


def _button(button: Button) -> PageButton:
    return PageButton(button.label, button.data, button.style, _human(button.by), button.url)


def _human(person: Person | None) -> str:
    return person.name if person and not person.is_bot else ""
