"""Define the intents: what people ask for, in terms common to every platform."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.store.records import fingerprint


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    """This is the platform's name and its id for them, such as `telegram:42`.

    It is empty for someone who was only named by their handle, or who has been forgotten.
    """
    name: str
    handle: str = ""
    """This is their @username, without the @."""
    is_bot: bool = False
    language: str = field(default="", compare=False)
    """This is the tag of their app's language, where the platform tells it."""

    def is_the_same(self, sender: "Person") -> bool:
        if self.id:
            return self.id == sender.id
        return bool(self.handle) and self.handle.lower() == sender.handle.lower()


def owner_of(*people: Person) -> str:
    """Name a person, or a pair who play together, as one user of what everybody shares.

    It has their ids as hashes, so that it can be stored where `/forget` would not find it.
    """
    return " ".join(sorted(fingerprint(person.id, 12) for person in people))


def people_in(owner: str) -> list[str]:
    """Split an owner into the owner that each of its people is alone."""
    return owner.split()


@dataclass(frozen=True, slots=True)
class Chat:
    platform: str
    id: str
    """This names what shares a leaderboard: a Telegram chat, a Discord server or a DM."""
    private: bool = False
    thread: str = ""
    """Messages go to this forum topic, or this Discord channel or thread."""


@dataclass(frozen=True, slots=True)
class Attachment:
    """This is a file that is downloaded only if a handler wants it."""

    size: int
    """The platform states this many bytes."""
    read: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True, slots=True)
class Command:
    id: str
    """This is unique on its platform, and the same when an update is delivered twice."""
    chat: Chat
    sender: Person
    name: str
    """The name is in lower case, without the slash."""
    words: str = ""
    named: Person | None = None
    """This is whom it mentions or replies to. Only a mention names Nardy itself."""
    reply_to: str = ""
    """This is the id of the message of ours that it replies to."""
    file: Attachment | None = None
    pressed: bool = False
    """It comes from a button, and was not typed."""
    inline: bool = False
    """It was typed in some other chat, and `chat` is its sender's private one."""
    message: str = ""
    """This is the id of its own message, on a platform where that can be edited."""
    edited: bool = False


@dataclass(frozen=True, slots=True)
class Reply:
    """This is plain text in reply to a message of ours: a move, or just talk."""

    id: str
    chat: Chat
    sender: Person
    words: str
    reply_to: str


@dataclass(frozen=True, slots=True)
class Press:
    id: str
    """This is unique, and nobody knows it before the press, so it can go into the dice."""
    chat: Chat
    sender: Person
    data: str
    message: str = field(default="", compare=False)
    """This is the pressed message's id, on a platform where a board can be posted twice."""
    on_touch: bool = False
    """It was made on the touch board of a table that this chat shows."""


@dataclass(frozen=True, slots=True)
class Membership:
    """Someone joined or left a group, or has blocked us in private."""

    chat: Chat
    person: Person
    present: bool


@dataclass(frozen=True, slots=True)
class Migration:
    """A group's id has changed."""

    chat: Chat
    new_id: str


Intent = Command | Reply | Press | Membership | Migration


NARDY = Person("bot", "Nardy", is_bot=True)
NOBODY = Person("", "?")
"""This takes the place of someone who has been forgotten."""
