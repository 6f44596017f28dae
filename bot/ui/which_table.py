"""Work out which table a command or a button is about, and ask when there are several."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.base.language import _, mark
from bot.chat.buttons import BROKEN, ButtonData, Verb, rows
from bot.chat.intents import Person
from bot.chat.screen import Answer, Refusal, Screen
from bot.chat.text import Text, lines, name, phrase
from bot.rooms.terms import Terms
from bot.tables.seat_options import seat_options
from bot.tables.storage import TABLE_ID, is_shown_in, live_ids, load, message_key, past, tables_of
from bot.tables.table import TABLE, Table
from bot.ui.context import RequestContext
from bot.ui.labels import GAMES, player, short_name
from core import Seat
from core.position import pips

MOST_LISTED = 20
_MOST_LOADED = 100
NO_GAME = mark("You have no game here. Start one with /play or /bot.")


def at_table(
    handle: Callable[[RequestContext, ButtonData, Table], Awaitable[Answer]],
) -> Callable[[RequestContext, ButtonData], Awaitable[Answer]]:
    """Wrap a button's handler so that it gets the button's table, if this room shows it."""

    async def load_and_handle(request: RequestContext, data: ButtonData) -> Answer:
        table = await request.tx.get(TABLE, data.table)
        if TABLE.key(data.table) in request.tx.damaged:
            raise Refusal(_("That game's record is damaged. I have kept it, and told my host."))
        return await handle(request, data, shown_here(request, table))

    return load_and_handle


def shown_here(request: RequestContext, table: Table | None) -> Table:
    """Return the table, or refuse if there is none or this room does not show it."""
    if not table or not is_shown_in(table, request.room.id):
        raise Refusal(_("That game is not on here. /games lists yours."))
    return table


async def meant(request: RequestContext, reply_to: str) -> list[Table]:
    """Return the table whose board was replied to, or else the sender's matches in this room."""
    if reply_to and (shown := await request.tx.get(TABLE_ID, message_key(request.room, reply_to))):
        return await load(request.tx, [shown])
    return await tables_of(request.store, request.tx, request.room.id, request.sender)


async def live_here(request: RequestContext) -> list[Table]:
    """List the room's challenges and running matches, those at a shared board first.

    They are read outside the request's transaction, so that others' moves do not make it run again.
    """
    ids = await live_ids(request.store, request.room.id)
    return await load(request.store.reader(), ids[:_MOST_LOADED])


async def last_played(request: RequestContext) -> list[Table]:
    index = past(None if request.chat.private else request.room.id, request.sender)
    return await load(request.tx, await request.store.ranked(index, count=1))


async def likely_terms(request: RequestContext) -> Terms:
    """Return the terms of the sender's game here, or else the chat's, unless they play another."""
    if playing := await meant(request, ""):
        return playing[0].terms
    usual, last = request.room.defaults, await last_played(request)
    other_game = last and last[0].terms.rules.variant is not usual.rules.variant
    return last[0].terms if other_game else usual


def is_in_this_thread(request: RequestContext, table: Table) -> bool:
    here = request.room.id, request.chat.thread
    return any((view.room, view.thread) == here for view in table.placements.values())


async def run_on_one(request: RequestContext, command: str, tables: list[Table]) -> Answer:
    """Run a table command on the one table that fits, or ask "Which game?" among several."""
    if not tables:
        raise Refusal(_(NO_GAME))
    tables = [table for table in tables if is_in_this_thread(request, table)] or tables
    if len(tables) > 1:
        return Answer(screen=_question(request.sender, command, tables), private=True)
    return await request.table_commands[command](request, tables[0])


async def choose(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    """Take the answer to "Which game?"."""
    command, _space, seat = data.detail.partition(" ")
    if command not in request.table_commands:
        raise Refusal(_(BROKEN))
    if str(table.seat_of(request.sender)) != seat:
        raise Refusal(_("This question is for someone else."))
    answer = await request.table_commands[command](request, table)
    return replace(answer, replaces=command == "resign")


def _question(person: Person, command: str, tables: list[Table]) -> Screen:
    text: list[Text | str] = [phrase(_("{who}, which game?"), who=name(person))]
    buttons = []
    for number, table in enumerate(tables[:MOST_LISTED], 1):
        seat = table.seat_of(person)
        assert seat is not None
        text.append((f"{number}. ", *player(table, seat.other, 20), f": {standing(table, seat)}"))
        label = numbered_label(number, table.person(seat.other).name)
        buttons.append(ButtonData(Verb.CHOOSE, table.id, detail=f"{command} {seat}").button(label))
    return Screen(lines(text), rows(buttons), awaits=person)


def numbered_label(number: int, words: str) -> str:
    return f"{number}. {short_name(words)}"


def standing(table: Table, seat: Seat) -> str:
    """Say enough of a game to tell it from another between the same people."""
    mine, theirs = map(pips, seat_options(table, seat).position)
    text = _("{game}, {mine} pips to {theirs}, their turn")
    if table.game.actor is seat:
        text = _("{game}, {mine} pips to {theirs}, your turn")
    return text.format(game=_(GAMES[table.terms.rules.variant]).lower(), mine=mine, theirs=theirs)
