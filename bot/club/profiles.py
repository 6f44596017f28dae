"""What a person has chosen for themselves, in whichever chat."""

from dataclasses import dataclass

from bot.engine.levels import Level
from bot.play.intents import Person
from bot.store.records import Kind
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Profile:
    level: Level = Level.CLUB
    coach: bool = False


PROFILE = Kind("profile", Profile, version=1)


async def profile_of(tx: Transaction, person: Person) -> Profile:
    return await tx.get(PROFILE, person.id) or Profile()
