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
from bot.features.play import coaching, levels, move_buttons, resigning, tips
from bot.features.play.move_buttons import turn_button
from bot.rooms.profiles import Profile
from bot.tables import dealer, log, picker
from bot.tables.seat_options import SeatAction, SeatActions, seat_options
from bot.tables.table import Stage, Table, Viewer
from bot.ui.advice import shown_hint
from bot.ui.guide import more_games, never_again
from bot.ui.labels import switch_label, whose
from core import Seat
from core.actions import CubeAction, Move, Verdict
from core.house_rules import Dice


def keyboard(table: Table, viewer: Viewer, mover: Profile, reserved: int = 0) -> Keyboard:
    """Lay out the buttons. Those that a turn can do without leave room for `reserved` more."""
    if table.stage is not Stage.PLAYING:
        return _afterwards(table, viewer)
    may = seat_options(table, table.game.actor).actions
    if SeatAction.ANSWER_COACH in may:
        return *coach_answers(table), (_figures(table),)
    if dealer.engine_seat(table) is not None or table.coaching.held:
        return ()
    paging: list[Button] = []
    if SeatAction.ANSWER_DOUBLE in may:
        turn = cube_answers(table)
    elif (shown := shown_hint(table)) is not None:
        turn = _hinted_moves(table, shown, confirms=mover.confirms)
        paging = [turn_button(table, _("Back to all moves"), Verb.PANEL)]
    elif SeatAction.MOVE in may:
        turn, paging = move_buttons.keyboard(table, confirms=mover.confirms)
    else:
        turn = _before_the_roll(table, may)
    waiting = table.game.actor.other
    both = {table.game.actor: may, waiting: seat_options(table, waiting).actions}
    answers = _named(table, resignation_answers(table, both))
    room = max(0, MOST_BUTTONS - reserved - sum(map(len, (*turn, paging, answers))))
    extras = _named(table, _extras(table, both, mover))[:room]
    return turn + rows(paging + extras) + rows(answers)


def _named(table: Table, buttons: list[Button]) -> list[Button]:
    """Name the owner of each button that is not simply the mover's, if a group sees it."""

    def named(button: Button) -> Button:
        seat = table.seat_of(button.by) if button.by else None
        shared = seat is not None and table.viewer(seat) is None
        return whose(button, button.by) if button.by and shared else button

    return list(map(named, buttons))


def _afterwards(table: Table, viewer: Viewer) -> Keyboard:
    records = [review(table)] if table.games_finished else []
    records.append(command_button(_("Replay"), f"history {table.id}"))
    records.append(ButtonData(Verb.EXPORT, table.id).button(_("Export")))
    more = [_level()] if table.bot else []
    if viewer is None and table.players[0].rating:  # Only a group has a leaderboard.
        more.append(command_button(_("Leaderboard"), f"top {table.terms.rules.variant}"))
    again = rows(play_again(table))
    if table.strangers:
        another = command_button(_("Find another opponent"), f"find {table.terms.rules.variant}")
        again += ((another,),)
        more.append(never_again(table))
    return again + rows(records) + rows(more + _dice(table))


def play_again(table: Table) -> list[Button]:
    rematch = ButtonData(Verb.REMATCH, table.id).button(_("Rematch"), "primary")
    return [rematch, offer.button] if (offer := levels.offer(table)) else [rematch]


def _extras(table: Table, both: dict[Seat, SeatActions], mover: Profile) -> list[Button]:
    """List the buttons that a turn can do without, the most useful first."""
    may, extras = both[table.game.actor], []
    if SeatAction.MOVE in may and shown_hint(table) is None:
        extras += finish(table, may) + ask_again(table, both)
    hinted = table.coaching.cube or shown_hint(table) is not None
    if SeatAction.HINT in may and not hinted and table.panel != "pass":
        extras.append(hint(table))
    if hinted:
        extras.append(_figures(table))
    else:
        own = table.person(table.game.actor)
        extras += [replace(button, by=own) for button in tips_off(table, mover)]
    if table.bot and not table.players[0].has_moved:
        # A game against the bot has no card on which to choose the game or show the hash.
        # A newcomer has just chosen on the welcome card, and needs the room for tips.
        games = [] if table.players[0].guided or table.start else [more_games()]
        extras += [*games, _level(), *_dice(table)]
    if table.unseen_result(table.viewer(table.game.actor)):
        extras.append(review(table))
        ending = ButtonData(Verb.ENDING, table.id, table.games_finished)
        extras.append(ending.button(_("Last position")))
    return extras


def review(table: Table) -> Button:
    return ButtonData(Verb.REVIEW, table.id).button(_("Review"))


def hint(table: Table) -> Button:
    return turn_button(table, _("Hint"), Verb.HINT)


def _figures(table: Table) -> Button:
    label, detail = (_("Reason"), "off") if table.coaching.figures else (_("Figures"), "on")
    return ButtonData(coaching.FIGURES, table.id, table.turn, detail).button(label)


def tips_off(table: Table, mover: Profile) -> list[Button]:
    return [turn_button(table, _("No more tips"), Verb.NO_TIPS)] if tips.due(table, mover) else []


def _dice(table: Table) -> list[Button]:
    rolled = table.terms.rules.dice is Dice.ROLLED
    return [command_button(_("Fair dice"), f"dice {table.id}")] if rolled else []


def _level() -> Button:
    return command_button(_("Level and coach"), "level")


def _move_by(table: Table, advice: Advice, style: Style) -> Button:
    label = picker.label(advice.steps, table.notation(table.game.turn))
    return turn_button(table, label, Verb.DRAFT, f"{log.word(Move.by(advice.steps))}-", style)


def _hinted_moves(table: Table, shown: int, *, confirms: bool) -> Keyboard:
    plays = table.coaching.hint
    others = [
        turn_button(table, _("Show no. {n}").format(n=place + 1), Verb.PANEL, f"hint {place}")
        for place in range(len(plays))
        if place != shown
    ]
    moves = [_move_by(table, advice, "plain" if confirms else "success") for advice in plays]
    return rows(moves) + rows(others)


def coach_answers(table: Table) -> Keyboard:
    back = turn_button(table, _("Take it back"), Verb.COACH, "back")
    if not (mistake := table.coaching.mistake):
        return ((back, turn_button(table, _("Keep my choice"), Verb.COACH, "keep")),)
    label = picker.label(mistake.better.steps, table.notation(table.game.turn))
    better = turn_button(
        table, _("Play {play}").format(play=label), Verb.COACH, "better", "primary"
    )
    return (better,), (back, turn_button(table, _("Keep my move"), Verb.COACH, "keep"))


def finish(table: Table, may: SeatActions) -> list[Button]:
    return [turn_button(table, _("Finish for me"), Verb.FINISH)] if SeatAction.FINISH in may else []


def ask_again(table: Table, both: dict[Seat, SeatActions]) -> list[Button]:
    """Offer Ask to double on either turn, as a player whose plays are forced never has one."""
    button = turn_button(table, switch_label(_("Ask to double"), on=False), Verb.ASK, "on")
    askers = [seat for seat, may in both.items() if SeatAction.ASK_TO_DOUBLE in may]
    return [replace(button, by=table.person(seat)) for seat in askers[:1]]


def _before_the_roll(table: Table, may: SeatActions) -> Keyboard:
    if SeatAction.ROLL in may:
        return (roll(table),), *rows([double(table), stop_asking(table)])
    doubling = [double(table)] if SeatAction.DOUBLE in may else []
    return stock(table) + rows(doubling + finish(table, may))


def roll(table: Table) -> Button:
    return turn_button(table, _("Roll"), Verb.ROLL, style="primary")


def double(table: Table) -> Button:
    label = _("Double to {n}").format(n=table.game.stake * 2)
    return turn_button(table, label, Verb.ACT, log.word(CubeAction.DOUBLE))


def stop_asking(table: Table) -> Button:
    return turn_button(table, switch_label(_("Ask to double"), on=True), Verb.ASK, "off")


def stock(table: Table) -> Keyboard:
    """Offer the rolls that the player on turn may name."""
    return rows(
        [turn_button(table, str(each), Verb.ACT, log.word(each)) for each in table.game.stock]
    )


def cube_answers(table: Table) -> Keyboard:
    """Offer take and pass. Passing takes two taps in different places, so no slip can do it."""
    if table.panel == "pass":
        sure = turn_button(table, _("Yes, pass"), Verb.ACT, log.word(CubeAction.PASS), "danger")
        return ((sure, turn_button(table, _("Back"), Verb.PANEL)),)
    take = turn_button(table, _("Take"), Verb.ACT, log.word(CubeAction.TAKE), "success")
    return ((take, turn_button(table, _("Pass"), Verb.PANEL, "pass")),)


def resignation_answers(table: Table, both: dict[Seat, SeatActions]) -> list[Button]:
    labels = {Verdict.REFUSE: _("Play on"), Verdict.ACCEPT: _("Take the win")}
    return [
        resigning.verdict_data(table, verdict).button(label, by=table.person(seat))
        for seat, may in both.items()
        if SeatAction.ANSWER_RESIGNATION in may
        for verdict, label in labels.items()
    ]
