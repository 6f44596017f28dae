"""A game's last position, which in a match the next game's opening replaces at once."""

import asyncio

from bot.history.replay import moments
from bot.language import _
from bot.play import seats
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.play.taps import BROKEN, Tap
from bot.play.visit import Visit
from bot.screens.past_scenes import moment_scene
from bot.screens.screen import Answer, Screen
from bot.screens.wording import phrase, versus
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
