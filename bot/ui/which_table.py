"""Working out which table a command is about, and asking when there are several."""

from bot.base.language import _
from bot.chat.buttons import Button, ButtonData, Verb, rows
from bot.chat.intents import Person
from bot.chat.screen import Screen
from bot.chat.text import Text, clipped, lines, name, phrase
from bot.tables.table import Table
from bot.ui.labels import GAMES, player
from core import Seat
from core.position import pips

MOST_LISTED = 20


def which_game(person: Person, command: str, tables: list[Table]) -> Screen:
    text: list[Text | str] = [phrase(_("{who}, which game?"), who=name(person))]
    buttons = []
    for number, table in enumerate(tables[:MOST_LISTED], 1):
        seat = table.seat_of(person)
        assert seat is not None
        text.append((f"{number}. ", *player(table, seat.other, 20), f": {standing(table, seat)}"))
        label = numbered_label(number, table.person(seat.other).name)
        buttons.append(
            Button(label, str(ButtonData(Verb.CHOOSE, table.id, detail=f"{command} {seat}")))
        )
    return Screen(lines(text), rows(buttons), awaits=person)


def numbered_label(number: int, words: str) -> str:
    return f"{number}. {clipped(words.replace('→', ' '), 12)}"


def standing(table: Table, seat: Seat) -> str:
    """Enough to tell two games between the same people apart."""
    mine, theirs = map(pips, table.game.seen_by(seat))
    text = _("{game}, {mine} pips to {theirs}, their turn")
    if table.game.actor is seat:
        text = _("{game}, {mine} pips to {theirs}, your turn")
    return text.format(game=_(GAMES[table.terms.rules.variant]).lower(), mine=mine, theirs=theirs)
