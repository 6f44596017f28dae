"""Choose what a picture calls a person, since the font cannot set every name."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from renderer.lettering import printable

_LONGEST = 64
_SPELLABLE = ("ARMENIAN", "GEORGIAN", "CJK", "HANGUL", "HIRAGANA", "KATAKANA")
"""These scripts read well in Latin letters. Others, such as Arabic, come out with no vowels."""


@lru_cache(maxsize=1024)
def known_as(name: str, alias: str) -> str:
    """Return the name, or else its alias, or else its Latin spelling, or else nothing."""
    return _settable(name) or _settable(alias) or _spelt(name)


def _settable(name: str) -> str:
    """Return what the font can set of a name, unless that is a mere scrap of it."""
    kept = printable(name)
    has_letters = any(map(str.isalpha, name))
    return kept if any(map(str.isalpha if has_letters else str.isalnum, kept)) else ""


def _spelt(name: str) -> str:
    words = re.findall(r"[^\W\d_]+", name[:_LONGEST])
    if not all(unicodedata.name(sign, "").startswith(_SPELLABLE) for sign in "".join(words)):
        return ""
    spelt = (re.sub("[^A-Za-z]", "", anyascii(word)) for word in words)
    return " ".join(word[0].upper() + word[1:] for word in spelt if word)
