"""Describe everything that one picture shows, as plain data."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from core import Numbering, Position, Seat, Variant


class Look(StrEnum):
    """This lists the themes, by the word that a player types."""

    WALNUT = "walnut"
    FELT = "felt"
    NIGHT = "night"
    CONTRAST = "contrast"


class Die(NamedTuple):
    value: int
    used: bool = False


class RunTag(NamedTuple):
    """This says that the dice are one group of a running double, and what follows them."""

    label: str  # a word such as `Run`
    later: tuple[int, ...]  # the numbers still to come, each for four steps


class Arrow(NamedTuple):
    """This shows one checker's way, in its owner's own points: 25 is the bar and 0 is off."""

    seat: Seat
    start: int
    end: int
    hit: bool = False


class CubeFace(NamedTuple):
    value: int
    owner: Seat | None = None  # None while the cube is in the middle
    offered: bool = False  # a double to `value` awaits the answer of the player on turn


class Score(NamedTuple):
    white: int
    black: int
    length: int
    note: str = ""  # a word beside the dice, such as `Crawford`


@dataclass(frozen=True, slots=True)
class Scene:
    variant: Variant
    position: Position  # White's side first, whoever is on turn
    numbering: Numbering = Numbering.FIXED
    numbered_for: Seat = Seat.WHITE  # whose own numbers are shown, under `Numbering.OWN`
    turn: Seat | None = None  # who must act; None before the game and after it
    dice: tuple[Die, ...] = ()  # two, four for a double, or one to four of a run
    arrows: tuple[Arrow, ...] = ()  # oldest first; equal arrows are checkers that went the same way
    cube: CubeFace | None = None
    score: Score | None = None
    winner: Seat | None = None
    banner: str = ""  # a few words across the board, such as `White wins`
    subtitle: str = ""  # smaller words under the banner, such as `Mars · 2 points`
    seen_from: Seat = Seat.WHITE  # who sits at the lower edge
    look: Look = Look.WALNUT
    clocks: tuple[str, str] = ("", "")  # White's and Black's time left, such as `2:41`, or nothing
    names: tuple[str, str] = ("", "")  # White's and Black's, for their plates
    movable: tuple[int, ...] = ()  # the own points from which the player on turn can move
    home: str = ""  # the word for home, which stands in a tray until a checker is borne off
    run: RunTag | None = None


@dataclass(frozen=True, slots=True)
class Chart:
    """This shows how a game went."""

    chances: tuple[float, ...]  # White's, from 0 to 1, at the start and after each turn
    marks: tuple[int, ...] = ()  # indices into `chances`, which are numbered from 1 in this order
    title: str = ""
    axis: str = ""  # what the turns along the bottom are called
    look: Look = Look.WALNUT


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    name: str
    figure: str  # what the players are ranked by, such as `1534` or `+42`
    record: str  # wins and losses, such as `12–7`
    provisional: bool = False  # the figure is followed by a question mark
    own: bool = False  # the row of whoever asked
    alias: str = ""  # replaces a name that the font cannot set


@dataclass(frozen=True, slots=True)
class Leaderboard:
    title: str
    subtitle: str
    rows: tuple[Row, ...]  # up to ten, and perhaps the asker's own from further off
    headings: tuple[str, str]  # of the figures and of the records
    footnote: str = ""  # under the rows, or in their place when there are none
    look: Look = Look.WALNUT
    nameless: str = ""  # a word such as `Player`, for a row with no name or alias that can be set


@dataclass(frozen=True, slots=True)
class StatsCard:
    name: str
    subtitle: str
    rating: str
    note: str  # a few words beside the rating, such as `3rd of 12`
    history: tuple[float, ...]  # ratings, oldest first
    tiles: tuple[tuple[str, str], ...]  # up to six figures, each with its label
    empty: str = ""  # replaces the chart until there are two ratings to join
    look: Look = Look.WALNUT
    alias: str = ""  # replaces a name that the font cannot set
