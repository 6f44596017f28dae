"""Work out what a seat may do, in one place, for every keyboard and handler to read."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.situation import Situation
from bot.tables import dealer, picker
from bot.tables.clock import Timer
from bot.tables.table import Stage, Table
from core import Play, Position, Seat
from core.actions import Forfeit, Resign
from core.house_rules import Dice
from core.turn import Turn


class SeatAction(Enum):
    MOVE = auto()
    ROLL = auto()
    NAME_ROLL = auto()
    DOUBLE = auto()
    ANSWER_DOUBLE = auto()
    HINT = auto()
    FINISH = auto()
    """The engine plays out the rest of a race."""
    ASK_TO_DOUBLE = auto()
    """A player whose dice roll themselves goes back to being asked before each roll."""
    ANSWER_COACH = auto()
    ANSWER_RESIGNATION = auto()


SeatActions = frozenset[SeatAction]


@dataclass(frozen=True, slots=True)
class SeatOptions:
    """This is what one viewer sees and may do. It has no seed, so it is safe to send to them."""

    position: Position
    """The viewer's side comes first, or White's for an onlooker. A draft is not applied to it."""
    actions: SeatActions = frozenset()
    turn: Turn | None = None
    """This has the legal plays and steps, whenever `MOVE` is among the actions."""
    draft: Play | None = None
    """These are the steps of that turn that the seat has chosen so far."""
    resignations: tuple[Resign | Forfeit, ...] = ()
    deadline: float | None = None
    """This is when the seat's time runs out, in the platform's uptime, while its clock runs."""


def seat_options(table: Table, seat: Seat | None, timer: Timer | None = None) -> SeatOptions:
    """Return the options of a seat, or of an onlooker, at a table whose match has begun."""
    game = table.game
    position = game.seen_by(Seat.WHITE if seat is None else seat)
    if seat is None or table.stage is not Stage.PLAYING:
        return SeatOptions(position)
    actions = frozenset(_actions(table, seat))
    moving = SeatAction.MOVE in actions
    forfeit = [Forfeit(seat)] if table.match.length > 1 else []
    return SeatOptions(
        position,
        actions,
        dealer.turn_of(game) if moving else None,
        picker.drafted(game, table.draft) if moving else None,
        (*(Resign(seat, win) for win in game.resignations(seat)), *forfeit),
        timer.deadline if timer and seat is game.actor and timer.is_running(table) else None,
    )


def _actions(table: Table, seat: Seat) -> Iterator[SeatAction]:
    game = table.game
    if game.resignation and game.resignation.seat is not seat:
        yield SeatAction.ANSWER_RESIGNATION
    if not table.players[seat].asked_to_double and Situation.of(table.match).cube_is_live(seat):
        yield SeatAction.ASK_TO_DOUBLE
    if seat is game.actor and table.coaching.stopped:
        yield SeatAction.ANSWER_COACH
    if seat is game.actor and not table.coaching.held:
        yield from _turn_actions(table)


def _turn_actions(table: Table) -> Iterator[SeatAction]:
    game, may_double = table.game, dealer.may_double(table)
    if game.doubled:
        yield SeatAction.ANSWER_DOUBLE
    elif game.roll:
        yield SeatAction.MOVE
    else:
        yield SeatAction.ROLL if game.rules.dice is Dice.ROLLED else SeatAction.NAME_ROLL
    if may_double:
        yield SeatAction.DOUBLE
    # The engine advises on plays and on the cube, but not on naming a roll.
    if table.allows_hints and (game.roll or game.doubled or may_double):
        yield SeatAction.HINT
    if not game.doubled and not game.rules.in_contact(game.position):
        yield SeatAction.FINISH
