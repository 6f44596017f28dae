"""Keep what a person has chosen for themselves, which holds in every chat."""

from dataclasses import dataclass

from bot.chat.intents import Person
from bot.engine.levels import Level
from bot.store.records import Kind
from bot.store.transaction import Transaction
from core.numbering import Numbering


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
    """This and the rest apply to the touch board. With no language, their app's is used."""
    haptics: bool = True
    language: str = ""


PROFILE = Kind("profile", Profile)


async def profile_of(tx: Transaction, person: Person) -> Profile:
    return await tx.get(PROFILE, person.id) or Profile()
