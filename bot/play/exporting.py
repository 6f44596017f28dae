"""A match as a `.mat` file."""

from datetime import UTC, datetime

from bot.play import log
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.play.taps import Tap
from bot.play.visit import Visit
from bot.screens.screen import Answer, File, Screen
from bot.screens.wording import GAMES, player
from core import Seat
from core.mat import write_match


async def send(visit: Visit, table: Table) -> Answer:
    if not table.log:
        raise Refusal("That game has not started, so there is nothing to export.")
    day = datetime.fromtimestamp(table.created, UTC).date()
    names = table.person(Seat.WHITE).name, table.person(Seat.BLACK).name
    text = write_match(table.terms.rules, table.terms.length, log.actions(table.log), names, day)
    file = File(f"nardy-{day}-{table.id[:6]}.mat", text.encode())
    game = GAMES[table.terms.rules.variant]
    caption = (f"{game}: ", *player(table, Seat.WHITE), " vs ", *player(table, Seat.BLACK))
    return Answer(screen=Screen(caption, file=file), private=True)


async def press(visit: Visit, tap: Tap, table: Table) -> Answer:
    return await send(visit, table)
