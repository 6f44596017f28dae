"""Build the buttons under a board from what its seats may do."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import (
    MOST_BUTTONS,
    Button,
    ButtonData,
    Keyboard,
    Style,
    Verb,
    command_button,
    rows,
)
from bot.engine.advice import Advice
from bot.engine.levels import Level
from bot.features.play import resigning
from bot.tables import dealer, log, picker
from bot.tables.events import Ended
from bot.tables.seat_options import SeatAction, seat_options
from bot.tables.table import Stage, Table
from bot.ui.advice import shown_hint
from bot.ui.labels import LEVELS
from core import Play, Seat
from core.actions import CubeAction, Move, Verdict
from core.turn import Turn

_PAGE = 15

_Actions = frozenset[SeatAction]


def keyboard(table: Table, reserved: int = 0) -> Keyboard:
    """Lay out the buttons. Those that a turn can do without leave room for `reserved` more."""
    if table.stage is not Stage.PLAYING:
        return _afterwards(table)
    options = seat_options(table, table.game.actor)
    may = options.actions
    if SeatAction.ANSWER_COACH in may:
        return coach_answers(table)
    if dealer.engine_seat(table) is not None or table.coaching.held:
        return ()
    if SeatAction.ANSWER_DOUBLE in may:
        turn = cube_answers(table)
    elif (shown := shown_hint(table)) is not None:
        turn = _hinted_moves(table, shown)
    elif options.turn and options.draft:
        turn = _moves(table, options.turn, options.draft)
    else:
        turn = _before_the_roll(table, may)
    waiting = table.game.actor.other
    both = {table.game.actor: may, waiting: seat_options(table, waiting).actions}
    answers = resignation_answers(table, both)
    room = max(0, MOST_BUTTONS - reserved - sum(map(len, turn + answers)))
    return turn + rows(_extras(table, both)[:room]) + answers


def _afterwards(table: Table) -> Keyboard:
    buttons = [rematch(table)]
    if table.games_finished:
        buttons.append(ButtonData(Verb.REVIEW, table.id).button(_("Review")))
    buttons.append(ButtonData(Verb.EXPORT, table.id).button(_("Export")))
    buttons.append(command_button(_("Replay"), f"history {table.id}"))
    return rows(buttons) + rows([*step_up(table), _level()] if table.bot else [])


def rematch(table: Table) -> Button:
    return ButtonData(Verb.REMATCH, table.id).button(_("Rematch"), "primary")


def step_up(table: Table) -> list[Button]:
    """Offer the next level to one who has beaten the bot, which always has Black."""
    result, levels = table.game.result, list(Level)
    if not (table.bot and result and result.winner is Seat.WHITE) or table.bot.level is levels[-1]:
        return []
    level = levels[levels.index(table.bot.level) + 1]
    label = _("Next level: {level}").format(level=_(LEVELS[level]))
    return [ButtonData(Verb.REMATCH, table.id, detail=level).button(label)]


def _extras(table: Table, both: dict[Seat, _Actions]) -> list[Button]:
    """List the buttons that a turn can do without, the most useful first."""
    may, extras = both[table.game.actor], []
    if SeatAction.MOVE in may and shown_hint(table) is None:
        extras += finish(table, may) + ask_again(table, both)
    hinted = table.coaching.cube or shown_hint(table) is not None
    if SeatAction.HINT in may and not hinted and table.panel != "pass":
        extras.append(_button(table, _("Hint"), Verb.HINT))
    if table.bot and not table.players[0].has_moved:
        extras.append(_level())
    if any(isinstance(event, Ended) for event in table.events):
        extras.append(ButtonData(Verb.REVIEW, table.id).button(_("Review")))
        ending = ButtonData(Verb.ENDING, table.id, table.games_finished)
        extras.append(ending.button(_("Last position")))
    return extras


def _level() -> Button:
    return command_button(_("Level and coach"), "level")


def _move_by(table: Table, advice: Advice) -> Button:
    label = picker.label(advice.steps, table.notation(table.game.turn))
    return _button(table, label, Verb.DRAFT, f"{log.word(Move.by(advice.steps))}-")


def _hinted_moves(table: Table, shown: int) -> Keyboard:
    hint = table.coaching.hint
    others = [
        _button(table, _("Show no. {n}").format(n=place + 1), Verb.PANEL, f"hint {place}")
        for place in range(len(hint))
        if place != shown
    ]
    moves = [_move_by(table, advice) for advice in hint]
    moves[shown] = replace(moves[shown], style="primary")
    return rows(moves) + rows([*others, _button(table, _("All moves"), Verb.PANEL)])


def coach_answers(table: Table) -> Keyboard:
    back = _button(table, _("Take it back"), Verb.COACH, "back")
    if not (mistake := table.coaching.mistake):
        return ((back, _button(table, _("Keep my choice"), Verb.COACH, "keep")),)
    label = picker.label(mistake.better.steps, table.notation(table.game.turn))
    better = _button(table, _("Play {play}").format(play=label), Verb.COACH, "better", "primary")
    return (better,), (back, _button(table, _("Keep my move"), Verb.COACH, "keep"))


def _button(
    table: Table, label: str, verb: Verb, detail: str = "", style: Style = "plain"
) -> Button:
    return ButtonData(verb, table.id, table.turn, detail).button(label, style)


def _moves(table: Table, turn: Turn, draft: Play) -> Keyboard:
    game, others = table.game, []
    if table.draft:
        others.append(_button(table, _("Back"), Verb.DRAFT, picker.shortened(table.draft)))
        if turn.is_whole(picker.settled(game, table.draft)):
            confirm = _button(table, _("Confirm"), Verb.CONFIRM, table.draft, "success")
            return ((*others, confirm),)
    picks = picker.picks(turn, draft, table.notation(game.turn))
    if len(picks) > picker.MOST_PATHS:
        second = table.panel == "more"
        picks = picks[_PAGE:] if second else picks[:_PAGE]
        label, panel = (_("Previous steps"), "") if second else (_("More steps"), "more")
        others.append(_button(table, label, Verb.PANEL, panel))
    moves = [
        _button(table, pick.label, Verb.DRAFT, picker.extended(table.draft, pick.play))
        for pick in picks
    ]
    return rows(moves) + rows(others)


def finish(table: Table, may: _Actions) -> list[Button]:
    return [_button(table, _("Finish for me"), Verb.FINISH)] if SeatAction.FINISH in may else []


def ask_again(table: Table, both: dict[Seat, _Actions]) -> list[Button]:
    """Offer it on the opponent's turn too, since a player whose plays are forced sees no other."""
    button = _button(table, _("Ask to double"), Verb.ASK, "on")
    askers = [seat for seat, may in both.items() if SeatAction.ASK_TO_DOUBLE in may]
    return [replace(button, by=table.person(seat)) for seat in askers[:1]]


def _before_the_roll(table: Table, may: _Actions) -> Keyboard:
    if SeatAction.ROLL in may:
        return (roll(table),), (double(table), stop_asking(table))
    doubling = [double(table)] if SeatAction.DOUBLE in may else []
    return stock(table) + rows(doubling + finish(table, may))


def roll(table: Table) -> Button:
    return _button(table, _("Roll"), Verb.ROLL, style="primary")


def double(table: Table) -> Button:
    label = _("Double to {n}").format(n=table.game.stake * 2)
    return _button(table, label, Verb.ACT, log.word(CubeAction.DOUBLE))


def stop_asking(table: Table) -> Button:
    return _button(table, _("Stop asking"), Verb.ASK, "off")


def stock(table: Table) -> Keyboard:
    """Offer the rolls that the player on turn may name."""
    return rows([_button(table, str(each), Verb.ACT, log.word(each)) for each in table.game.stock])


def cube_answers(table: Table) -> Keyboard:
    """Offer take and pass. Passing takes two taps in different places, so no slip can do it."""
    if table.panel == "pass":
        sure = _button(table, _("Yes, pass"), Verb.ACT, log.word(CubeAction.PASS), "danger")
        return ((sure, _button(table, _("Back"), Verb.PANEL)),)
    take = _button(table, _("Take"), Verb.ACT, log.word(CubeAction.TAKE), "success")
    return ((take, _button(table, _("Pass"), Verb.PANEL, "pass")),)


def resignation_answers(table: Table, both: dict[Seat, _Actions]) -> Keyboard:
    labels = {Verdict.REFUSE: _("Play on"), Verdict.ACCEPT: _("Take the win")}
    return rows(
        [
            resigning.verdict_data(table, verdict).button(label, by=table.person(seat))
            for seat, may in both.items()
            if SeatAction.ANSWER_RESIGNATION in may
            for verdict, label in labels.items()
        ]
    )
