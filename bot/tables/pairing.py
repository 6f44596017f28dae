"""Define the pairing: a match that begins once both of its players have pressed Ready."""

from dataclasses import dataclass
from enum import StrEnum

from bot.base.time import DAY
from bot.chat.intents import Person
from bot.store.job_queue import JobKind
from bot.store.records import Kind
from bot.tables.table import Table
from core import Seat

READY_BY = JobKind("ready")
PAIRING_KEPT_FOR = DAY
"""One that no longer waits is kept this long, for its messages to say what became of it."""


class Outcome(StrEnum):
    BEGUN = "begun"
    MISSED = "missed"  # Whoever was not ready has missed it.
    CALLED_OFF = "called off"


@dataclass(frozen=True, slots=True)
class Pairing:
    table: Table
    """This is the table to be, with its origin, its seed and both private boards."""
    limit: int
    """Each player has these seconds of uptime, from the arrival of their message."""
    round: int = 0
    """In a tournament, it belongs to this round, counted from 1."""
    is_final: bool = False
    ready: tuple[bool, bool] = (False, False)
    outcome: Outcome | None = None


PAIRING = Kind("pairing", Pairing)
"""This is kept under its table's id."""


def notice_id(table_id: str, seat: Seat) -> str:
    """Name the message that tells one player of a pairing."""
    return f"pairing-{table_id}-{seat.value}"


def paired(person: Person) -> str:
    """Name the index of a person's recent pairings."""
    return f"paired:{person.id}"
