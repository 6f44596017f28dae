"""`/games`."""

from bot.base.language import _, ngettext
from bot.chat.intents import Person
from bot.chat.rows import rows
from bot.chat.screen import Screen, Text
from bot.features.play.questions import MOST_LISTED, numbered_label, standing
from bot.tables.table import Stage, Table
from bot.ui.guide import command_button, first_steps
from bot.ui.labels import GAMES, lines, name, phrase


def listing(person: Person, tables: list[Table], elsewhere: int) -> Screen:
    heading = _("<b>Open games</b>: {who}") if tables else _("{who}, you have no open game here.")
    text: list[Text | str] = [phrase(heading, who=name(person, 24))]
    buttons = []
    for number, table in enumerate(tables[:MOST_LISTED], 1):
        seat = table.seat_of(person)
        assert seat is not None
        if table.stage is Stage.OPEN:
            label, game = _("Challenge"), _(GAMES[table.terms.rules.variant])
            text.append(f"{number}. " + _("{game}: waiting for an answer").format(game=game))
        else:
            label, due = table.person(seat.other).name, "🎲 " * (table.game.actor is seat)
            opponent = name(table.person(seat.other), 16)
            text.append((f"{number}. {due}", opponent, f": {standing(table, seat)}"))
        buttons.append(command_button(numbered_label(number, label), f"games {table.id}"))
    if rest := len(tables[MOST_LISTED:]):
        text.append(ngettext("And {n} more.", "And {n} more.", rest).format(n=rest))
    if tables:
        text += ["", _("Tap one to get its board here.")]
    if elsewhere:
        others = ngettext(
            "You have {n} more in other chats: send me /games in private.",
            "You have {n} more in other chats: send me /games in private.",
            elsewhere,
        )
        text.append(others.format(n=elsewhere))
    return Screen(lines(text), rows(buttons) or first_steps(), awaits=person)
