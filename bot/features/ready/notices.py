"""Tell each player of a pairing, in private, whom they play and what became of it."""

from bot.base.language import _
from bot.chat.buttons import Button, ButtonData, Keyboard, command_button, rows
from bot.chat.screen import Screen
from bot.chat.text import Text, lines, name, phrase
from bot.delivery.posted import MessagePlan, plan_for
from bot.store.transaction import Transaction
from bot.tables.pairing import PAIRING, PAIRING_KEPT_FOR, Outcome, Pairing, notice_id
from bot.ui.context import JobContext
from bot.ui.guide import never_again
from bot.ui.labels import dice_promise, duration
from bot.ui.terms_labels import terms_line
from core import Seat

READY = "ready"


async def plan(context: JobContext, reader: Transaction, message_id: str) -> MessagePlan | None:
    table_id = message_id.partition("-")[2].partition("-")[0]
    seat = next((each for each in Seat if notice_id(table_id, each) == message_id), None)
    if seat is None or not (pairing := await reader.get(PAIRING, table_id)):
        return None
    if not (view := pairing.table.players[seat].view):
        return None
    keep_for = PAIRING_KEPT_FOR if pairing.outcome else None
    return await plan_for(reader, message_id, view, lambda: _notice(pairing, seat), keep_for)


def _notice(pairing: Pairing, seat: Seat) -> Screen:
    table = pairing.table
    heading = _("🎲 <b>An opponent for you</b>: {who}")
    if pairing.is_final:
        heading = _("🏆 <b>Tournament, the final</b>: you play {who}")
    elif pairing.round:
        heading = _("🏆 <b>Tournament, round {n}</b>: you play {who}")
    text: list[Text | str] = [
        phrase(heading, n=pairing.round, who=name(table.person(seat.other), 32)),
        terms_line(table.terms),
        *dice_promise(table),
        "",
        _state(pairing, seat).format(time=duration(pairing.limit)),
    ]
    return Screen(lines(text), () if pairing.outcome else _keyboard(pairing, seat))


def _state(pairing: Pairing, seat: Seat) -> str:
    match pairing.outcome, pairing.ready[seat]:
        case Outcome.BEGUN, _ready:
            return _("Game on!")
        case Outcome.CALLED_OFF, _ready:
            return _("This match is off.")
        case Outcome.MISSED, True:
            won = _("Your opponent did not come, so you win by walkover.")
            return won if pairing.round else _("Your opponent did not come.")
        case Outcome.MISSED, False:
            return _("You did not press Ready in time.")
        case None, True:
            return _("You are ready. Your board comes here as soon as your opponent is.")
    if pairing.round:
        return _("Press Ready within {time}, or you lose this match.")
    return _("Press Ready within {time}.")


def _keyboard(pairing: Pairing, seat: Seat) -> Keyboard:
    table = pairing.table
    others: list[Button] = [command_button(_("Stop looking"), "find stop"), never_again(table)]
    if pairing.round:
        others = [command_button(_("Withdraw"), f"tournament leave {table.origin.id}")]
    ready = ButtonData(READY, table.id).button(_("Ready"), "success")
    return rows([] if pairing.ready[seat] else [ready]) + rows(others)
