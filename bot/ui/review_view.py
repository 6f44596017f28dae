"""Define what the touch board shows of a review. A feature fills it in, and an adapter sends it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.chat.intents import Person
from bot.chat.text import Text
from bot.rooms.profiles import Profile
from bot.store.transaction import Transaction
from core import Seat
from renderer import Arrow, Scene


class Choice(NamedTuple):
    """This is a play or a cube action."""

    label: str
    arrows: tuple[Arrow, ...] = ()


class Finding(NamedTuple):
    """This says what was wrong with a choice."""

    grade: Literal["error", "blunder"]
    cost: str
    better: Choice
    reason: list[Text]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewRow:
    """This is one row of a game's move list: a play, a cube action, or the end."""

    scene: Scene
    """This has the position before the choice."""
    turn: int
    chance: float
    """This is White's chance of winning the game after the choice."""
    played: Choice
    roll: str = ""
    """This is `6-5`, or for a group of a run `+5` or `>5`, as in a match file."""
    position_id: str = ""
    remark: str = ""
    finding: Finding | None = None
    figures: Sequence[Text] = ()
    """Every choice that was judged has these, whether or not it was a mistake."""


class ListedGame(NamedTuple):
    label: str
    mistakes: int | None
    """This is None until the game has been reviewed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchView:
    """This is all of a review but its games' rows."""

    room: str
    """Its message is in this room, whose people may see it."""
    table: str
    """This is the id of the table that it reviews, or is empty for a file."""
    people: tuple[Person, ...]
    """These are the players by seat, once the match has been read. They may see it too."""
    theme: str
    games: tuple[ListedGame, ...]
    opens_on: int
    summary: list[Text]
    percent: int | None
    """This is None unless the review is being made."""
    problem: str

    def seat_of(self, person: Person) -> Seat | None:
        seated = zip(Seat, self.people, strict=False)
        return next((seat for seat, each in seated if each.is_the_same(person)), None)


class ReviewViews(NamedTuple):
    """These read a review by its id, in the current language."""

    match: Callable[[Transaction, str], Awaitable[MatchView | None]]
    game: Callable[[Transaction, str, int, Profile], Awaitable[list[ReviewRow]]]
    """This lists a game's rows, of which there are none until it has been reviewed."""
