"""Identify a day's puzzle, and define the records that are kept about it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple, Self

from bot.base.time import DAY
from bot.engine.puzzles import Puzzle
from bot.store.records import Kind
from core import InvalidInput, Rules, Variant
from core.rules import OPTIONS

KEPT_FOR = 3 * DAY
BEARING_ON_PLAY = ("scoring", "fence", "fence-in-passing", "leftover")
_KEY = re.compile(rf"([0-9]{{1,6}})-({'|'.join(Variant)})((?:-[a-z]+)*)")


class Daily(NamedTuple):
    """This names a day's puzzle. Chats share it unless their rules could change the best play."""

    day: int
    """Days are counted from 1970, in UTC."""
    rules: Rules

    @classmethod
    def at(cls, now: float, rules: Rules) -> Self:
        return cls(int(now // DAY), Rules.preset(rules.variant).with_options(_options(rules)))

    @classmethod
    def all_on(cls, day: int) -> Iterator[Self]:
        """Yield a day's puzzle for every game and every choice of the rules that bear on it."""
        for usual in map(Rules.preset, Variant):
            names = list(_options(usual))
            for values in product(*(OPTIONS[name] for name in names)):
                yield cls(day, usual.with_options(dict(zip(names, values, strict=True))))

    @classmethod
    def parse(cls, key: str) -> Self | None:
        if not (found := _KEY.fullmatch(key)):
            return None
        usual = Rules.preset(Variant(found[2]))
        options = dict(zip(_options(usual), found[3].split("-")[1:], strict=False))
        with suppress(InvalidInput):
            if (daily := cls(int(found[1]), usual.with_options(options))).key == key:
                return daily
        return None

    @property
    def key(self) -> str:
        return "-".join([str(self.day), self.rules.variant, *_options(self.rules).values()])


class SolverCounts(NamedTuple):
    solved: int = 0
    tried: int = 0


class Streak(NamedTuple):
    """A person has solved a puzzle on so many days running, up to this one."""

    days: int = 0
    last: int = 0

    def after(self, day: int) -> "Streak":
        return self if day <= self.last else Streak(self.days * (day == self.last + 1) + 1, day)


STREAK = Kind("streak", Streak)
"""This is kept under a person's id, and lapses once it is broken."""
PUZZLE = Kind("puzzle", Puzzle)
"""This is kept under a `Daily`'s key."""
GUESS = Kind("guess", int)
"""This is a person's choice, in whichever chat they made it, under that key and their id."""
SOLVER_COUNTS = Kind("solvers", SolverCounts)
"""These are kept under that key and a room's id."""


def _options(rules: Rules) -> dict[str, str]:
    return {name: rules.options[name] for name in BEARING_ON_PLAY if name in rules.options}
