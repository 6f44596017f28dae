"""Send a match as a `.mat` file."""

from bot.base.language import _
from bot.chat.buttons import ButtonData
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal, Screen
from bot.chat.text import phrase
from bot.tables.match_file import match_file
from bot.tables.table import Table
from bot.ui import seats, which_table
from bot.ui.context import RequestContext
from bot.ui.labels import GAMES, help_taken, player
from core import Seat


async def export(request: RequestContext, command: Command) -> Answer:
    tables = await which_table.meant(request, command.reply_to)
    tables = tables or await which_table.last_played(request)
    return await which_table.run_on_one(request, "export", tables)


async def send(request: RequestContext, table: Table) -> Answer:
    seats.player(request, table)
    if not table.log:
        raise Refusal(_("That game has not started, so there is nothing to export."))
    file = await match_file(table)
    game = ", ".join([_(GAMES[table.terms.rules.variant]), *help_taken(table.players)])
    caption = phrase(
        _("{game}: {white} vs {black}"),
        game=game,
        white=player(table, Seat.WHITE),
        black=player(table, Seat.BLACK),
    )
    return Answer(screen=Screen(caption, file=file), private=True)


async def press(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    return await send(request, table)
