"""Telegram's users as people, and back."""

from bot.adapters.telegram.updates import User
from bot.chat.intents import Person

PLATFORM = "telegram"


def person_of(user: User) -> Person:
    name = f"{user.first_name} {user.last_name}" if user.last_name else user.first_name
    return Person(f"{PLATFORM}:{user.id}", name, user.username, user.is_bot, user.language_code)


def user_id(person: Person) -> int | None:
    """None for anyone who is not known to be a Telegram user."""
    platform, _, number = person.id.partition(":")
    return int(number) if platform == PLATFORM and number.isdecimal() else None
