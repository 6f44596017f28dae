"""Build the buttons that choose terms, on a challenge card and in `/settings`.

Each button carries the panel to show next and the word that a person could have typed.
"""

from collections.abc import Callable, Iterable

from bot.base.language import _
from bot.base.time import DAY, MINUTE
from bot.chat.buttons import Button, Keyboard, rows
from bot.chat.text import Text
from bot.rooms.terms import Terms
from bot.ui import game_choice
from bot.ui.labels import GAMES, PRESET_NAMES, duration, switch_label, ticked
from bot.ui.terms_labels import (
    HOUSE_RULES,
    MATCH_CLOCKS,
    NUMBERS,
    clock_words,
    length_words,
    nearest_preset,
    numbers_words,
    options_in_force,
    rule_words,
)
from core.games import GAME_SPECS
from core.house_rules import CubeUse
from core.rules import PRESETS

_LENGTHS = (1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25)
_CLOCKS = {
    **{f"{minutes}min": minutes * MINUTE for minutes in (1, 3, 10)},
    "1day": DAY,
    "3days": 3 * DAY,
}


def keyboard(terms: Terms, panel: str, button: Callable[[str, str], Button]) -> Keyboard:
    back = ((button(_("‹ Back"), ""),),)
    if panel == "length":
        lengths = [ticked(button(str(n), f" length={n}"), n == terms.length) for n in _LENGTHS]
        return rows(lengths) + back
    if panel == "clock":
        return _clocks(terms, button) + back
    if panel == "rules":
        return rows([button(label, f"rules {word}") for label, word in _toggles(terms)]) + back
    variant = terms.rules.variant
    if panel == game_choice.MORE:
        games = game_choice.keyboard(
            lambda name, game: ticked(button(name, f" game={game}"), game is variant)
        )
        return games + back
    return (
        (
            button(f"{_(GAMES[variant])} ⇄", f" game={next_of(variant, game_choice.FIRST_GAMES)}"),
            button(game_choice.more_label(), game_choice.MORE),
        ),
        *rows(
            [
                button(f"{length_words(terms.length)} ▾", "length"),
                button(f"{clock_words(terms)} ▾", "clock"),
                button(f"{_('House rules')} ▾", "rules"),
            ]
        ),
    )


def notes(panel: str) -> list[Text]:
    """Return the lines that a caption gains while this panel is open."""
    return [(), *game_choice.summaries()] if panel == game_choice.MORE else []


def _clocks(terms: Terms, button: Callable[[str, str], Button]) -> Keyboard:
    a_turn = None if terms.match_clock else terms.clock
    clocks = [
        ticked(button(duration(seconds), f" {word}"), seconds == a_turn)
        for word, seconds in _CLOCKS.items()
    ]
    clocks.append(ticked(button(_("No clock"), " noclock"), a_turn == 0))
    banks = [
        ticked(button(_(label), f" clock={word}"), word is terms.match_clock)
        for word, label in MATCH_CLOCKS.items()
    ]
    return rows(clocks) + rows(banks)


def _toggles(terms: Terms) -> Iterable[tuple[str, str]]:
    """Yield a label that shows each rule as it stands, with the word that sets its next value."""
    preset = nearest_preset(terms)
    yield f"{_(PRESET_NAMES[preset])} ⇄", f"preset={next_of(preset, PRESETS)}"
    for option, value in options_in_force(terms).items():
        values = terms.rules.setups if option == "setup" else HOUSE_RULES[option].values
        if (following := next_of(value, values)) != value:
            label = f"{rule_words(option, value).partition(',')[0].capitalize()} ⇄"
            if option == "cube":
                label = switch_label(_("Cube"), value == CubeUse.ON)
            yield label, f"{option}={following}"
    if GAME_SPECS[terms.rules.variant].numbering_is_choice:
        yield (
            f"{numbers_words(terms.numbers).capitalize()} ⇄",
            f"numbers={next_of(terms.numbers, NUMBERS)}",
        )
    yield switch_label(_("Hints"), terms.hints), "nohints" if terms.hints else "hints"


def next_of(value: str, values: Iterable[str]) -> str:
    listed = list(values)
    return listed[(listed.index(value) + 1) % len(listed)] if value in listed else listed[0]
