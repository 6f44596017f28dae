"""The page's one chat, kept in the store so that it outlives a reload and a restart."""

import asyncio
import base64
import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from bot.chat.buttons import Button
from bot.chat.intents import Person
from bot.chat.platform import MessageGone
from bot.chat.screen import Screen
from bot.chat.text import Bold, Code, Link, Name, Span
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction
from renderer.pictures import Picture

MOST_POSTS = 24
MOST_ANSWERS = 8
_FILES_KEPT_FOR = 7 * 24 * 3600
_POLL = 1.0
"""Seconds between looks at the store, for what a worker in another process has painted."""


@dataclass(frozen=True, slots=True)
class Run:
    """A span of a caption."""

    kind: Literal["plain", "bold", "code", "name", "link"]
    text: str


@dataclass(frozen=True, slots=True)
class Key:
    """A button. `by` is the name of whoever presses it, if the screen says."""

    label: str
    data: str
    style: str
    by: str
    url: str


@dataclass(frozen=True, slots=True)
class Message:
    id: str
    revision: int
    """The transcript's, when this message last changed."""
    posted: bool
    """False for an answer, which only the page that asked for it shows."""
    caption: tuple[Run, ...]
    buttons: tuple[tuple[Key, ...], ...]
    awaits: str
    players: tuple[str, ...]
    """Everyone whom it has awaited: a finished board awaits nobody, but is still theirs."""
    scene: Picture | None
    description: str
    file_name: str | None
    is_animation: bool
    is_game: bool = True
    """Whether it has ever waited for someone, even the bot. A review never does."""


@dataclass(frozen=True, slots=True)
class Transcript:
    revision: int = 0
    messages: tuple[Message, ...] = ()
    """The one that changed last comes first."""

    def find(self, message_id: str) -> Message | None:
        return next((message for message in self.messages if message.id == message_id), None)

    def without(self, message_id: str) -> tuple[Message, ...]:
        return tuple(message for message in self.messages if message.id != message_id)


_TRANSCRIPT = Kind("page", Transcript)
_FILE = Kind("page-file", str)
_ONLY = "transcript"


class Messages:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._changed = asyncio.Event()

    async def transcript(self) -> Transcript:
        return await self._store.get(_TRANSCRIPT, _ONLY) or Transcript()

    async def next_after(self, revision: int | None) -> Transcript | None:
        """The transcript if it differs from that revision; else None, once it may have changed."""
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

    async def add(self, screen: Screen, *, posted: bool) -> Message:
        async def decide(transaction: Transaction) -> Message:
            transcript = await _read(transaction)
            return await _write(transaction, transcript, secrets.token_hex(6), screen, posted)

        message = await self._store.transact(decide)
        self.wake()
        return message

    async def replace(self, message_id: str, screen: Screen) -> Message:
        async def decide(transaction: Transaction) -> Message:
            transcript = await _read(transaction)
            if not (old := transcript.find(message_id)):
                raise MessageGone
            return await _write(transaction, transcript, message_id, screen, old.posted)

        message = await self._store.transact(decide)
        self.wake()
        return message

    async def remove(self, message_id: str) -> None:
        async def decide(transaction: Transaction) -> None:
            transcript = await _read(transaction)
            _keep(transaction, transcript, transcript.without(message_id))

        await self._store.transact(decide)
        self.wake()


async def _read(transaction: Transaction) -> Transcript:
    return await transaction.get(_TRANSCRIPT, _ONLY) or Transcript()


async def _write(
    transaction: Transaction, transcript: Transcript, message_id: str, screen: Screen, posted: bool
) -> Message:
    old = transcript.find(message_id)
    awaited = (*(old.players if old else ()), _human(screen.awaits))
    owned = screen.awaits or any(button.by for row in screen.buttons for button in row)
    message = Message(
        id=message_id,
        revision=transcript.revision + 1,
        posted=posted,
        caption=tuple(map(_run, screen.caption)),
        buttons=tuple(tuple(map(_key, row)) for row in screen.buttons),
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
    _keep(transaction, transcript, (*posts, *answers))
    if screen.file:
        encoded = base64.b64encode(screen.file.content).decode()
        transaction.put(_FILE, message_id, encoded, keep_for=_FILES_KEPT_FOR)
    return message


def _keep(transaction: Transaction, old: Transcript, messages: tuple[Message, ...]) -> None:
    """The next revision. A file that none of its messages offers goes at once."""
    transaction.put(_TRANSCRIPT, _ONLY, Transcript(old.revision + 1, messages))
    offered = {message.id for message in messages if message.file_name}
    for message in old.messages:
        if message.file_name and message.id not in offered:
            transaction.drop(_FILE, message.id)


def _run(span: Span) -> Run:
    match span:
        case Bold(text):
            return Run("bold", text)
        case Code(text):
            return Run("code", text)
        case Link(address):
            return Run("link", address)
        case Name(person):
            return Run("name", person.name)
        case _:
            return Run("plain", span)


def _key(button: Button) -> Key:
    return Key(button.label, button.data, button.style, _human(button.by), button.url)


def _human(person: Person | None) -> str:
    return person.name if person and not person.is_bot else ""
