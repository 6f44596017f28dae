"""The message that shows a table or a study in one chat."""

from dataclasses import dataclass

from bot.rooms.rooms import Room
from bot.store.records import Kind
from bot.tables.table import Viewer
from core import Seat


@dataclass(frozen=True, slots=True)
class Board:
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


BOARD = Kind("board", Board, version=1)
TABLE_ID = Kind("message", str, version=1)
"""Which table a message shows, under `message_key`."""


def board_id(subject_id: str, viewer: Viewer) -> str:
    return subject_id if viewer is None else f"{subject_id}.{viewer.value}"


def parse_board_id(text: str) -> tuple[str, Viewer]:
    subject_id, _, seat = text.partition(".")
    return subject_id, Seat(int(seat)) if seat else None


def message_key(room: Room, message: str) -> str:
    """A group's messages are numbered afresh when its id changes."""
    return f"{room.id}:{'' if room.chat.private else room.chat.id}:{message}"
