"""Carry out what a player does on their turn, by button or by typing."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import BROKEN, ButtonData
from bot.chat.screen import Answer, Refusal
from bot.features.play import coaching, tips
from bot.features.play.cube_words import CUBE_ACTIONS, calls_in
from bot.store.records import fingerprint
from bot.tables import dealer, log, picker
from bot.tables.dealer import choose
from bot.tables.seat_options import SeatAction, seat_options
from bot.tables.table import Table
from bot.ui import seats
from bot.ui.context import RequestContext
from bot.ui.fair_play import check_may_help
from core import IllegalPlay, NardyError, Play, Roll, Seat
from core.actions import CubeAction, Move
from core.dice import Run
from core.notation import Notation, read
from core.turn import Turn

_PRESSES_KEPT = 15


async def draft(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    seat = _seat(request, data, table, SeatAction.MOVE)
    play = picker.drafted(table.game, data.detail)
    echo = picker.label(play.steps, seats.notation(request, table, seat))
    # Delivered twice, a press would take the draft back to where it then stood.
    pressed = _with_press(request, table)
    if data.detail == table.draft or pressed.presses[-1] in table.presses:
        return Answer(echo=echo)
    drafted = _drafted(pressed, data.detail, confirm=request.profile.confirms)
    tips.learn(request, table, drafted)
    await seats.save_press(request, data, seat, drafted)
    return Answer(echo=echo, played=len(data.detail) > len(table.draft))


async def confirm(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    """Confirm a play. The button carries the play, so it confirms no other."""
    seat = _seat(request, data, table, SeatAction.MOVE)
    if data.detail != table.draft:
        raise Refusal(_("You have changed that play since. Confirm the one on the board."))
    tips.learn(request, table, played := _drafted(table, data.detail))
    await seats.save_press(request, data, seat, played)
    return Answer(played=True)


async def play(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    """Make a whole play from the touch board, whose Done button has already confirmed it."""
    seat = _seat(request, data, table, SeatAction.MOVE)
    whole = dealer.turn_of(table.game).require_whole(picker.drafted(table.game, data.detail))
    tips.learn(request, table, played := choose(table, Move.of(whole)))
    await seats.save_press(request, data, seat, played)
    return Answer(played=True)


async def roll(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    seat = _seat(request, data, table, SeatAction.ROLL)
    await seats.save_press(request, data, seat, choose(table, None))
    return Answer(played=True)


async def act(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    """Double, take, pass, or name a roll."""
    seat = _seat(request, data, table)
    action, may = log.action(data.detail), seat_options(table, seat).actions
    if isinstance(action, CubeAction) and CUBE_ACTIONS[action] in may:
        table = choose(table, action)
    elif isinstance(action, Roll) and SeatAction.NAME_ROLL in may:
        table = dealer.act(table, action)
    else:
        raise Refusal(_(BROKEN))
    await seats.save_press(request, data, seat, table)
    return Answer(played=True)


async def show_panel(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    seat = _seat(request, data, table)
    if data.detail != table.panel:
        shown = replace(_with_press(request, table), panel=data.detail)
        await seats.save_press(request, data, seat, shown)
    return Answer()


async def ask_to_double(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    asked = data.detail == "on"
    seat = seats.seat(request, table) if asked else _seat(request, data, table)
    if asked != table.players[seat].asked_to_double:
        table = table.with_player(seat, asked_to_double=asked, last_press=str(data))
        await request.save(dealer.advance(table))
    if asked:
        return Answer(echo=_("You will be asked before each roll."))
    return Answer(echo=_("Your dice now roll themselves. Tap “Ask to double” to undo that."))


async def finish(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    seat = _seat(request, data, table)
    if SeatAction.FINISH not in seat_options(table, seat).actions:
        raise Refusal(_("I can finish for you only once the two sides can no longer meet."))
    await check_may_help(request, table)
    since = {table.games: table.game.turns_played, **table.players[seat].autopilot_since}
    table = table.with_player(seat, autopilot_since=since)
    await seats.save_press(request, data, seat, dealer.advance(table))
    return Answer(echo=_("I'll play out your race."))


def typed(request: RequestContext, table: Table, text: str) -> Table:
    """Apply a typed call or move, which may be the rest of the turn, all of it or a part."""
    seat = seats.seat_on_turn(request, table)
    table = seats.moved(request, table, seat)
    coaching.check_not_held(table)
    if calls := calls_in(table, text):
        return choose(table, calls[0])
    options = seat_options(table, seat)
    if SeatAction.ANSWER_DOUBLE in options.actions:
        raise Refusal(_("Answer the double first: Take or Pass."))
    if SeatAction.NAME_ROLL in options.actions:
        return dealer.act(table, Roll.parse(text))
    if not (turn := options.turn):
        raise Refusal(_("Press Roll first, or double."))
    notation = seats.notation(request, table, seat)
    if not text.strip():
        how = _("Type your move after the command, like /move {play}")
        raise Refusal(how.format(play=example(turn, notation)))
    try:
        play = read(turn, text, notation, options.draft)
    except IllegalPlay:
        if whole := _whole_play(turn, text, notation):
            return _drafted(table, picker.extended("", whole))
        _check_within_group(turn, text, notation)
        raise
    if not play.steps:
        raise IllegalPlay(turn.shortfall(play))
    return _drafted(table, picker.extended(table.draft, play))


def example(turn: Turn, notation: Notation) -> str:
    """Write a legal play as it would be typed."""
    return picker.label(turn.plays[0].steps, notation).replace("→", "-")


def undone(request: RequestContext, table: Table) -> Table:
    """Take back the sender's last step, or the choice at which the coach has stopped them."""
    seat = seats.seat(request, table)
    if seat is table.game.actor and table.coaching.stopped:
        return coaching.taken_back(table, seat)
    if seat is table.game.actor and table.run_so_far and not table.draft:
        raise Refusal(_("There is no step to undo: in a run, each number is final once played."))
    if seat is not table.game.actor or not table.draft:
        raise Refusal(
            _(
                "There is no step to undo: a finished turn is final, as the next dice are rolled."
                " To check each turn first, switch on Confirm in /prefs."
            )
        )
    return replace(table, draft=picker.shortened(table.draft), panel="")


def _with_press(request: RequestContext, table: Table) -> Table:
    return replace(table, presses=(*table.presses[-_PRESSES_KEPT:], fingerprint(request.id, 8)))


def _whole_play(turn: Turn, text: str, notation: Notation) -> Play | None:
    """Read a whole play, which even someone who has tapped a part of the turn may type."""
    try:
        play = read(turn, text, notation)
    except NardyError:
        return None
    return play if turn.is_whole(play) else None


def _check_within_group(turn: Turn, text: str, notation: Notation) -> None:
    """Refuse a move that goes beyond a run's next group, which the rules would call too long."""
    if isinstance(run := turn.roll, Run):
        distance = sum(path[0] - path[-1] for path in notation.parse(text).paths)
        if distance > sum(run.dice):
            how = _("A run is played one number at a time. Type only these steps now: {steps}.")
            raise Refusal(how.format(steps=", ".join(map(str, run.dice))))


def _drafted(table: Table, draft: str, *, confirm: bool = False) -> Table:
    """Set the draft, and play it if it can end in only one way and needs no confirming."""
    play = picker.settled(table.game, draft)
    if confirm or not dealer.turn_of(table.game).is_whole(play):
        return replace(table, draft=draft, panel="")
    return choose(table, Move.of(play))


def _seat(
    request: RequestContext, data: ButtonData, table: Table, action: SeatAction | None = None
) -> Seat:
    """Return the presser's seat, if it is their turn and they may take `action` now."""
    seat = seats.seat_for_button(request, data, table)
    coaching.check_not_held(table)
    if action and action not in seat_options(table, seat).actions:
        raise Refusal(_(BROKEN))
    return seat
