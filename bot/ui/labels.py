"""Hold the phrases that several screens share."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from math import ceil

from babel.dates import format_date

from bot.base.language import _, figure, mark, ngettext, spoken
from bot.base.time import DAY, HOUR, MINUTE
from bot.chat.buttons import Button, command_button
from bot.chat.intents import Person
from bot.chat.screen import TEXT
from bot.chat.text import Text, first_words, name, phrase
from bot.engine.levels import Level
from bot.tables.table import Player, Table
from bot.ui.game_words import GAME_WORDS
from core import Rules, Seat
from core.dice import seed_hash
from core.house_rules import Dice, Scoring
from core.scoring import Win, scored_as
from renderer import Look

_BINDING_DIGITS = 32
"""With fewer, a host could afford to search for two seeds whose hashes begin alike."""

GAMES = {game: words.name for game, words in GAME_WORDS.items()}
MARKS = {Seat.WHITE: "⚪", Seat.BLACK: "⚫"}
COLOURS = {Seat.WHITE: mark("White"), Seat.BLACK: mark("Black")}
LEVELS = {
    Level.NOVICE: mark("novice"),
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
WINS = {
    Win.SINGLE: mark("single"),
    Win.MARS: mark("mars"),
    Win.HOME_MARS: mark("home mars"),
    Win.KOKS: mark("koks"),
}


def player(table: Table, seat: Seat, longest: int = 64, *, ping: bool = False) -> Text:
    return f"{MARKS[seat]} ", name(table.person(seat), longest, ping=ping)


def short_name(name: str) -> str:
    """Cut a name down for a button. Only a move's button may have an arrow."""
    return first_words(name.replace("→", " "), 12)


def whose(button: Button, person: Person) -> Button:
    """Name the one person who may press a button that a whole group sees."""
    return replace(button, label=f"{button.label} ({short_name(person.name)})")


def ticked(button: Button, chosen: bool) -> Button:
    """Mark the one among several choices that is in force."""
    return replace(button, label=f"✓ {button.label}", style="primary") if chosen else button


def switch(setting: str, command: str, on: bool) -> Button:
    """Make a button that shows a setting and flips it. To switch it off, `{}` becomes `no`."""
    label, flip = switch_label(setting, on), command.format("no" if on else "")
    return command_button(label, flip, "primary" if on else "plain", in_place=True)


def switch_label(setting: str, on: bool) -> str:
    return (_("{setting}: on") if on else _("{setting}: off")).format(setting=setting)


def versus(table: Table) -> Text:
    white, black = (player(table, seat) for seat in Seat)
    return phrase(_("{white} vs {black}"), white=white, black=black)


def dice_promise(table: Table) -> list[Text]:
    """Give enough of the dice's hash to bind the host to its seed. `/dice` has the whole."""
    if table.terms.rules.dice is Dice.NAMED:
        return []
    start = seed_hash(table.seed)[:_BINDING_DIGITS]
    return [phrase(_("Dice hash (/dice): <code>{hash}</code>"), hash=start)]


def help_taken(players: Sequence[Player]) -> list[str]:
    marks = {
        _("with hints"): any(seated.hinted for seated in players),
        _("with take-backs"): any(seated.took_back for seated in players),
    }
    return [words for words, earned in marks.items() if earned]


def points(number: int) -> str:
    return ngettext("{n} point", "{n} points", number).format(n=number)


def signed(number: float, decimals: int = 0) -> str:
    return figure(number, f"+z.{decimals}f").replace("-", "−")


def day(moment: float) -> str:
    return format_date(datetime.fromtimestamp(moment, UTC), "d MMM y", spoken())


def duration(seconds: float) -> str:
    """Word a span of time. Russian abbreviates the unit, whose ending would vary by sentence."""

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


def clock_figure(seconds: float) -> str:
    """Write the time left as a clock's face does: minutes and seconds, or else whole hours."""
    if seconds > 100 * MINUTE:
        return _("{n} h").format(n=round(seconds / HOUR))
    return "{}:{:02}".format(*divmod(ceil(seconds), MINUTE))


def win_name(win: Win, rules: Rules) -> str:
    """Name a win as the rules score it. Tournament scoring has fewer kinds, and other names."""
    own = {} if rules.scoring is Scoring.TRADITIONAL else GAME_WORDS[rules.variant].wins
    win = scored_as(win, rules.variant, rules.scoring)
    return _(own.get(win, WINS[win]))
