"""Translate texts into the current language, by the gettext catalogues in `bot/locales`.

Texts stand in the code in English. Whoever knows the reader sets the language around them.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING

from core.errors import NardyError, mark

# Babel is loaded on first use: the engine's processes import this file, and never translate.
if TYPE_CHECKING:
    from babel.messages.catalog import Catalog

__all__ = ["ENGLISH", "LANGUAGES", "_", "mark", "ngettext", "pgettext", "speaking", "spoken"]

ENGLISH = "en"
_CATALOGUES = {
    file.name.removesuffix(".po"): file
    for file in files("bot").joinpath("locales").iterdir()
    if file.name.endswith(".po")
}
LANGUAGES = (ENGLISH, *sorted(_CATALOGUES))

_spoken = ContextVar("language", default=ENGLISH)


def nearest(tag: str) -> str:
    """Choose our language for a platform's tag, such as `ru-RU`."""
    language = re.split("[-_]", tag.lower())[0]
    return language if language in LANGUAGES else ENGLISH


@contextmanager
def speaking(tag: str) -> Iterator[None]:
    token = _spoken.set(nearest(tag))
    try:
        yield
    finally:
        _spoken.reset(token)


def spoken() -> str:
    return _spoken.get()


def _(text: str) -> str:
    return _translations(spoken()).gettext(text) if text else ""


def ngettext(one: str, several: str, number: int) -> str:
    return _translations(spoken()).ngettext(one, several, number)


def pgettext(context: str, text: str) -> str:
    """Translate an English word that has two meanings, which `context` tells apart."""
    return _translations(spoken()).pgettext(context, text)


def in_every_language(text: str) -> list[str]:
    return [_translations(language).gettext(text) for language in LANGUAGES]


def figure(number: float, shape: str) -> str:
    """Format a number as `format` does, with the current language's decimal sign."""
    return format(number, shape).replace(".", _decimal_sign(spoken()))


@cache
def _decimal_sign(language: str) -> str:
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(language)


def own_name(language: str) -> str:
    with speaking(language):
        # Translators: the name of your own language.
        return _("English")


def sentence(error: NardyError) -> str:
    """Word what the rules refused as a sentence of its own."""
    reason = error.told(_)
    return f"{reason[0].upper()}{reason[1:]}."


def catalogue(language: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with _CATALOGUES[language].open("rb") as file:
        return read_po(file, abort_invalid=True)


@cache
def _translations(language: str) -> NullTranslations:
    """Compile a catalogue in memory, so that a translator's `.po` file works as it is."""
    if language == ENGLISH:
        return NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, catalogue(language))
    return GNUTranslations(BytesIO(compiled.getvalue()))
