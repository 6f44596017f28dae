"""What deferred work is done with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from bot.adapters.platform import Held, Platform
from bot.club.rooms import ROOM
from bot.engine.process import EngineProcess
from bot.language import speaking
from bot.play.intents import Chat
from bot.screens.screen import Screen
from bot.store.store import Store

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

    async def place(self, room_id: str, thread: str) -> tuple[Platform, Chat]:
        room = await self.store.reader().need(ROOM, room_id)
        if room.chat.platform not in self.platforms:
            # Another process may run that platform, or this one after a restart.
            raise Held(_LEAVE_FOR)
        return self.platforms[room.chat.platform], replace(room.chat, thread=thread)

    async def post(self, room_id: str, thread: str, build: Callable[[], Screen]) -> str:
        """Send a screen in the room's language and theme, and give the message's id."""
        platform, chat = await self.place(room_id, thread)
        room = await self.store.reader().need(ROOM, room_id)
        with speaking(room.speaks):
            screen = build().dressed(room.defaults.theme)
        async with platform.slot(chat):
            return await platform.post(chat, screen)

    async def close(self) -> None:
        await self.player.close()
        await self.reviewer.close()
