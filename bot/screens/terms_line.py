"""Terms in one line: the nearest preset, and whatever differs from it."""

from bot.play.terms import Terms
from bot.screens.wording import GAMES, duration
from core import Rules, Variant
from core.numbering import Numbering
from core.rules import PRESETS

NUMBERS = {Numbering.FIXED: "1–24", Numbering.ZERO: "0–23", Numbering.OWN: "24–1"}
HOUSE_RULES = {
    "opening": {"reroll": "starter rolls anew", "play": "opening dice played"},
    "next-game": {"winner": "winner starts next", "throw": "throw for each game"},
    "fence": {"ahead": "fence: one ahead", "home": "fence: one home"},
    "fence-in-passing": {"yes": "passing fence OK", "no": "no passing fence"},
    "scoring": {"traditional": "scores 1-2-3-4", "tournament": "tournament scores"},
    "cube": {"on": "cube", "off": "no cube"},
    "dice": {"rolled": "rolled dice", "named": "named dice"},
    "setup": {"standard": "standard setup", "nack": "nack setup", "stack": "stack setup"},
}


def terms_line(terms: Terms) -> str:
    parts = [GAMES[terms.rules.variant], length_words(terms.length).lower()]
    preset = nearest_preset(terms)
    parts.append(f"{preset} rules")
    shown = _differences(terms, preset)
    if terms.length > 1:
        shown.setdefault("cube", terms.rules.cube)
    parts += [phrase(option, value) for option, value in shown.items()]
    if terms.rules.variant is Variant.LONG and terms.numbers is not Numbering.FIXED:
        parts.append(f"points {NUMBERS[terms.numbers]}")
    if terms.hints:
        parts.append("hints, unrated")
    return " · ".join([*parts, clock_words(terms.clock).lower()])


def phrase(option: str, value: str) -> str:
    return HOUSE_RULES[option].get(value, "own position, unrated")


def length_words(length: int) -> str:
    return "One game" if length == 1 else f"Match to {length}"


def clock_words(seconds: int) -> str:
    return f"{duration(seconds)} a turn" if seconds else "No clock"


def nearest_preset(terms: Terms) -> str:
    return min(PRESETS, key=lambda preset: len(_differences(terms, preset)))


def options_in_force(terms: Terms) -> dict[str, str]:
    """A single game has no cube, and no next game."""
    idle = ("cube", "next-game") if terms.length == 1 else ()
    return {name: value for name, value in terms.rules.options.items() if name not in idle}


def _differences(terms: Terms, preset: str) -> dict[str, str]:
    usual = Rules.preset(terms.rules.variant, preset).options
    return {name: value for name, value in options_in_force(terms).items() if usual[name] != value}
