"""The message that shows a table."""

from dataclasses import dataclass

from bot.play.intents import Chat
from bot.play.timer import Timer
from bot.store.records import Kind


@dataclass(frozen=True, slots=True)
class Board:
    """Kept apart from its table, so that painting never races with a move."""

    chat_id: str = ""
    message: str = ""
    edition: int = 0
    """The table's, as last shown; so is `postings`."""
    postings: int = 0
    worn_out: bool = False
    """The message can no longer be edited."""
    shut_out: bool = False
    """The newest board could not be shown, for want of a right."""
    timer: Timer | None = None


BOARD = Kind("board", Board, version=1)
TABLE_ID = Kind("message", str, version=1)
"""Which table a message shows, under `message_key`."""


def message_key(chat: Chat, message: str) -> str:
    return f"{chat.platform}:{chat.id}:{message}"
