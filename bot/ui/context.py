"""What deferred work is done with."""

import random
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace

from bot.base.language import speaking
from bot.chat.intents import Chat
from bot.chat.platform import Held, Migrated, Platform, ShutOut
from bot.chat.screen import Screen
from bot.engine.process import EngineProcess
from bot.rooms.rooms import ROOM, Room, theme_in
from bot.store.store import Store
from bot.tables.storage import follow_migration

MOST_IN_LINE = 30
"""A chat's other jobs go back to Redis, so that no one chat fills a worker's hands."""
_LEAVE_FOR = 20.0


@dataclass(frozen=True, slots=True)
class Desk:
    store: Store
    platforms: Mapping[str, Platform]
    player: EngineProcess = field(default_factory=lambda: EngineProcess(niceness=2, patience=20))
    reviewer: EngineProcess = field(
        default_factory=lambda: EngineProcess(niceness=12, patience=300, rests_after=60)
    )
    """Apart from `player`, and behind it for the processor, so that no move waits for a review."""
    _in_line: Counter[tuple[str, str]] = field(default_factory=Counter)

    def place(self, room: Room, thread: str) -> tuple[Platform, Chat]:
        if room.chat.platform not in self.platforms:
            # Another process may run that platform, or this one after a restart.
            raise Held(_LEAVE_FOR)
        return self.platforms[room.chat.platform], replace(room.chat, thread=thread)

    async def post(self, room_id: str, thread: str, build: Callable[[], Screen]) -> str:
        """Send a screen in the room's language and theme, and give the message's id."""
        reader = self.store.reader()
        if not (room := await reader.get(ROOM, room_id)):
            raise ShutOut("its owner has asked to be forgotten")
        platform, chat = self.place(room, thread)
        with speaking(room.speaks):
            screen = build().dressed(await theme_in(reader, room))
        async with self.slot(platform, chat):
            return await platform.post(chat, screen)

    @asynccontextmanager
    async def slot(
        self, platform: Platform, chat: Chat, *, urgent: bool = False
    ) -> AsyncIterator[None]:
        """The platform's. A group found to have moved is followed, and the job done again."""
        line = chat.platform, chat.id
        if self._in_line[line] >= MOST_IN_LINE:
            raise Held(random.uniform(2, 6))
        self._in_line[line] += 1
        try:
            async with platform.slot(chat, urgent=urgent):
                yield
        except Migrated as migrated:
            new_id = migrated.new_id
            await self.store.transact(lambda tx: follow_migration(self.store, tx, chat, new_id))
            raise Held(0) from None
        finally:
            self._in_line[line] -= 1
            if not self._in_line[line]:
                del self._in_line[line]

    async def close(self) -> None:
        await self.player.close()
        await self.reviewer.close()
