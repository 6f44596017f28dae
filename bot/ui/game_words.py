"""Hold all the words in which one game differs from another, so that a new game adds one entry."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from bot.base.language import mark, pgettext
from core import Variant
from core.house_rules import Scoring
from core.scoring import Win


@dataclass(frozen=True, slots=True, kw_only=True)
class GameWords:
    """These are a game's texts in English. Whoever shows one translates it."""

    name: str
    summary: str
    """This follows its name and a colon in the list of games."""
    typed: Callable[[], str]
    """This gives its key as players type it in the current language, with commas between."""
    wins: Mapping[Win, str] = field(default_factory=dict)
    """It has these names of its own for kinds of win, in tournament scoring and in `/stats`."""
    big_wins: str
    """This is the heading in `/stats` for all the wins that are worth more than a single."""
    aim: str
    """This opens `/rules`, which goes on to the texts of the setup and the scoring in force."""
    setups: Mapping[str, str]
    scores: Mapping[Scoring, str]


_MARS_WINS = mark("Wins by a mars")
_LONG_NARDY = GameWords(
    name=mark("Long nardy"),
    summary=mark("block the way; nothing is hit."),
    typed=lambda: pgettext("typed", "long"),
    big_wins=mark("Mars and better"),
    aim=mark(
        "<b>Aim.</b> Both sides run their 15 checkers counter-clockwise to their last six points,"
        " home, and bear them off. The first to finish wins."
    ),
    setups={"standard": mark("<b>Start.</b> Each side has all 15 on one point, its head.")},
    scores={
        Scoring.TRADITIONAL: mark(
            "<b>Score</b>, by where the loser stands:\n"
            "1 · single: has borne off a checker. Otherwise:\n"
            "2 · mars: not all are home\n"
            "3 · home mars: all are home\n"
            "4 · koks: a mars with one still in the starting quarter"
        ),
        Scoring.TOURNAMENT: mark(
            "<b>Score.</b> A win is 1 point. If the loser has borne off nothing it is a mars, 2."
        ),
    },
)
_BACKGAMMON = GameWords(
    name=mark("Backgammon"),
    summary=mark("hit lone checkers back to the start."),
    typed=lambda: pgettext("typed", "short"),
    wins={Win.MARS: mark("gammon"), Win.KOKS: mark("backgammon")},
    big_wins=mark("Gammons and better"),
    aim=mark(
        "<b>Aim.</b> The sides run their 15 checkers opposite ways, each from its own point 24"
        " to its home, 6 to 1, and bear them off. The first to finish wins."
    ),
    setups={
        "standard": mark("<b>Start.</b> Each side has 2 on 24, 5 on 13, 3 on 8 and 5 on 6."),
        "nack": mark("<b>Start.</b> Each side has 2 on 24, 2 on 23, 4 on 13, 3 on 8 and 4 on 6."),
        "stack": mark("<b>Start.</b> Each side has all 15 on 24."),
    },
    scores={
        Scoring.TRADITIONAL: mark(
            "<b>Score</b>, by where the loser stands:\n"
            "1 · single: has borne off a checker. Otherwise:\n"
            "2 · mars: not all are home\n"
            "3 · home mars: all are home\n"
            "4 · koks: a mars with one on the bar or in the winner's home"
        ),
        Scoring.TOURNAMENT: mark(
            "<b>Score.</b> A win is 1 point. If the loser has borne off nothing it is a gammon, 2;"
            " with a checker also on the bar or in the winner's home, a backgammon, 3."
        ),
    },
)
_KHACHAPURI = replace(
    _LONG_NARDY,
    name=mark("Khachapuri"),
    summary=mark("a short race, with 11 already home."),
    big_wins=_MARS_WINS,
    typed=lambda: pgettext("typed", "khachapuri"),
    setups={
        "standard": mark(
            "<b>Start.</b> Each side has 4 on its head, the starting point, and 11 already home,"
            " six points from the edge."
        )
    },
)
_GUL_BARA = replace(
    _LONG_NARDY,
    name=mark("Gul bara"),
    summary=mark("doubles run on through the sixes."),
    typed=lambda: pgettext("typed", "gulbara, gul bara, gul-bara, gülbara, gül bara"),
    big_wins=_MARS_WINS,
)
_FEVGA = replace(
    _LONG_NARDY,
    name=mark("Fevga"),
    summary=mark("one checker runs ahead, then all are free."),
    typed=lambda: pgettext("typed", "fevga"),
    big_wins=_MARS_WINS,
)
_HYPERGAMMON = replace(
    _BACKGAMMON,
    name=mark("Hypergammon"),
    summary=mark("backgammon with three checkers."),
    typed=lambda: pgettext("typed", "hyper, hyper gammon, hyper-gammon"),
    aim=mark(
        "<b>Aim.</b> The sides run their three checkers opposite ways, each from its own point 24"
        " to its home, 6 to 1, and bear them off. The first to finish wins."
    ),
    setups={"standard": mark("<b>Start.</b> Each side has one checker on each of 24, 23 and 22.")},
)

GAME_WORDS = {
    Variant.LONG: _LONG_NARDY,
    Variant.SHORT: _BACKGAMMON,
    Variant.KHACHAPURI: _KHACHAPURI,
    Variant.GULBARA: _GUL_BARA,
    Variant.FEVGA: _FEVGA,
    Variant.HYPER: _HYPERGAMMON,
}
