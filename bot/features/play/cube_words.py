"""Read the words that a player may type in place of the cube's buttons, in every language."""

from dataclasses import replace
from functools import cache

from bot.base.language import pgettext
from bot.tables.coaching import Coaching
from bot.tables.seat_options import SeatAction, seat_options
from bot.tables.table import Table
from bot.ui.aliases import typed_meanings
from core.actions import CubeAction

Call = CubeAction | None
"""None is to roll without doubling."""

CUBE_ACTIONS: dict[Call, SeatAction] = {
    None: SeatAction.ROLL,
    CubeAction.DOUBLE: SeatAction.DOUBLE,
    CubeAction.TAKE: SeatAction.ANSWER_DOUBLE,
    CubeAction.PASS: SeatAction.ANSWER_DOUBLE,
}


def calls_in(table: Table, text: str) -> list[Call]:
    """Return the call that the whole text is, if the player on turn can make it.

    A choice that waits for the coach is ignored here, so that the player is told to answer it.
    """
    word = text.strip("\ufeff \t\r\n.!").lower()
    may = seat_options(replace(table, coaching=Coaching()), table.game.actor).actions
    return [call for typed, call in _calls().items() if typed == word and CUBE_ACTIONS[call] in may]


@cache
def _calls() -> dict[str, Call]:
    return typed_meanings(
        lambda: {
            None: pgettext("typed", "roll"),
            CubeAction.DOUBLE: pgettext("typed", "double, doubles, redouble"),
            CubeAction.TAKE: pgettext("typed", "take, takes"),
            CubeAction.PASS: pgettext("typed", "pass, passes, drop, drops"),
        }
    )
