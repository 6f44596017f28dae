"""List open games for `/games`: a person's own, and in a group everybody else's too."""

from collections.abc import Mapping, Sequence

from bot.base.language import _, ngettext
from bot.chat.buttons import Button, command_button, rows
from bot.chat.intents import Person
from bot.chat.screen import Screen
from bot.chat.text import SHORT_NAME, Text, lines, name, phrase
from bot.tables.table import Stage, Table
from bot.ui.guide import first_steps
from bot.ui.labels import GAMES, player
from bot.ui.which_table import MOST_LISTED, numbered_label, standing
from core import Seat, Variant

_NAME = 16


def listing(
    person: Person,
    tables: Sequence[Table],
    links: Mapping[str, str],
    elsewhere: int,
    usual_game: Variant,
) -> Screen:
    """List the tables, the person's own first. One with a link is reached by that."""
    listed = tables[:MOST_LISTED]
    own = [table for table in listed if table.seat_of(person) is not None]
    heading = _("<b>Open games</b>: {who}") if own else _("{who}, you have no open game here.")
    text: list[Text | str] = [phrase(heading, who=name(person, SHORT_NAME))]
    buttons = []
    for number, table in enumerate(listed, 1):
        if number == len(own) + 1:
            text += ["", phrase(_("<b>Others' games here</b>"))]
        seat = table.seat_of(person)
        label, line = _theirs(table) if seat is None else _own(table, seat)
        text.append((f"{number}. ", *line))
        label, link = numbered_label(number, label), links.get(table.id)
        way = Button(label, "", url=link) if link else command_button(label, f"games {table.id}")
        buttons.append(way)
    if rest := len(tables) - len(listed):
        text.append(ngettext("And {n} more.", "And {n} more.", rest).format(n=rest))
    if tables:
        text += ["", _("Tap one to see its board.")]
    if elsewhere:
        others = ngettext(
            "You have {n} more in other chats: send me /games in private.",
            "You have {n} more in other chats: send me /games in private.",
            elsewhere,
        )
        text.append(others.format(n=elsewhere))
    return Screen(lines(text), rows(buttons) or first_steps(usual_game), awaits=person)


def _own(table: Table, seat: Seat) -> tuple[str, Text]:
    """Return the words for a table's button, and its line."""
    if table.stage is Stage.OPEN:
        game = _(GAMES[table.terms.rules.variant])
        return _("Challenge"), (_("{game}: waiting for an answer").format(game=game),)
    opponent, due = table.person(seat.other), "🎲 " * (table.game.actor is seat)
    return opponent.name, (due, name(opponent, _NAME), f": {standing(table, seat)}")


def _theirs(table: Table) -> tuple[str, Text]:
    host, game = table.person(Seat.WHITE), _(GAMES[table.terms.rules.variant]).lower()
    if table.stage is Stage.OPEN:
        text = _("{host} waits for an opponent: {game}")
        return host.name, phrase(text, host=name(host, _NAME), game=game)
    white, black = (player(table, seat, _NAME) for seat in Seat)
    between = "{}–{}".format(*table.match.score) if table.match.length > 1 else _("vs")
    return host.name, (*white, f" {between} ", *black, f": {game}")
