"""Phrases that several screens share."""

from collections.abc import Sequence
from datetime import UTC, datetime

from babel.dates import format_date

from bot.base.language import _, mark, ngettext, spoken
from bot.base.time import DAY, HOUR, MINUTE
from bot.chat.screen import TEXT
from bot.chat.text import Text, name, phrase
from bot.engine.levels import Level
from bot.tables.table import Player, Table
from core import Rules, Seat, Variant
from core.house_rules import Scoring
from core.scoring import Win
from renderer import Look

GAMES = {Variant.LONG: mark("Long nardy"), Variant.SHORT: mark("Backgammon")}
MARKS = {Seat.WHITE: "⚪", Seat.BLACK: "⚫"}
COLOURS = {Seat.WHITE: mark("White"), Seat.BLACK: mark("Black")}
LEVELS = {
    Level.BEGINNER: mark("beginner"),
    Level.CASUAL: mark("casual"),
    Level.CLUB: mark("club"),
    Level.EXPERT: mark("expert"),
    Level.MASTER: mark("master"),
}
PRESET_NAMES = {"traditional": mark("Traditional"), "tournament": mark("Tournament")}
THEME_NAMES = {
    Look.WALNUT: mark("Walnut"),
    Look.FELT: mark("Felt"),
    Look.NIGHT: mark("Night"),
    Look.CONTRAST: mark("High contrast"),
    TEXT: mark("Text only"),
}
_WINS = {
    Win.SINGLE: mark("single"),
    Win.MARS: mark("mars"),
    Win.HOME_MARS: mark("home mars"),
    Win.KOKS: mark("koks"),
}


def player(table: Table, seat: Seat, longest: int = 64, *, ping: bool = False) -> Text:
    return f"{MARKS[seat]} ", name(table.person(seat), longest, ping=ping)


def versus(table: Table) -> Text:
    white, black = (player(table, seat) for seat in Seat)
    return phrase(_("{white} vs {black}"), white=white, black=black)


def help_taken(players: Sequence[Player]) -> list[str]:
    marks = {
        _("with hints"): any(seated.hinted for seated in players),
        _("with take-backs"): any(seated.took_back for seated in players),
    }
    return [words for words, earned in marks.items() if earned]


def points(number: int) -> str:
    return ngettext("{n} point", "{n} points", number).format(n=number)


def signed(number: float, decimals: int = 0) -> str:
    return f"{number:+z.{decimals}f}".replace("-", "−")


def day(moment: float) -> str:
    return format_date(datetime.fromtimestamp(moment, UTC), "d MMM y", spoken())


def duration(seconds: float) -> str:
    """Short in Russian, where a whole word would change with its place in the sentence."""

    def in_units(unit: int) -> int:
        return round(seconds / unit) if seconds >= 2 * unit or seconds == unit else 0

    if n := in_units(DAY):
        return ngettext("{n} day", "{n} days", n).format(n=n)
    if n := in_units(HOUR):
        return ngettext("{n} hour", "{n} hours", n).format(n=n)
    if n := in_units(MINUTE):
        return ngettext("{n} minute", "{n} minutes", n).format(n=n)
    n = max(round(seconds / 5) * 5, 5)
    return ngettext("{n} second", "{n} seconds", n).format(n=n)


def win_name(win: Win, rules: Rules) -> str:
    """Tournament scoring knows fewer kinds of win, and backgammon has its own words."""
    if rules.scoring is Scoring.TRADITIONAL or win is Win.SINGLE:
        return _(_WINS[win])
    if rules.variant is Variant.LONG:
        return _(_WINS[Win.MARS])
    return _("backgammon") if win is Win.KOKS else _("gammon")
