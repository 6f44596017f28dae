"""Handle requests for hints, and answers to the coach, who may stop a choice."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import BROKEN, ButtonData
from bot.chat.screen import Answer, Refusal
from bot.tables.coaching import Coaching
from bot.tables.dealer import carry_out, let_stand
from bot.tables.seat_options import SeatAction, seat_options
from bot.tables.table import Table
from bot.ui import seats
from bot.ui.context import RequestContext
from bot.ui.fair_play import check_may_help
from core import Seat
from core.actions import Move

FIGURES = "figures"
"""This is the verb of the button that swaps the reason of a hint or a stop for its figures."""


def check_not_held(table: Table) -> None:
    if table.coaching.held:
        raise Refusal(_("Answer the coach first: keep your choice, or take it back."))


async def answer_coach(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    seat = seats.seat_for_button(request, data, table)
    if SeatAction.ANSWER_COACH not in seat_options(table, seat).actions:
        raise Refusal(_(BROKEN))
    mistake = table.coaching.mistake
    if data.detail == "keep":
        table = let_stand(table)
    elif data.detail == "back":
        table = taken_back(table, seat)
    elif data.detail == "better" and mistake:
        table = carry_out(taken_back(table, seat), Move.by(mistake.better.steps))
    else:
        raise Refusal(_(BROKEN))
    await seats.save_press(request, data, seat, table)
    return Answer()


def taken_back(table: Table, seat: Seat) -> Table:
    table = table.with_player(seat, took_back=True)
    return replace(table, coaching=Coaching(), turn=table.turn + 1)


async def show_figures(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    seats.seat_for_button(request, data, table)
    coaching = replace(table.coaching, figures=data.detail == "on")
    if coaching.has_advice and coaching != table.coaching:
        await request.save(replace(table, coaching=coaching))
    return Answer()


async def press_hint(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    seats.seat_for_button(request, data, table)
    return await hint(request, table)


async def hint(request: RequestContext, table: Table) -> Answer:
    seat = seats.seat_on_turn(request, table)
    if not table.allows_hints:
        raise Refusal(
            _("Hints are for games against the bot, or with the word hints in their terms.")
        )
    check_not_held(table)
    if SeatAction.HINT not in seat_options(table, seat).actions:
        raise Refusal(_("Name your roll first."))
    await check_may_help(request, table)
    if not table.coaching.pending:
        coaching = replace(table.coaching, hint_wanted=True, failed=False)
        table = table.with_player(seat, hint_on_touch=request.on_touch)
        await request.save(replace(table, coaching=coaching, draft="", panel="hint 0"))
    return Answer(echo=_("Let me look…"))
