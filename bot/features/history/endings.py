"""A game's last position, which in a match the next game's opening replaces at once."""

import asyncio

from bot.base.language import _
from bot.chat.buttons import BROKEN, Tap
from bot.chat.refusal import Refusal
from bot.chat.screen import Answer, Screen
from bot.features.history.past_scenes import moment_scene
from bot.features.history.replay import moments
from bot.tables.table import Table
from bot.ui import seats
from bot.ui.labels import phrase, versus
from bot.ui.visit import Visit
from core import Seat


async def show(visit: Visit, tap: Tap, table: Table) -> Answer:
    """The button has the game's number in place of a turn."""
    seat = seats.player(visit, table)
    if not 1 <= tap.turn <= table.games_finished:
        raise Refusal(_(BROKEN))
    end = (await asyncio.to_thread(moments, table, tap.turn))[-1]
    if table.players[seat].view:
        scene = moment_scene(seats.numbered(table, visit.profile), end, seat)
    else:
        scene = moment_scene(table, end, Seat.WHITE)
    caption = phrase(_("{players}\nHow game {n} ended"), players=versus(table), n=tap.turn)
    screen = Screen(caption, scene=scene).dressed(visit.profile.theme or table.terms.theme)
    return Answer(screen=screen, private=True)
