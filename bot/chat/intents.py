"""What people ask for, in words common to every platform."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    """The platform's name and its id for them, such as `telegram:42`.

    Empty for someone who was only named by their handle, or who has been forgotten.
    """
    name: str
    handle: str = ""
    """Their @username, without the @."""
    is_bot: bool = False
    language: str = field(default="", compare=False)
    """The tag of their app's language, where the platform tells it."""

    def is_the_same(self, sender: "Person") -> bool:
        if self.id:
            return self.id == sender.id
        return bool(self.handle) and self.handle.lower() == sender.handle.lower()


@dataclass(frozen=True, slots=True)
class Chat:
    platform: str
    id: str
    """What shares a leaderboard: a Telegram chat, a Discord server or a direct message."""
    private: bool = False
    thread: str = ""
    """Where in it messages go: a forum topic, or a Discord channel or thread."""


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file that is fetched only if it is wanted."""

    size: int
    """In bytes, as the platform states it."""
    read: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True, slots=True)
class Command:
    id: str
    """Unique on its platform, and the same when an update is delivered twice."""
    chat: Chat
    sender: Person
    name: str
    """In lower case, without the slash."""
    words: str = ""
    named: Person | None = None
    """The person whom it mentions or replies to. Only a mention names Nardy itself."""
    reply_to: str = ""
    """The id of the message of ours that it replies to."""
    file: Attachment | None = None
    pressed: bool = False
    """It comes from a button, and was not typed."""


@dataclass(frozen=True, slots=True)
class Reply:
    """Plain text in reply to a message of ours: a move, or just talk."""

    id: str
    chat: Chat
    sender: Person
    words: str
    reply_to: str


@dataclass(frozen=True, slots=True)
class Press:
    id: str
    """Unique, and not known to anyone before the press: it goes into the dice."""
    chat: Chat
    sender: Person
    data: str
    message: str = field(default="", compare=False)
    """The id of the one that was pressed, where a board can have a twin."""


@dataclass(frozen=True, slots=True)
class Membership:
    """Someone joined or left a group."""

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
