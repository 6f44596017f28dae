"""Plays as text: how they are written, and how people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from core.dice import Roll
from core.errors import InvalidInput
from core.numbering import Numbering
from core.position import BAR, HEAD, OFF, Seat
from core.turn import Step

LONGEST_PLAY = 200
"""Characters."""

Path = tuple[int, ...]
"""The points that one checker is said to touch, from its start to its end."""

_WORDS = {
    **dict.fromkeys(["bar", "b", "бар"], BAR),
    **dict.fromkeys(["off", "out", "o", "выброс", "сброс", "выход", "снять"], OFF),
}
_POINT = rf"(?:[0-9]{{1,2}}|{'|'.join(_WORDS)})\*?"
_JOINER = re.compile(r"\s*(?:[-=‐-―−]*>|[-‐-―−]+|[/\\→➡⟶]\ufe0f?|\bto\b)\s*")
_SUFFIX = re.compile(r"\s*(?:[x×х]\s*([0-9])|\(\s*([0-9])\s*\))")
_CHUNK = re.compile(rf"({_POINT}(?:/{_POINT})*)(?:×([1-4]))?")
_TIDY = re.compile(r"[0-9]{1,2}(?:[/ ][0-9]{1,2}\*?)*")
"""As match files write plays, which are read by the thousand."""
_ROLL = re.compile(r"([1-6])[/ ]?([1-6])\s*:")
_OPENING = re.compile(rf"(?:[1-6]{{2}}\s*:\s+)?{_POINT}(?:/|\s+){_POINT}(?!\w)|[1-6]{{2}}$")


class Typed(NamedTuple):
    paths: list[Path]
    starred: set[int]
    """The points marked as hit."""
    roll: Roll | None = None
    """If it was written first, as in `31: 8/5 6/5`."""


class Notation(NamedTuple):
    """One player's way of naming points."""

    numbering: Numbering = Numbering.OWN
    seat: Seat = Seat.WHITE
    bar: str = "bar"
    off: str = "off"
    """These two words are written in the reader's language."""

    def name(self, point: int) -> str:
        if point in (OFF, BAR):
            return self.off if point == OFF else self.bar
        return str(self.numbering.number(self.seat, point))

    def write(self, steps: Sequence[Step], joiner: str = "/", times: str = "({})") -> str:
        """Such as `24/13 8/5*(2)`: each checker's whole way, and any point that it hit on."""
        hits = {step.end for step in steps if step.hit}
        words = []
        for (start, *stops), count in Counter(paths(steps)).items():
            names = [self.name(start), *(self.name(stop) + "*" * (stop in hits) for stop in stops)]
            words.append(joiner.join(names) + (times.format(count) if count > 1 else ""))
        return " ".join(words)

    def parse(self, text: str) -> Typed:
        """Read `1-7 4-7`, `1/7, 4/7`, `1→7×2`, `1 7`, `bar/22*/16`, `6/off(2)` and their like."""
        if len(text) > LONGEST_PLAY:
            raise InvalidInput("a move is at most {most} characters long", most=LONGEST_PLAY)
        text = _tidy(text)
        typed = Typed([], set())
        if found := _ROLL.match(text):
            text, typed = text[found.end() :], Typed([], set(), Roll(int(found[1]), int(found[2])))
        for names, count in self._chunks(text):
            path, starred = _path(self, *names)
            typed.paths.extend([path] * count)
            typed.starred.update(starred)
        return typed

    def _chunks(self, text: str) -> Iterable[tuple[list[str], int]]:
        words = text.split()
        if len(words) == 3 and "/" not in text:
            words = ["/".join(words)]
        loose: list[str] = []
        for word in words:
            found = _CHUNK.fullmatch(word)
            if not found or (loose and "/" in word):
                raise self._unreadable(loose[0] if found else word)
            loose += found[1].split("/")
            if len(loose) > 1:
                yield loose, int(found[2] or 1)
                loose = []
            elif found[2]:
                raise self._unreadable(word)
        if loose:
            raise self._unreadable(loose[0])

    def _unreadable(self, word: str) -> InvalidInput:
        example = f"{self.name(HEAD)}-{self.name(HEAD - 6)}"
        return InvalidInput(
            "{text!r} is not a move: write each checker's start and end, like {example}",
            text=word[:20],
            example=example,
        )


@lru_cache(maxsize=2048)
def _path(notation: Notation, *names: str) -> tuple[Path, Path]:
    """The points that are named, and those of them that have a star."""
    path = tuple(_point(notation, name.rstrip("*")) for name in names)
    return path, tuple(point for point, name in zip(path, names, strict=True) if "*" in name)


def _point(notation: Notation, name: str) -> int:
    if name in _WORDS:
        return _WORDS[name]
    number = int(name)
    for point in range(1, HEAD + 1):
        if notation.numbering.number(notation.seat, point) == number:
            return point
    if number in (OFF, BAR):
        return number if notation.numbering is Numbering.OWN else OFF
    raise InvalidInput("there is no point {point}", point=number)


def begins_like_a_move(text: str) -> bool:
    """To tell a move, even a mistyped one, or a named roll, from talk."""
    return bool(_OPENING.match(_tidy(text[:LONGEST_PLAY])))


def _tidy(text: str) -> str:
    """With `/` between points, `×` before a count, and spaces between checkers."""
    if _TIDY.fullmatch(text):
        return text
    shown = (c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    text = _JOINER.sub("/", "".join(shown).lower().replace(" *", "*"))
    return re.sub(r"[,;.!&]|\b(?:and|и)\b", " ", _SUFFIX.sub(r"×\1\2 ", text)).strip()


def paths(steps: Iterable[Step]) -> list[Path]:
    """Join the steps that one checker could have made, keeping a point between only for a hit."""
    joined: list[list[Step]] = []
    for step in steps:
        earlier = next((way for way in joined if way[-1].end == step.start), None)
        if earlier:
            earlier.append(step)
        else:
            joined.append([step])
    ways = (
        (way[0].start, *(step.end for step in way[:-1] if step.hit), way[-1].end) for way in joined
    )
    return sorted(ways, reverse=True)
