"""Lay out a turn's moves checker by checker, and say what a tap on one of them does."""

from collections.abc import Sequence

from bot.base.language import _
from bot.chat.buttons import Button, ButtonData, Keyboard, Style, Verb, rows
from bot.tables import dealer, picker
from bot.tables.picker import Pick
from bot.tables.table import Table
from bot.ui.move_rows import move_rows, page_of
from core import Play
from core.dice import Run
from core.notation import paths
from core.position import BAR, OFF


def keyboard(table: Table, *, confirms: bool) -> tuple[Keyboard, list[Button]]:
    """Return the rows of moves, and the buttons that go back or turn the page.

    A move that ends the turn is green. For a player who `confirms`, only Confirm does that.
    """
    others = []
    if table.draft:
        others.append(turn_button(table, _("Back"), Verb.DRAFT, picker.shortened(table.draft)))
    if _is_whole(table):
        confirm = turn_button(table, _("Confirm"), Verb.CONFIRM, table.draft, "success")
        return rows([*others, confirm]), []
    second = table.panel == "more"
    listed, other_page = page_of(_picks(table), second=second)
    if other_page:
        others.append(turn_button(table, other_page, Verb.PANEL, "" if second else "more"))

    def move(pick: Pick) -> Button:
        style: Style = "success" if pick.ends_turn and not confirms else "plain"
        return turn_button(
            table, pick.label, Verb.DRAFT, picker.extended(table.draft, pick.play), style
        )

    return move_rows(listed, move), others


def what_a_tap_does(table: Table, *, confirms: bool, with_example: bool) -> list[str]:
    """Return the caption's line about the buttons, unless only Confirm is left to tap."""
    if _is_whole(table):
        return []
    words = _a_tap(table, confirms=confirms)
    return [f"{words} {_example(table)}".strip() if with_example else words]


def _a_tap(table: Table, *, confirms: bool) -> str:
    ends = {pick.ends_turn for pick in _picks(table)}
    if not any(ends) or (confirms and not all(ends)):
        return _("A tap moves one checker, and Back undoes it.")
    if isinstance(table.game.roll, Run):
        if confirms:
            return _("A tap chooses the steps of this number, which you then confirm.")
        if all(ends):
            return _("A tap finishes the steps of this number.")
        return _("A tap moves one checker. A green one finishes the steps of this number.")
    if confirms:
        return _("A tap chooses your whole turn, which you then confirm.")
    if all(ends):
        return _("A tap ends your turn.") if table.draft else _("A tap plays your whole turn.")
    return _("A tap moves one checker. A green one ends your turn.")


def _example(table: Table) -> str:
    """Explain a move from the buttons, since the games and the numberings run different ways."""
    name, taken = table.notation(table.game.turn).name, len(_draft(table).steps)
    for pick in _picks(table):
        for start, end, *_after_a_hit in paths(pick.play.steps[taken:]):
            if start != BAR and end != OFF:
                text = _("{start}→{end} takes a checker from point {start} to {end}.")
                return text.format(start=name(start), end=name(end))
    return ""


def turn_button(
    table: Table, label: str, verb: Verb, detail: str = "", style: Style = "plain"
) -> Button:
    """Make a button that is good for this turn only."""
    return ButtonData(verb, table.id, table.turn, detail).button(label, style)


def _draft(table: Table) -> Play:
    return picker.drafted(table.game, table.draft)


def _picks(table: Table) -> Sequence[Pick]:
    return picker.picks(dealer.turn_of(table.game), _draft(table), table.notation(table.game.turn))


def _is_whole(table: Table) -> bool:
    return bool(table.draft) and dealer.turn_of(table.game).is_whole(
        picker.settled(table.game, table.draft)
    )
