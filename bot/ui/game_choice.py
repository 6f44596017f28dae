"""Offer a choice of games in one way everywhere: two come first, and a button leads to the rest."""

from collections.abc import Callable, Iterable

from bot.base.language import _
from bot.chat.buttons import Button, Keyboard, rows
from bot.chat.screen import Screen
from bot.chat.text import Bold, Text, lines
from bot.ui.aliases import in_english
from bot.ui.game_words import GAME_WORDS
from core import Variant

FIRST_GAMES = (Variant.LONG, Variant.SHORT)
MORE = "more"
"""This word asks a command for the whole list, and names the panel of terms that has it."""

GameButton = Callable[[str, Variant], Button]
"""This makes the button for a game, given its name in the current language."""


def more_label() -> str:
    return f"{_('More games')} ▾"


def asks_for_more(words: str) -> bool:
    return in_english(words.strip(" .!").lower()) == MORE


def offered(
    button: GameButton, more: Button | None, but: Variant, games: Iterable[Variant] = Variant
) -> list[Button]:
    """Offer the first of `games` other than `but`, and `more` in place of the rest.

    They are all offered if there is no `more`, or if it would stand for just one game.
    """
    others = [game for game in games if game is not but]
    first = [game for game in others if game in FIRST_GAMES]
    if more and len(others) - len(first) > 1:
        return [*_buttons(button, first), more]
    return _buttons(button, others)


def _buttons(button: GameButton, games: Iterable[Variant] = Variant) -> list[Button]:
    return [button(_(GAME_WORDS[game].name), game) for game in games]


def keyboard(button: GameButton) -> Keyboard:
    """Lay out every game, with the first games in a row of their own."""
    rest = [game for game in Variant if game not in FIRST_GAMES]
    return rows(_buttons(button, FIRST_GAMES)) + rows(_buttons(button, rest))


def summaries() -> list[Text]:
    """Say what each game is in a line, since its name alone tells most people nothing."""
    return [(Bold(_(words.name)), f": {_(words.summary)}") for words in GAME_WORDS.values()]


def screen(question: str, button: GameButton) -> Screen:
    """Build the answer to a command's `MORE`."""
    return Screen(lines([question, "", *summaries()]), keyboard(button))
