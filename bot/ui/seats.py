"""Who may do what at a table."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import Tap
from bot.chat.refusal import Refusal
from bot.rooms.profiles import Profile
from bot.tables.storage import save
from bot.tables.table import Stage, Table
from bot.ui.visit import Visit
from core import Seat
from core.notation import Notation


def player(visit: Visit, table: Table) -> Seat:
    found = table.seat_of(visit.sender)
    if found is None:
        raise Refusal(_("This is not your game. Start your own with /play or /bot."))
    return found


def seat(visit: Visit, table: Table) -> Seat:
    """The sender's seat in a match that is being played."""
    found = player(visit, table)
    if table.stage is Stage.OPEN:
        raise Refusal(_("This game has not started yet."))
    if table.stage is not Stage.PLAYING:
        raise Refusal(_("This game is over."))
    return found


def ignore_double_tap(visit: Visit, tap: Tap, table: Table) -> None:
    found = table.seat_of(visit.sender)
    if found is not None and table.players[found].last_press == str(tap):
        raise Refusal


def seat_on_turn(visit: Visit, table: Table) -> Seat:
    found = seat(visit, table)
    if found is not table.game.actor:
        raise Refusal(_("It is not your turn."))
    return found


def seat_for_button(visit: Visit, tap: Tap, table: Table) -> Seat:
    """The presser's seat, if the button belongs to this turn and the turn is theirs."""
    if tap.turn != table.turn:
        ignore_double_tap(visit, tap, table)
        seat(visit, table)
        raise Refusal(_("That button is from an earlier turn. /board posts the board again."))
    return seat_on_turn(visit, table)


async def save_press(visit: Visit, tap: Tap, seat: Seat, table: Table) -> None:
    await save(visit.tx, moved(visit, table, seat).with_player(seat, last_press=str(tap)))


def moved(visit: Visit, table: Table, seat: Seat) -> Table:
    return table.with_player(seat, person=visit.sender, has_moved=True, acted=visit.tx.now)


def notation(visit: Visit, table: Table, seat: Seat) -> Notation:
    """That of the board in front of the sender."""
    own = table.players[seat].view
    return (
        numbered(table, visit.profile) if own and own.room == visit.room.id else table
    ).notation(seat)


def numbered(table: Table, profile: Profile) -> Table:
    """As a person's own board shows it."""
    return replace(
        table, terms=replace(table.terms, numbers=profile.numbers or table.terms.numbers)
    )
