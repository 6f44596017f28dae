"""Hints, and the coach, who looks at a choice before it is carried out."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import BROKEN, Tap
from bot.chat.refusal import Refusal
from bot.chat.screen import Answer
from bot.tables import dealer, log
from bot.tables.storage import save
from bot.tables.table import Coaching, Table
from bot.ui import seats
from bot.ui.visit import Visit
from core.actions import CubeAction, Move
from core.dice import ROLLS

Choice = Move | CubeAction | None
"""None is to roll without doubling."""

_ROLL = "roll"


def check_not_held(table: Table) -> None:
    if table.coaching.held:
        raise Refusal(_("Answer the coach first: keep your choice, or take it back."))


def choose(table: Table, choice: Choice) -> Table:
    if not table.bot or not table.bot.coach:
        return _carried_out(table, choice)
    # What the rules forbid is refused now, and not after the coach has looked.
    table.match.apply(choice or ROLLS[0])
    held = Coaching(held=log.word(choice) if choice else _ROLL)
    return replace(table, coaching=held, turn=table.turn + 1, draft="", panel="")


def held_choice(table: Table) -> Choice:
    choice = None if table.coaching.held == _ROLL else log.action(table.coaching.held)
    assert isinstance(choice, Choice)
    return choice


def let_stand(table: Table) -> Table:
    return _carried_out(table, held_choice(table))


async def answer_coach(visit: Visit, tap: Tap, table: Table) -> Answer:
    seat = seats.seat_for_button(visit, tap, table)
    if not table.coaching.stopped:
        raise Refusal(_(BROKEN))
    mistake = table.coaching.mistake
    undone = replace(table.with_player(seat, took_back=True), coaching=Coaching())
    if tap.detail == "keep":
        table = let_stand(table)
    elif tap.detail == "back":
        table = replace(undone, turn=table.turn + 1)
    elif tap.detail == "better" and mistake:
        table = _carried_out(undone, Move.by(mistake.better.steps))
    else:
        raise Refusal(_(BROKEN))
    await seats.save_press(visit, tap, seat, table)
    return Answer()


async def press_hint(visit: Visit, tap: Tap, table: Table) -> Answer:
    seats.seat_for_button(visit, tap, table)
    return await hint(visit, table)


async def hint(visit: Visit, table: Table) -> Answer:
    seats.seat_on_turn(visit, table)
    if not table.allows_hints:
        raise Refusal(
            _("Hints are for games against the bot, or with the word hints in their terms.")
        )
    check_not_held(table)
    if not dealer.can_be_advised(table):
        raise Refusal(_("Name your roll first."))
    if not table.coaching.pending:
        coaching = replace(table.coaching, hint_wanted=True, failed=False)
        await save(visit.tx, replace(table, coaching=coaching, draft="", panel="hint 0"))
    return Answer(echo=_("Let me look…"))


def _carried_out(table: Table, choice: Choice) -> Table:
    if isinstance(choice, Move):
        return dealer.play(table, choice)
    return dealer.act(table, choice)
