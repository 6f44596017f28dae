"""Check that each catalogue in `bot/locales` loads, is whole, and can be filled in."""

from string import Formatter

from babel.messages.catalog import Message
from babel.messages.pofile import PoFileError

from bot.base.errors import Finding
from bot.base.language import ENGLISH, LANGUAGES, catalogue, own_name

_SUBJECT = "Translations"


async def checkup() -> list[Finding]:
    return [_catalogue(language) for language in LANGUAGES if language != ENGLISH]


def _catalogue(language: str) -> Finding:
    cure = f"Correct bot/locales/{language}.po, or install Nardy again."
    try:
        messages = [message for message in catalogue(language) if message.id]
        name = own_name(language)
    except (OSError, ValueError, PoFileError) as error:
        return Finding("failure", _SUBJECT, f"{language}.po cannot be read ({error}).", cure)
    for message in messages:
        if not message.fuzzy and not _fits(message):
            text = f"{language}.po has a wrong placeholder in its text for {message.id!r}."
            return Finding("failure", _SUBJECT, text, cure)
    if left := sum(message.fuzzy or not all(_forms(message.string)) for message in messages):
        text = f"{language}.po leaves {left} of its {len(messages)} texts in English."
        return Finding("warning", _SUBJECT, text, cure)
    return Finding("ok", _SUBJECT, f"{name} has all its {len(messages)} texts.")


def _fits(message: Message) -> bool:
    try:
        return _placeholders(message.string) <= _placeholders(message.id)
    except ValueError:
        return False


def _placeholders(text: str | tuple[str, ...] | list[str] | None) -> set[str]:
    names = (name for form in _forms(text) for _, name, _, _ in Formatter().parse(form))
    return {name for name in names if name is not None}


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]
