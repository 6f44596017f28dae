"""What deferred work is done with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from bot.adapters.platform import Held, Platform, ShutOut
from bot.club.rooms import ROOM, Room, theme_in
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
        async with platform.slot(chat):
            return await platform.post(chat, screen)

    async def close(self) -> None:
        await self.player.close()
        await self.reviewer.close()
