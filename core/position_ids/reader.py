"""Find a position in text as people paste it, and tell which kind of id it has."""

import re
from collections.abc import Mapping
from dataclasses import replace

from core.errors import InvalidInput
from core.games import Variant
from core.position_ids import gnu, xgid
from core.position_ids.snapshot import Snapshot, Stated
from core.position_ids.stakes import in_game
from core.position_ids.text import BOARD, amended, named_game, read_text

LONGEST_TEXT = 10_000
_WRAPPING = re.compile("[`\"'«»“”\ufeff\u200b\u200e\u200f\u2060]")
"""These come with an id that was copied from a chat or a page, and are in no id."""


def read_position(
    text: str, game: Variant = Variant.LONG, usual: Mapping[str, str] | None = None, terms: str = ""
) -> Snapshot:
    """Read an XGID, a GNU id or our own text. The first two may stand in a pasted diagram.

    The `game` and the `usual` house rules hold where the text does not say otherwise. The
    `terms`, such as `length=7 score=2-4`, hold whatever it says.
    """
    if len(text) > LONGEST_TEXT:
        raise InvalidInput("a position is at most {most} characters long", most=LONGEST_TEXT)
    text = _plain(text)
    if foreign := _foreign(text):
        stated, rest = foreign
        words = rest.partition("\n")[0]
        stated = in_game(stated, named_game(words) or game)
        stated = amended(replace(stated, rules=stated.rules.with_options(usual or {})), words)
    else:
        stated = read_text(text, game, usual or {})
    return amended(stated, terms).checked()


def holds_position(text: str) -> bool:
    """Say whether a message is meant as a position, even if as one with a mistake in it."""
    text = _plain(text[:LONGEST_TEXT])
    if any(sign.search(text) for sign in (xgid.UNLABELLED, gnu.PAIR, BOARD)):
        return True
    if re.search(r"(?i)\b(xgid|(gnu ?(bg)?|position) ?id) ?[=:]", text):
        return True
    # Any word of 14 letters has the look of a position id, so this one must also be a position.
    try:
        return bool(gnu.ALONE.match(text) and read_position(text))
    except InvalidInput:
        return False


def _plain(text: str) -> str:
    return "\n".join(
        " ".join(line.split()) for line in _WRAPPING.sub("", text).strip().splitlines()
    )


def _foreign(text: str) -> tuple[Stated, str] | None:
    """Read another program's id, if the text has one, and return what follows it too."""
    if found := xgid.UNLABELLED.search(text) or xgid.LABEL.search(text):
        return xgid.read_xgid(text[found.end() :])
    if found := gnu.PAIR.search(text) or gnu.LABELLED.search(text) or gnu.ALONE.match(text):
        return gnu.read_gnu_id(text, found.end())
    return None
