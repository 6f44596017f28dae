"""Telegram's users as people, and back."""

from aiogram.types import ChatMemberRestricted, ChatMemberUnion, User

from bot.play.intents import Person

PLATFORM = "telegram"


def person_of(user: User) -> Person:
    handle, language = user.username or "", user.language_code or ""
    return Person(f"{PLATFORM}:{user.id}", user.full_name, handle, user.is_bot, language)


def user_id(person: Person) -> int | None:
    """None for anyone who is not known to be a Telegram user."""
    platform, _, number = person.id.partition(":")
    return int(number) if platform == PLATFORM and number.isdecimal() else None


def is_present(member: ChatMemberUnion) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in ("left", "kicked")
