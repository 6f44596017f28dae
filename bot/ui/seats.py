"""Find the sender's seat at a table, and refuse those who have no say there just now."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import ButtonData
from bot.chat.screen import Refusal
from bot.rooms.profiles import Profile
from bot.tables.table import Stage, Table
from bot.ui.context import RequestContext
from core import Seat
from core.notation import Notation


def player(request: RequestContext, table: Table) -> Seat:
    found = table.seat_of(request.sender)
    if found is None:
        raise Refusal(_("This is not your game. Start your own with /play or /bot."))
    return found


def seat(request: RequestContext, table: Table) -> Seat:
    """Return the sender's seat in a match that is being played."""
    found = player(request, table)
    if table.stage is Stage.OPEN:
        raise Refusal(_("This game has not started yet."))
    if table.stage is not Stage.PLAYING:
        raise Refusal(_("This game is over."))
    return found


def ignore_double_tap(request: RequestContext, data: ButtonData, table: Table) -> None:
    found = table.seat_of(request.sender)
    if found is not None and table.players[found].last_press == str(data):
        raise Refusal


def seat_on_turn(request: RequestContext, table: Table) -> Seat:
    found = seat(request, table)
    if found is not table.game.actor:
        raise Refusal(_("It is not your turn."))
    return found


def seat_for_button(request: RequestContext, data: ButtonData, table: Table) -> Seat:
    """Return the presser's seat, if the button belongs to this turn and the turn is theirs."""
    if data.turn != table.turn:
        ignore_double_tap(request, data, table)
        if seat(request, table) is table.game.turn and table.run_so_far:
            text = _("Those steps are over, and your run goes on. /board posts the board again.")
            raise Refusal(text)
        raise Refusal(_("That button is from an earlier turn. /board posts the board again."))
    return seat_on_turn(request, table)


async def save_press(request: RequestContext, data: ButtonData, seat: Seat, table: Table) -> None:
    await request.save(moved(request, table, seat).with_player(seat, last_press=str(data)))


def moved(request: RequestContext, table: Table, seat: Seat) -> Table:
    return table.with_player(seat, person=request.sender, has_moved=True, acted=request.tx.now)


def notation(request: RequestContext, table: Table, seat: Seat) -> Notation:
    """Return the notation of the board in front of the sender."""
    own = table.players[seat].view
    return (
        numbered(table, request.profile) if own and own.room == request.room.id else table
    ).notation(seat)


def numbered(table: Table, profile: Profile) -> Table:
    """Return the table with the numbering that a person's own board has."""
    return replace(
        table, terms=replace(table.terms, numbers=profile.numbers or table.terms.numbers)
    )
