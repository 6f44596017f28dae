"""Lay out the buttons for moves, alike in a game, a lesson and a drill."""

from collections.abc import Callable, Sequence
from itertools import groupby

from bot.base.language import _
from bot.chat.buttons import Button, Keyboard, grouped_rows
from bot.tables.picker import MOST_PATHS, Pick

_PAGE = 15


def move_rows(picks: Sequence[Pick], button: Callable[[Pick], Button]) -> Keyboard:
    """Group the buttons by the checker that they move first."""
    groups = groupby(picks, lambda pick: pick.start)
    return grouped_rows([list(map(button, group)) for _start, group in groups])


def page_of(picks: Sequence[Pick], *, second: bool) -> tuple[Sequence[Pick], str]:
    """Return one page of the picks and the label of the button to the other, or "" if all fit."""
    if len(picks) <= MOST_PATHS:
        return picks, ""
    # A checker's two steps stay on one page.
    cut = _PAGE - (picks[_PAGE - 1].start == picks[_PAGE].start)
    return (picks[cut:], _("Previous steps")) if second else (picks[:cut], _("More steps"))
