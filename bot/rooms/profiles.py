"""Keep what a person has chosen for themselves, which holds in every chat."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.chat.intents import Person
from bot.engine.levels import Level
from bot.store.records import Kind
from bot.store.transaction import Transaction
from core.numbering import Numbering


class Tip(StrEnum):
    """These are the rules that a player is told. Of several at once, the earlier go first."""

    LEFTOVER = auto()
    RUN = auto()
    AIM = auto()
    BAR = auto()
    FENCE = auto()
    FULL_QUARTER = auto()
    TRAP = auto()
    BEARING_OFF = auto()
    HEAD = auto()
    FREE_HEAD = auto()
    FIRST_CHECKER = auto()
    DOUBLE = auto()
    HIT = auto()
    CLOSED = auto()


@dataclass(frozen=True, slots=True)
class Profile:
    level: Level = Level.BEGINNER
    coach: bool = False
    theme: str = ""
    """This and `numbers` apply to their private boards. If unset, the table's own are used."""
    numbers: Numbering | None = None
    confirms: bool = False
    """A play made with buttons waits for Confirm."""
    called: bool = True
    """The board is posted anew, with a ping, when their turn finds them away."""
    reminded: bool = True
    """They are told when their time is running out."""
    sounds: bool = True
    """This and the next two apply to the touch board. With no language, their app's is used."""
    haptics: bool = True
    language: str = ""
    met: bool = False
    """It has been settled whether they are a newcomer, who starts lower and has tips to learn."""
    tips: bool = True
    """They are told the rules in `to_learn`, and what to do better after a loss to the bot."""
    to_learn: tuple[Tip, ...] = ()
    introduced: tuple[Tip, ...] = ()
    """These were put in `to_learn` when they first played a game that has them, newcomer or not."""
    losses: int = 0
    """They have lost so many matches in a row to the bot at their `level`."""

    @property
    def tips_to_come(self) -> tuple[Tip, ...]:
        return self.to_learn if self.tips else ()


PROFILE = Kind("profile", Profile)


async def profile_of(tx: Transaction, person: Person) -> Profile:
    return await tx.get(PROFILE, person.id) or Profile()
