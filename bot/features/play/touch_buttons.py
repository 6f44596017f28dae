"""Choose the buttons beside a touch board. They are the chat's own, without those for moves."""

from itertools import chain

from bot.base.language import _
from bot.chat.buttons import Button, ButtonData, Verb
from bot.features.play import keyboards
from bot.tables import dealer
from bot.tables.coaching import Coaching
from bot.tables.seat_options import SeatAction, SeatActions, seat_options
from bot.tables.table import Table
from core import Seat


def choices(table: Table, may: SeatActions) -> tuple[Button, ...]:
    """List the answers for which the table waits, when that is not a move."""
    if SeatAction.ANSWER_COACH in may:
        keyboard = keyboards.coach_answers(table)
    elif SeatAction.ANSWER_DOUBLE in may:
        keyboard = keyboards.cube_answers(table)
    elif SeatAction.ROLL in may:
        return keyboards.roll(table), keyboards.double(table)
    elif SeatAction.NAME_ROLL in may:
        keyboard = keyboards.stock(table)
    else:
        return ()
    return tuple(chain(*keyboard))


def extras(table: Table, seat: Seat, may: SeatActions, *, both: bool) -> tuple[Button, ...]:
    """List what the seat may do besides. With `both`, its opponent answers an offer here too."""
    seated = {seat: may}
    if both and not table.bot:
        seated[seat.other] = seat_options(table, seat.other).actions
    buttons = keyboards.resignation_answers(table, seated)
    if dealer.engine_seat(table) is None:
        if SeatAction.DOUBLE in may and SeatAction.ROLL not in may:
            buttons.append(keyboards.double(table))
        buttons += keyboards.finish(table, may)
        unasked = table.coaching in (Coaching(), Coaching(failed=True))
        if SeatAction.HINT in may and unasked:
            buttons.append(keyboards.hint(table))
    return tuple(buttons)


def menu(table: Table, seat: Seat, may: SeatActions) -> tuple[Button, ...]:
    resign = ButtonData(Verb.CHOOSE, table.id, detail=f"resign {seat}").button(_("Resign"))
    if SeatAction.ROLL in may and dealer.engine_seat(table) is None:
        return keyboards.stop_asking(table), resign
    return *keyboards.ask_again(table, {seat: may}), resign
