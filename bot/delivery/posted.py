"""Define what a posted message shows now, and the plan of what it should show."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import cached_property

from bot.base.language import speaking
from bot.chat.screen import Screen
from bot.rooms.rooms import ROOM, Room, theme_in
from bot.store.records import Kind
from bot.store.transaction import Transaction
from bot.tables.clock import ClockReading
from bot.tables.table import Placement, Table
from bot.ui.context import JobContext
from bot.ui.labels import clock_figure
from renderer import Scene


@dataclass(frozen=True, slots=True)
class PostedMessage:
    """This is what a chat shows.

    It is kept apart from the table, so painting never races a move.
    """

    chat_id: str = ""
    message: str = ""
    digest: str = ""
    """This is a hash of the screen that it shows, or empty if that is uncertain."""
    postings: int = 0
    """This is its placement's `postings` when it was last shown."""
    called: tuple[int, ...] = ()
    """This is the last turn for which it pinged a player."""
    worn_out: bool = False
    """The message can no longer be edited."""
    shut_out: bool = False
    """We may not post in the chat, so the newest board could not be shown."""
    check_at: float | None = None
    """At this time it is drawn once more, whatever it is thought to show."""
    first_sent: float | None = None
    """At this uptime it first reached its chat, or was refused there. A board has a timer."""


POSTED = Kind("board", PostedMessage)


@dataclass(frozen=True)
class MessagePlan:
    room: Room
    placement: Placement
    posted: PostedMessage
    """The chat shows this so far."""
    screen: Screen
    owner: str
    """The message is sent in this owner's turn."""
    table: Table | None = None
    """A table's board goes before other messages, and is remembered as long as the table needs."""
    keep_for: int | None = None
    """Any other message is remembered for this many seconds."""
    awaited: bool = False
    """The player who must act does so at this board, so it is the one that runs the clock."""
    with_ping: Screen | None = None
    """This is posted in place of `screen` if that player is away and has not been pinged yet."""
    ping_at: float | None = None
    """At this time that player will count as away."""
    theme: str = ""
    """The screen is given this one of `THEMES` when it is sent."""
    if_refused: str = ""
    """The message with this id is painted if the chat refuses this one."""

    @cached_property
    def digest(self) -> str:
        """Hash what must be shown. The clocks are left out, so that time alone costs no edit."""
        return hashlib.blake2b(repr((self.screen, self.theme)).encode(), digest_size=6).hexdigest()

    def to_send(self, clocks: ClockReading) -> Screen:
        """Return the screen in its theme, with the time left on its board."""
        screen = self.with_ping or self.screen
        # A board that nobody plays at, such as that of a game gone private, has no turn.
        if isinstance(scene := screen.scene, Scene) and (scene.turn, scene.winner) != (None, None):
            with speaking(screen.language):
                white, black = ("" if left is None else clock_figure(left) for left in clocks.left)
            screen = replace(screen, scene=replace(scene, clocks=(white, black)))
        return screen.themed(self.theme)


Planner = Callable[[JobContext, Transaction, str], Awaitable[MessagePlan | None]]
"""A feature gives the plan for the message with this id, or None if the id is not its own."""


async def plan_for(
    reader: Transaction,
    message_id: str,
    placement: Placement,
    build: Callable[[], Screen],
    keep_for: int | None,
    owner: str = "",
) -> MessagePlan | None:
    """Plan a message that is no table's board, in its room's language and theme."""
    await reader.fetch(ROOM.key(placement.room), POSTED.key(message_id))
    if not (room := await reader.get(ROOM, placement.room)):
        return None
    posted = await reader.get(POSTED, message_id) or PostedMessage()
    with speaking(room.speaks):
        screen = build()
    theme = await theme_in(reader, room) if screen.scene else ""
    return MessagePlan(room, placement, posted, screen, owner, keep_for=keep_for, theme=theme)
