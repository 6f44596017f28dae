"""Keep each chat as a room under an id of our own, since a Telegram group's id can change."""

import secrets
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.base.language import nearest
from bot.chat.intents import Chat, Person
from bot.rooms.profiles import PROFILE
from bot.rooms.terms import Terms
from bot.store.records import Kind
from bot.store.transaction import Transaction

OUTSIDE = "outside"
"""This stands for a room's id in games that belong to no group."""


class Boards(StrEnum):
    """This says where a group's games start. Each value is the word that an admin types."""

    AUTO = "auto"  # on private boards, once the group's rate limit allows no more boards
    PRIVATE = "private"
    GROUP = "group"


@dataclass(frozen=True, slots=True)
class Room:
    id: str
    chat: Chat
    defaults: Terms = field(default_factory=Terms)
    language: str = ""
    """This is set only if it was chosen in the room's settings."""
    heard: str = ""
    """This is the language of its owner's app, or in a group that of the first person to speak."""
    owner: str = ""
    """A private chat has the id of its person here."""
    closed: bool = False
    """We cannot write to this private chat: its person has blocked us, or has never opened it."""
    boards: Boards = Boards.AUTO
    zone: str = "UTC"
    """Times that are typed here are read in this zone: a name of the tz database, or an offset."""
    admins_organise: bool = False
    """Only its admins may organise a tournament."""

    @property
    def speaks(self) -> str:
        return nearest(self.language or self.heard)

    @property
    def club(self) -> str:
        """Return the id under which the results of games begun here count."""
        return OUTSIDE if self.chat.private else self.id


ROOM = Kind("room", Room, cached=400)
_ROOM_ID = Kind("chat", str)


async def room_of(tx: Transaction, chat: Chat) -> Room:
    """Return a chat's room, which is made on first use."""
    if room := await known_room(tx, chat):
        return room
    room = Room(secrets.token_hex(6), replace(chat, thread=""))
    tx.put(ROOM, room.id, room)
    tx.put(_ROOM_ID, _address(chat), room.id)
    return room


async def room_for(tx: Transaction, chat: Chat, sender: Person, *, inline: bool = False) -> Room:
    """Return a chat's room, after noting its owner and the language of the sender's app.

    An inline query comes from some other chat, and so does not show that this one is open to us.
    """
    old = room = await room_of(tx, chat)
    if chat.private and not (inline and room.owner):
        room = replace(room, closed=inline)
    if not room.heard or (chat.private and sender.language):
        room = replace(room, heard=nearest(sender.language))
    if chat.private and not room.owner:
        room = replace(room, owner=sender.id)
        tx.rank(private_rooms(sender.id), room.id, tx.now)
    if room != old:
        tx.put(ROOM, room.id, room)
    return room


async def close_room(tx: Transaction, chat: Chat) -> None:
    if (room := await known_room(tx, chat)) and not room.closed:
        tx.put(ROOM, room.id, replace(room, closed=True))


async def theme_in(tx: Transaction, room: Room) -> str:
    profile = await tx.get(PROFILE, room.owner) if room.owner else None
    return (profile and profile.theme) or room.defaults.theme


def private_rooms(person_id: str) -> str:
    return f"rooms:{person_id}"


def live_events_in(room_id: str) -> str:
    """Name the index of a group's tournaments that are forming or running."""
    return f"events:live:{room_id}"


def titles(room_id: str, person: Person) -> str:
    """Name the index of the tournaments that a person has won in a group."""
    return f"titles:{room_id}:{person.id}"


def drop_room(tx: Transaction, room: Room) -> None:
    tx.drop(ROOM, room.id)
    tx.drop(_ROOM_ID, _address(room.chat))


def room_key(chat: Chat) -> str:
    """Return the key that `room_of` reads first, so that it can be fetched with others."""
    return _ROOM_ID.key(_address(chat))


async def move_room(tx: Transaction, old: Chat, new_id: str) -> Room | None:
    """Follow a group to its new id, and return its room unless that has already moved."""
    room = await known_room(tx, old)
    if not room or room.chat.id == new_id:
        return None
    room = replace(room, chat=replace(room.chat, id=new_id))
    # An update from the new id may have come first and made a room: the old one wins.
    tx.put(_ROOM_ID, _address(room.chat), room.id)
    tx.put(ROOM, room.id, room)
    return room


async def known_room(tx: Transaction, chat: Chat) -> Room | None:
    room_id = await tx.get(_ROOM_ID, _address(chat))
    if not room_id:
        return None
    if not (room := await tx.get(ROOM, room_id)):
        # Its record is damaged. Under the same id, only its settings are lost.
        tx.put(ROOM, room_id, room := Room(room_id, replace(chat, thread="")))
    return room


def _address(chat: Chat) -> str:
    return f"{chat.platform}:{chat.id}"
