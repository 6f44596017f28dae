"""Discord's ids for people, and ours."""

from bot.chat.intents import Person

PLATFORM = "discord"


def person_id(user: int | str) -> str:
    return f"{PLATFORM}:{user}"


def user_id(person: Person) -> int | None:
    """None for the built-in bot, and for anyone else who has no Discord account."""
    platform, _, number = person.id.partition(":")
    return int(number) if platform == PLATFORM and number.isdecimal() else None
