"""A match as a `.mat` file."""

import asyncio
from datetime import UTC, datetime

from bot.play import log, seats
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.play.taps import Tap
from bot.play.visit import Visit
from bot.screens.screen import Answer, File, Screen
from bot.screens.wording import GAMES, help_taken, player
from core import Seat
from core.mat import write_match


async def match_file(table: Table) -> File:
    day = datetime.fromtimestamp(table.created, UTC).date()
    names = table.person(Seat.WHITE).name, table.person(Seat.BLACK).name
    rules, length = table.terms.rules, table.terms.length
    text = await asyncio.to_thread(write_match, rules, length, log.actions(table.log), names, day)
    return File(f"nardy-{day}-{table.id[:6]}.mat", text.encode())


async def send(visit: Visit, table: Table) -> Answer:
    seats.player(visit, table)
    if not table.log:
        raise Refusal("That game has not started, so there is nothing to export.")
    file = await match_file(table)
    game = ", ".join([GAMES[table.terms.rules.variant], *help_taken(table.players)])
    caption = (f"{game}: ", *player(table, Seat.WHITE), " vs ", *player(table, Seat.BLACK))
    return Answer(screen=Screen(caption, file=file), private=True)


async def press(visit: Visit, tap: Tap, table: Table) -> Answer:
    return await send(visit, table)
