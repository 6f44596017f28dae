"""One attempt to decide what an intent does."""

from dataclasses import dataclass

from bot.adapters.platform import Platform
from bot.club.rooms import Room, room_of
from bot.play.intents import Chat, Person
from bot.store.store import Store
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Visit:
    store: Store
    tx: Transaction
    platform: Platform
    id: str
    chat: Chat
    sender: Person

    async def room(self) -> Room:
        return await room_of(self.tx, self.chat)
