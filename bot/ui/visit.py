"""One attempt to decide what an intent does."""

from dataclasses import dataclass

from bot.chat.intents import Chat, Person
from bot.chat.platform import Platform
from bot.rooms.profiles import Profile
from bot.rooms.rooms import Room
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.table import View


@dataclass(frozen=True, slots=True)
class Visit:
    store: Store
    tx: Transaction
    platform: Platform
    id: str
    chat: Chat
    sender: Person
    profile: Profile
    """The sender's. Like `room`, it is as it stood before this intent."""
    room: Room

    @property
    def view(self) -> View:
        """A board just here."""
        return View(self.room.id, self.chat.thread)
