"""Phrases that several screens share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.play.intents import Person
from bot.play.table import Player, Table
from bot.play.terms import DAY, HOUR, MINUTE
from bot.screens.screen import Name, Span, Text
from core import Rules, Seat, Variant
from core.house_rules import Scoring
from core.scoring import Win

GAMES = {Variant.LONG: "Long nardy", Variant.SHORT: "Backgammon"}
MARKS = {Seat.WHITE: "⚪", Seat.BLACK: "⚫"}
COLOURS = {Seat.WHITE: "White", Seat.BLACK: "Black"}


def name(person: Person, longest: int = 64, *, ping: bool = False) -> Name:
    return Name(replace(person, name=clipped(person.name, longest)), ping)


def clipped(text: str, longest: int) -> str:
    """On one line, and measured as the platforms measure: in UTF-16 units."""
    text = " ".join(text.split()) or "?"
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * longest:
        return text
    return units[: 2 * longest - 2].decode("utf-16-le", "ignore") + "…"


def player(table: Table, seat: Seat, longest: int = 64) -> Text:
    return f"{MARKS[seat]} ", name(table.person(seat), longest)


def help_taken(players: Sequence[Player]) -> list[str]:
    marks = {
        "with hints": any(seated.hinted for seated in players),
        "with take-backs": any(seated.took_back for seated in players),
    }
    return [mark for mark, earned in marks.items() if earned]


def lines(parts: Iterable[Text | str]) -> Text:
    spans: list[Span] = []
    for line in parts:
        spans += ["\n", line] if isinstance(line, str) else ["\n", *line]
    return tuple(spans[1:])


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def signed(number: float, decimals: int = 0) -> str:
    return f"{number:+z.{decimals}f}".replace("-", "−")


def duration(seconds: float) -> str:
    for unit, noun in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")):
        if seconds >= 2 * unit or seconds == unit:
            return count(round(seconds / unit), noun)
    return count(max(round(seconds / 5) * 5, 5), "second")


def win_name(win: Win, rules: Rules) -> str:
    """Tournament scoring knows fewer kinds of win, and backgammon has its own words."""
    if rules.scoring is Scoring.TRADITIONAL or win is Win.SINGLE:
        return win
    if rules.variant is Variant.LONG:
        return Win.MARS
    return "backgammon" if win is Win.KOKS else "gammon"
