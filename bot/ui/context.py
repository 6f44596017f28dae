"""Define what a feature is given to handle a request, and to run a job."""

import random
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass, field, replace

from bot.base.language import _, speaking
from bot.chat.intents import Chat, Person, owner_of
from bot.chat.menu import MenuEntry
from bot.chat.platform import ChatForbidden, Migrated, Outage, Platform, RateLimited
from bot.chat.screen import Answer, Refusal, Screen
from bot.engine.process import EngineProcess
from bot.rooms.profiles import Profile
from bot.rooms.rooms import ROOM, Room, theme_in
from bot.store.job_queue import JobKind
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.hooks import Hooks
from bot.tables.storage import follow_migration, repaint, save
from bot.tables.table import Placement, Table

MOST_QUEUED = 30
"""A chat's further jobs go back to Redis, so that no one chat takes all a worker's capacity."""
MOST_QUEUED_EACH = 10
"""One owner may have this many of a chat's."""
_RETRY_IN = 20.0


@dataclass(frozen=True, slots=True)
class RequestContext:
    store: Store
    tx: Transaction
    platform: Platform
    id: str
    chat: Chat
    sender: Person
    profile: Profile
    """This is the sender's profile. Like `room`, it is as it stood before this intent."""
    room: Room
    menu: Sequence[MenuEntry]
    table_commands: Mapping[str, "TableCommand"]
    hooks: Sequence[Hooks]
    on_touch: bool = False
    """The request comes from the touch board, and not from the chat."""

    async def save(self, table: Table) -> None:
        """Save a table, and note on which of its boards the sender is."""
        seat = table.seat_of(self.sender)
        if seat is not None and table.players[seat].on_touch != self.on_touch:
            table = table.with_player(seat, on_touch=self.on_touch)
        await save(self.tx, table, self.hooks)
        if table.on_touch and not self.on_touch:
            repaint(self.tx, [table.id])

    async def is_admin(self) -> bool:
        """Say whether the sender is an admin here, and refuse if the platform will not tell."""
        try:
            return await self.platform.is_admin(self.chat, self.sender)
        except (Outage, RateLimited):
            raise Refusal(
                _("I could not tell whether you are an admin. Please try again.")
            ) from None

    async def check_may_change_settings(self) -> None:
        if not self.chat.private and not await self.is_admin():
            raise Refusal(
                _("Only the group's admins can change its settings. Yours are in /prefs.")
            )

    @property
    def owner(self) -> str:
        """Name the sender's share of what everybody uses."""
        return owner_of(self.sender)

    @property
    def placement(self) -> Placement:
        """Return the placement of a board in this very chat and thread."""
        return Placement(self.room.id, self.chat.thread)


TableCommand = Callable[[RequestContext, Table], Awaitable[Answer]]
"""This carries out a command such as `/export` once it is known which table is meant."""


@dataclass(frozen=True, slots=True)
class JobContext:
    store: Store
    platforms: Mapping[str, Platform]
    hooks: Sequence[Hooks]
    move_engine: EngineProcess = field(
        default_factory=lambda: EngineProcess(niceness=2, timeout=20)
    )
    review_engine: EngineProcess = field(
        default_factory=lambda: EngineProcess(niceness=12, timeout=300, idle_timeout=60)
    )
    """This is a second process of a lower priority, so that no move waits for a review."""
    _running: Counter[tuple[str, ...]] = field(default_factory=Counter)

    def locate(self, room: Room, thread: str) -> tuple[Platform, Chat]:
        if room.chat.platform not in self.platforms:
            # Another process may run that platform, or this one after a restart.
            raise RateLimited(_RETRY_IN)
        return self.platforms[room.chat.platform], replace(room.chat, thread=thread)

    async def post(
        self, room_id: str, thread: str, build: Callable[[], Screen], owner: str = ""
    ) -> str:
        """Send a screen in the room's language and theme, and return the message's id."""
        reader = self.store.reader()
        if not (room := await reader.get(ROOM, room_id)):
            raise ChatForbidden("its owner has asked to be forgotten")
        platform, chat = self.locate(room, thread)
        with speaking(room.speaks):
            screen = build().themed(await theme_in(reader, room))
        async with self.slot(platform, chat, owner=owner):
            return await platform.post(chat, screen)

    @asynccontextmanager
    async def slot(
        self,
        platform: Platform,
        chat: Chat,
        *,
        urgent: bool = False,
        owner: str = "",
        editing: str = "",
    ) -> AsyncIterator[None]:
        """Wait until we may send. If the group has moved, follow it and have the job run again."""
        place, pause = (chat.platform, chat.id), random.uniform(2, 6)
        try:
            with (
                self._counted(place, MOST_QUEUED, pause),
                self._counted((*place, owner), MOST_QUEUED_EACH, pause),
            ):
                async with platform.slot(chat, urgent=urgent, owner=owner, editing=editing):
                    yield
        except Migrated as migrated:
            new_id = migrated.new_id
            await self.store.transact(lambda tx: follow_migration(self.store, tx, chat, new_id))
            raise RateLimited(0) from None

    def one_at_a_time(self, kind: JobKind, owner: str) -> AbstractContextManager[None]:
        """Put this job back if its owner has one of the kind running, so that people take turns."""
        return self._counted((kind, owner), 1, random.uniform(0.3, 1))

    @contextmanager
    def _counted(self, key: tuple[str, ...], most: int, pause: float) -> Iterator[None]:
        if self._running[key] >= most:
            raise RateLimited(pause)
        self._running[key] += 1
        try:
            yield
        finally:
            self._running[key] -= 1
            if not self._running[key]:
                del self._running[key]

    async def close(self) -> None:
        await self.move_engine.close()
        await self.review_engine.close()
