"""Write plays as text, and read a typed play into its steps or the rule that it breaks."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from core.dice import Roll
from core.errors import AmbiguousPlay, IllegalPlay, InvalidInput, either, mark
from core.numbering import Numbering
from core.position import BAR, HEAD, OFF, Seat
from core.turn import Fault, Play, Step, Turn

LONGEST_PLAY = 200  # characters

Path = tuple[int, ...]  # the points that one checker is said to touch, from its start to its end

_WORDS = {
    **dict.fromkeys(["bar", "b", "бар"], BAR),
    **dict.fromkeys(["off", "out", "o", "выброс", "сброс", "выход", "снять"], OFF),
}
_POINT = rf"(?:[0-9]{{1,2}}|{'|'.join(_WORDS)})\*?"
_JOINER = re.compile(r"\s*(?:[-=‐-―−]*>|[-‐-―−]+|[/\\→➡⟶]\ufe0f?|\bto\b)\s*")
_SUFFIX = re.compile(r"\s*(?:[x×х]\s*([0-9])|\(\s*([0-9])\s*\))")
_CHUNK = re.compile(rf"({_POINT}(?:/{_POINT})*)(?:×([1-4]))?")
_TIDY = re.compile(r"[0-9]{1,2}(?:[/ ][0-9]{1,2}\*?)*")
"""Match files write plays in this form, so thousands can be read without tidying."""
_ROLL = re.compile(r"([1-6])[/ ]?([1-6])\s*:")
_OPENING = re.compile(rf"(?:[1-6]{{2}}\s*:\s+)?{_POINT}(?:/|\s+){_POINT}(?!\w)|[1-6]{{2}}$")
_Route = tuple[tuple[int, int], ...]  # steps in order, each a start and a die


class TypedPlay(NamedTuple):
    paths: list[Path]
    starred: set[int]  # the points marked as hit
    roll: Roll | None = None  # if it was written first, as in `31: 8/5 6/5`


class Notation(NamedTuple):
    """This names points in one player's way. `bar` and `off` are in the reader's language."""

    numbering: Numbering = Numbering.OWN
    seat: Seat = Seat.WHITE
    bar: str = "bar"
    off: str = "off"

    def name(self, point: int) -> str:
        if point in (OFF, BAR):
            return self.off if point == OFF else self.bar
        return str(self.numbering.number(self.seat, point))

    def write(self, steps: Sequence[Step], joiner: str = "/", times: str = "({})") -> str:
        """Write steps like `24/13 8/5*(2)`: each checker's whole way, and any point it hit on."""
        hits = {step.end for step in steps if step.hit}
        words = []
        for (start, *stops), count in Counter(paths(steps)).items():
            names = [self.name(start), *(self.name(stop) + "*" * (stop in hits) for stop in stops)]
            hits.difference_update(stops)  # Only the first checker to land on a blot hits it.
            words.append(joiner.join(names) + (times.format(count) if count > 1 else ""))
        return " ".join(words)

    def parse(self, text: str) -> TypedPlay:
        """Read `1-7 4-7`, `1/7, 4/7`, `1→7×2`, `1 7`, `bar/22*/16`, `6/off(2)` and their like."""
        if len(text) > LONGEST_PLAY:
            raise InvalidInput("a move is at most {most} characters long", most=LONGEST_PLAY)
        text = _tidy(text)
        typed = TypedPlay([], set())
        if found := _ROLL.match(text):
            text, typed = (
                text[found.end() :],
                TypedPlay([], set(), Roll(int(found[1]), int(found[2]))),
            )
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
    """Return the points that are named, and those of them that have a star."""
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
    """Tell a move, even a mistyped one, or a named roll, from other talk."""
    return bool(_OPENING.match(_tidy(text[:LONGEST_PLAY])))


def _tidy(text: str) -> str:
    """Normalise to `/` between points, `×` before a count, and spaces between checkers."""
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


def read(turn: Turn, text: str, notation: Notation, draft: Play | None = None) -> Play:
    """Return the whole play that the text means, or else the legal beginning of one.

    The order of its parts is free. Of two routes, the one that hits nothing unsaid is meant.
    """
    draft = draft or turn.start
    typed = notation.parse(text)
    if typed.roll and typed.roll != turn.roll.faces:
        raise IllegalPlay("the roll is {roll}, not {typed}", roll=turn.roll, typed=typed.roll)
    reached: list[Play] = []
    stopped: list[tuple[int, Fault, _Route]] = []
    for route in _routes(typed.paths, draft.dice):
        play, fault = _walk(turn, draft, route)
        if fault:
            stopped.append((len(play.steps) - len(draft.steps), fault, route))
        elif turn.is_whole(play) and typed.starred <= _hits(play, draft) <= _stops(typed):
            return play
        else:
            reached.append(play)
    legal = list(filter(turn.is_whole, reached)) or list(filter(turn.can_complete, reached))
    if legal:
        return _likeliest(legal, draft, typed, notation)
    if reached:
        raise IllegalPlay(turn.shortfall(min(reached, key=lambda play: len(play.dice))))
    if stopped:
        made, fault, route = max(stopped, key=lambda stop: stop[0])
        start, die = route[made]
        end = max(start - die, OFF)
        raise IllegalPlay(fault, start=notation.name(start), end=notation.name(end), die=die)
    raise _dice_error(turn, draft, typed, notation)


def _routes(paths: Sequence[Path], dice: tuple[int, ...]) -> Iterator[_Route]:
    """Yield each way to cover the paths with the dice, whatever stands on the board."""
    if not paths:
        yield ()
    if len(paths) > len(dice):
        return
    for path in dict.fromkeys(paths):
        others = list(paths)
        others.remove(path)
        start, stop, *later = path
        for die in dict.fromkeys(dice):
            end = max(start - die, OFF)
            if not stop <= end < start:
                continue
            rest = (end, *later) if end == stop else (end, stop, *later)
            left = dice[1:] if die == dice[0] else dice[:1]
            for route in _routes([rest, *others] if len(rest) > 1 else others, left):
                yield ((start, die), *route)


def _walk(turn: Turn, play: Play, route: _Route) -> tuple[Play, Fault | None]:
    """Return how far a route gets, and what stops it."""
    for start, die in route:
        if fault := turn.fault(play, start, die):
            return play, fault
        play = turn.step(play, start, die)
    return play, None


def _hits(play: Play, draft: Play) -> set[int]:
    return {step.end for step in play.steps[len(draft.steps) :] if step.hit}


def _stops(typed: TypedPlay) -> set[int]:
    return {stop for path in typed.paths for stop in path[1:]}


def _likeliest(plays: list[Play], draft: Play, typed: TypedPlay, notation: Notation) -> Play:
    def mismatch(play: Play) -> int:
        """Count the unexplained hits. A star where nothing is hit means a hit on the way there."""
        hits = _hits(play, draft)
        return abs(len(hits - _stops(typed)) - len(typed.starred - hits))

    least = min(map(mismatch, plays))
    meanings = {play.position: play for play in reversed(plays) if mismatch(play) == least}
    if len(meanings) > 1:
        choices = either(sorted(notation.write(play.steps) for play in meanings.values()))
        raise AmbiguousPlay("that could be {plays}: name the point between", plays=choices)
    return next(iter(meanings.values()))


def _dice_error(turn: Turn, draft: Play, typed: TypedPlay, notation: Notation) -> IllegalPlay:
    if len(draft.dice) == 1:
        too_far = mark("a checker cannot go from {start} to {end} with the {die} that is left")
        too_many = mark("each die is played once, and that takes more than the {die} that is left")
        dice: dict[str, object] = {"die": draft.dice[0]}
    else:
        too_far = mark("a checker cannot go from {start} to {end} with {roll}")
        too_many = mark("each die is played once, and that takes more than {roll}")
        dice = {"roll": turn.roll}
    for path in typed.paths:
        way = {"start": notation.name(path[0]), "end": notation.name(path[-1])}
        if any(start <= end for start, end in pairwise(path)):
            return IllegalPlay("checkers only move forward, not from {start} to {end}", **way)
        if not any(_routes([path], draft.dice)):
            return IllegalPlay(too_far, **way, **dice)
    return IllegalPlay(too_many, **dice)
