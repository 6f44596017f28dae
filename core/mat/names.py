"""Players' names, made safe for a match file."""

import re
import unicodedata

_LONGEST_NAME = 128
_LABEL_BYTES = 31  # GNU Backgammon cuts a longer name, even inside a letter
_JOINERS = "\u200c\u200d"  # part of the spelling of Persian words and of emoji


def whole(name: str) -> str:
    """The name for a header: on one line, with no double quote and no hidden controls."""
    spaced = " ".join(name.replace('"', "'").split())
    shown = (
        letter
        for letter in spaced
        if letter in _JOINERS or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(shown)[:_LONGEST_NAME].split()) or "Player"


def label(name: str) -> str:
    """The name for the score line, where programs look for colons, ratings and `Game 2`."""
    plain = " ".join(re.sub(r"[:,;#]", " ", whole(name)).split())
    plain = re.sub(r"(?i)(game) (?=[0-9])", r"\1_", plain)
    return plain.encode()[:_LABEL_BYTES].decode(errors="ignore").strip() or "Player"
