"""The words that a player may type in place of the cube's buttons, in every language."""

from functools import cache

from bot.base.language import LANGUAGES, pgettext, speaking
from bot.tables import dealer
from bot.tables.table import Table
from core.actions import CubeAction
from core.house_rules import Dice

Call = CubeAction | None
"""None is to roll without doubling."""


def calls_in(table: Table, text: str) -> list[Call]:
    """The call that the whole text is, if the player on turn can make it now."""
    word = text.strip("\ufeff \t\r\n.!").lower()
    return [call for call in _open_calls(table) if word in _spellings()[call]]


def _open_calls(table: Table) -> list[Call]:
    if table.game.doubled:
        return [CubeAction.TAKE, CubeAction.PASS]
    if not dealer.may_double(table):
        return []
    return [CubeAction.DOUBLE, *([None] if table.terms.rules.dice is Dice.ROLLED else [])]


@cache
def _spellings() -> dict[Call, set[str]]:
    found: dict[Call, set[str]] = {}
    for language in LANGUAGES:
        with speaking(language):
            listed = {
                None: pgettext("typed", "roll"),
                CubeAction.DOUBLE: pgettext("typed", "double, doubles, redouble"),
                CubeAction.TAKE: pgettext("typed", "take, takes"),
                CubeAction.PASS: pgettext("typed", "pass, passes, drop, drops"),
            }
        for call, words in listed.items():
            found.setdefault(call, set()).update(words.split(", "))
    return found
