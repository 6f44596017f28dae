"""The message that shows a table or a study in one chat."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property

from bot.chat.screen import Screen
from bot.rooms.rooms import Room
from bot.store.records import Kind
from bot.store.transaction import Transaction
from bot.tables.table import Placement, Table
from bot.ui.context import JobContext


@dataclass(frozen=True, slots=True)
class PostedMessage:
    """Kept apart from its table, so that painting never races with a move."""

    chat_id: str = ""
    message: str = ""
    digest: str = ""
    """Of the screen that it shows."""
    postings: int = 0
    """Its view's, as last shown."""
    called: tuple[int, ...] = ()
    """The last turn to which it called a player back."""
    worn_out: bool = False
    """The message can no longer be edited."""
    shut_out: bool = False
    """The newest board could not be shown, for want of a right."""
    check_at: float | None = None
    """When to draw it once more, whatever it is thought to show."""


POSTED = Kind("board", PostedMessage)


@dataclass(frozen=True)
class MessagePlan:
    room: Room
    view: Placement
    board: PostedMessage
    """What the chat shows so far."""
    screen: Screen
    table: Table | None = None
    """A table's board goes before other messages, and is remembered as long as the table needs."""
    keep_for: int | None = None
    """Any other message is remembered for this many seconds."""
    awaited: bool = False
    """The player who must act does so at this board, so it is the one that runs the clock."""
    calling: Screen | None = None
    """The same with a ping, if that player is away and has not been called to this turn."""
    call_at: float | None = None
    """When they will count as away."""

    @cached_property
    def digest(self) -> str:
        return hashlib.blake2b(repr(self.screen).encode(), digest_size=6).hexdigest()


Planner = Callable[[JobContext, Transaction, str], Awaitable[MessagePlan | None]]
"""A feature gives the plan for the message with this id, or None if the id is not its own."""
