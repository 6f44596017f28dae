"""Put terms into one line: the nearest preset, and whatever differs from it."""

from typing import NamedTuple

from bot.base.language import _, mark
from bot.rooms.terms import MatchClock, Terms
from bot.ui.labels import GAMES, PRESET_NAMES, duration
from core import Rules
from core.games import GAME_SPECS
from core.numbering import Numbering
from core.rules import PRESETS

NUMBERS = {Numbering.FIXED: "1–24", Numbering.ZERO: "0–23", Numbering.OWN: "24–1"}
MATCH_CLOCKS = {MatchClock.BLITZ: mark("Blitz clock"), MatchClock.STANDARD: mark("Standard clock")}


class Wording(NamedTuple):
    question: str
    values: dict[str, str]


HOUSE_RULES = {
    "opening": Wording(
        mark("After the opening throw"),
        {"reroll": mark("starter rolls anew"), "play": mark("opening dice played")},
    ),
    "next-game": Wording(
        mark("Who starts the next game"),
        {"winner": mark("winner starts next"), "throw": mark("throw for each game")},
    ),
    "fence": Wording(
        mark("Six in a row needs an opposing checker…"),
        {"ahead": mark("fence: one ahead"), "home": mark("fence: one home")},
    ),
    "fence-in-passing": Wording(
        mark("May a forbidden fence stand in mid-turn?"),
        {"yes": mark("passing fence OK"), "no": mark("no passing fence")},
    ),
    "run": Wording(
        mark("In Gul bara, the roll from which doubles run"),
        {"fourth": mark("runs from roll 4"), "first": mark("runs from roll 1")},
    ),
    "leftover": Wording(
        mark("In Gul bara, the steps of a run that cannot be made"),
        {"passed": mark("leftover passed on"), "lost": mark("leftover lost")},
    ),
    "scoring": Wording(
        mark("What each kind of win is worth"),
        {"traditional": mark("scores 1-2-3-4"), "tournament": mark("tournament scores")},
    ),
    "cube": Wording(
        mark("The doubling cube, in a match"), {"on": mark("cube"), "off": mark("no cube")}
    ),
    "dice": Wording(
        mark("Roll the dice, or name each roll"),
        {"rolled": mark("rolled dice"), "named": mark("named dice")},
    ),
    "setup": Wording(
        mark("The first position, in backgammon"),
        {
            "standard": mark("standard setup"),
            "nack": mark("nack setup"),
            "stack": mark("stack setup"),
        },
    ),
}


def terms_line(terms: Terms, *, brief: bool = False) -> str:
    """Word the terms. For someone who is not about to play, `brief` only names the clock."""
    parts = [_(GAMES[terms.rules.variant]), length_words(terms.length).lower()]
    preset = nearest_preset(terms)
    parts.append(_("{preset} rules").format(preset=_(PRESET_NAMES[preset]).lower()))
    shown = _differences(terms, preset)
    if terms.length > 1:
        shown.setdefault("cube", terms.rules.cube)
    parts += [rule_words(option, value) for option, value in shown.items()]
    if GAME_SPECS[terms.rules.variant].numbering_is_choice and terms.numbers is not Numbering.FIXED:
        parts.append(numbers_words(terms.numbers))
    if terms.hints:
        parts.append(_("hints, unrated"))
    return " · ".join([*parts, clock_words(terms).lower() if brief else _clock_in_full(terms)])


def rule_words(option: str, value: str) -> str:
    words = HOUSE_RULES[option].values.get(value)
    return _(words) if words else _("own position, unrated")


def length_words(length: int) -> str:
    return _("One game") if length == 1 else _("Match to {n}").format(n=length)


def clock_words(terms: Terms) -> str:
    if terms.match_clock:
        return _(MATCH_CLOCKS[terms.match_clock])
    return _("{time} a turn").format(time=duration(terms.clock)) if terms.clock else _("No clock")


def _clock_in_full(terms: Terms) -> str:
    """Word the clock for the middle of a line, with the bank and the delays of a match clock."""
    if not (clock := terms.match_clock):
        return clock_words(terms).lower()
    text = _("{clock}: {bank} each, {chat} s free a turn ({touch} s on the touch board)")
    return text.format(
        clock=clock_words(terms).lower(),
        bank=duration(terms.bank),
        chat=clock.delay(on_touch=False),
        touch=clock.delay(on_touch=True),
    )


def numbers_words(numbering: Numbering) -> str:
    return _("points {numbers}").format(numbers=NUMBERS[numbering])


def nearest_preset(terms: Terms) -> str:
    return min(PRESETS, key=lambda preset: len(_differences(terms, preset)))


def options_in_force(terms: Terms) -> dict[str, str]:
    """Return the house rules that matter. A single game has no cube, and no next game."""
    idle = ("cube", "next-game") if terms.length == 1 else ()
    return {name: value for name, value in terms.rules.options.items() if name not in idle}


def _differences(terms: Terms, preset: str) -> dict[str, str]:
    usual = Rules.preset(terms.rules.variant, preset).options
    return {name: value for name, value in options_in_force(terms).items() if usual[name] != value}
