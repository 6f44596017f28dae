"""All that an engine may know: never the seed of the dice."""

from typing import NamedTuple, Self

from core.game import Game
from core.match import Match


class Situation(NamedTuple):
    game: Game
    length: int = 1
    """A single game, like a money session of length 0, is played for points."""
    score: tuple[int, int] = (0, 0)
    crawford: bool = False

    @classmethod
    def of(cls, match: Match) -> Self:
        assert match.game, "no game has started"
        return cls(match.game, match.length, match.score, match.crawford)
