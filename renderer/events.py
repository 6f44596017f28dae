"""Describe the pictures of a tournament and of a group's week, as plain data."""

from dataclasses import dataclass
from enum import StrEnum, auto

from renderer.scene import Look


@dataclass(frozen=True, slots=True)
class Competitor:
    number: int  # unique in one picture, from 1
    name: str
    alias: str = ""  # replaces a name that the font cannot set


@dataclass(frozen=True, slots=True)
class EntryList:
    """This shows who has joined a tournament that has not begun."""

    title: str
    subtitle: str
    players: tuple[Competitor, ...]  # up to 64
    ticked: tuple[int, ...] = ()  # the numbers of those who have checked in
    footnote: str = ""  # under the names, or in their place when there are none
    nameless: str = ""  # a word such as `Player`, for someone with no name that can be set
    look: Look = Look.WALNUT


@dataclass(frozen=True, slots=True)
class Tie:
    """This is one match of a bracket, or a bye if it has one player."""

    players: tuple[Competitor, ...]
    scores: tuple[str, ...] = ()  # one each once it is over, such as `3`, or `+` and `−`; or a word
    winner: int | None = None  # a competitor's number; a tie that is over may have none
    live: bool = False  # it is being played


@dataclass(frozen=True, slots=True)
class Bracket:
    """This shows a knock-out. A player's earlier tie leads to their next, in whatever order."""

    title: str
    subtitle: str
    rounds: tuple[tuple[Tie, ...], ...]  # those that have been paired
    headings: tuple[str, ...]  # one for each round, and for each that is still expected
    champion: Competitor | None = None
    nameless: str = ""
    look: Look = Look.WALNUT


class Mark(StrEnum):
    """This says how one round went for one player."""

    WON = auto()
    LOST = auto()
    WALKOVER = auto()  # won without play
    ABSENT = auto()  # lost without play
    BYE = auto()
    LATE = auto()  # before they entered
    PLAYING = auto()
    NONE = auto()  # after they went out, or yet to come


@dataclass(frozen=True, slots=True)
class StandingsRow:
    place: int
    player: Competitor
    marks: tuple[Mark, ...]  # one for each round, up to 20, and as many in every row
    figure: int  # lives left, or wins
    out: bool = False


@dataclass(frozen=True, slots=True)
class Standings:
    """This is the table of a round robin, or of an event with several lives."""

    title: str
    subtitle: str
    rows: tuple[StandingsRow, ...]  # up to 64, the best first
    lives: int  # each player began with so many, up to 3, or 0 if the figure counts wins
    legend: tuple[tuple[Mark, str], ...]  # a word for each mark that needs one
    final: bool = False  # it is over, so the first three places have medals
    nameless: str = ""
    look: Look = Look.WALNUT


@dataclass(frozen=True, slots=True)
class Podium:
    title: str
    subtitle: str
    places: tuple[tuple[Competitor, ...], ...]  # one champion, then up to three on each step
    nameless: str = ""
    look: Look = Look.WALNUT


@dataclass(frozen=True, slots=True)
class Highlight:
    label: str  # such as `Biggest climb`
    players: tuple[Competitor, ...]  # one, or two rivals
    figure: str  # such as `+42` or `3–2`


@dataclass(frozen=True, slots=True)
class Highlights:
    """This sums up a week."""

    title: str
    subtitle: str
    items: tuple[Highlight, ...]  # one to three, the champion first
    nameless: str = ""
    look: Look = Look.WALNUT


EventPicture = EntryList | Bracket | Standings | Podium | Highlights
