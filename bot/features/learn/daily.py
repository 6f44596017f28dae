"""Which puzzle is meant, and what is kept about it."""

import re
from typing import NamedTuple, Self

from bot.base.time import DAY
from bot.engine.puzzles import Puzzle
from bot.store.records import Kind
from core import Rules, Variant
from core.house_rules import Fence, FenceInPassing, Scoring

KEPT_FOR = 3 * DAY
_BEARING_ON_PLAY = ("scoring", "fence", "fence-in-passing")
_KEY = re.compile(
    rf"([0-9]{{1,6}})-({'|'.join(Variant)})-({'|'.join(Scoring)})"
    rf"(?:-({'|'.join(Fence)})-({'|'.join(FenceInPassing)}))?"
)


class Daily(NamedTuple):
    """A day's puzzle. Chats share it unless their rules could change the best play."""

    day: int
    """In UTC, from 1970."""
    rules: Rules

    @classmethod
    def at(cls, now: float, rules: Rules) -> Self:
        return cls(int(now // DAY), Rules.preset(rules.variant).with_options(_options(rules)))

    @classmethod
    def parse(cls, key: str) -> Self | None:
        if not (found := _KEY.fullmatch(key)):
            return None
        day, game, *values = found.groups()
        options = {
            name: value for name, value in zip(_BEARING_ON_PLAY, values, strict=True) if value
        }
        return cls(int(day), Rules.preset(Variant(game)).with_options(options))

    @property
    def key(self) -> str:
        return "-".join([str(self.day), self.rules.variant, *_options(self.rules).values()])


class SolverCounts(NamedTuple):
    solved: int = 0
    tried: int = 0


PUZZLE = Kind("puzzle", Puzzle)
"""By a `Daily`'s key."""
GUESS = Kind("guess", int)
"""By that key and a person: the place of their choice, in whichever chat they made it."""
SOLVER_COUNTS = Kind("solvers", SolverCounts)
"""By that key and a room."""


def _options(rules: Rules) -> dict[str, str]:
    return {name: rules.options[name] for name in _BEARING_ON_PLAY if name in rules.options}
