"""The buttons under a board."""

from dataclasses import replace

from bot.play import dealer, log, picker
from bot.play.table import Stage, Table
from bot.play.taps import Tap, Verb
from bot.screens import questions
from bot.screens.rows import rows
from bot.screens.screen import Button, Keyboard
from core.actions import CubeAction, Verdict
from core.house_rules import Dice

_PAGE = 15


def keyboard(table: Table) -> Keyboard:
    if table.stage is not Stage.PLAYING:
        rematch = Button("Rematch", str(Tap(Verb.REMATCH, table.id)), "primary")
        return ((rematch, Button("Export", str(Tap(Verb.EXPORT, table.id)))),)
    if dealer.engine_seat(table) is not None:
        return ()
    if table.game.doubled:
        turn = _cube_answers(table)
    elif table.game.roll:
        turn = _moves(table)
    else:
        turn = _before_the_roll(table)
    return turn + _resignation_answers(table)


def _button(table: Table, label: str, verb: Verb, detail: str = "") -> Button:
    return Button(label, str(Tap(verb, table.id, table.turn, detail)))


def _moves(table: Table) -> Keyboard:
    game = table.game
    draft = picker.drafted(game, table.draft)
    picks = picker.picks(dealer.turn_of(game), draft, table.notation(game.turn))
    others = []
    if table.draft:
        others.append(_button(table, "Back", Verb.DRAFT, picker.shortened(table.draft)))
    if len(picks) > picker.MOST_PATHS:
        second = table.panel == "more"
        picks = picks[_PAGE:] if second else picks[:_PAGE]
        label, panel = ("Previous steps", "") if second else ("More steps", "more")
        others.append(_button(table, label, Verb.PANEL, panel))
    moves = [
        _button(table, pick.label, Verb.DRAFT, picker.extended(table.draft, pick.play))
        for pick in picks
    ]
    return rows(moves) + rows([*others, *_finish(table), *_ask_again(table)])


def _finish(table: Table) -> list[Button]:
    in_contact = table.terms.rules.in_contact(table.game.position)
    return [] if in_contact else [_button(table, "Finish for me", Verb.FINISH)]


def _ask_again(table: Table) -> list[Button]:
    """It shows on the opponent's turn too: a player whose plays are forced sees no other."""
    for seat in (table.game.turn, table.game.turn.other):
        if not table.players[seat].asked_to_double and dealer.cube_is_live(table, seat):
            return [replace(_button(table, "Ask to double", Verb.ASK, "on"), by=table.person(seat))]
    return []


def _before_the_roll(table: Table) -> Keyboard:
    game = table.game
    double = _button(table, f"Double to {game.stake * 2}", Verb.ACT, log.word(CubeAction.DOUBLE))
    if game.rules.dice is Dice.ROLLED:
        roll = replace(_button(table, "Roll", Verb.ROLL), style="primary")
        return (roll,), (double, _button(table, "Stop asking", Verb.ASK, "off"))
    stock = [_button(table, str(roll), Verb.ACT, log.word(roll)) for roll in game.stock]
    return rows(stock) + rows([*([double] if dealer.may_double(table) else []), *_finish(table)])


def _cube_answers(table: Table) -> Keyboard:
    """Passing takes two taps in different places, so no habit or double tap can do it."""
    if table.panel == "pass":
        sure = _button(table, "Yes, pass", Verb.ACT, log.word(CubeAction.PASS))
        return ((replace(sure, style="danger"), _button(table, "Back", Verb.PANEL)),)
    take = _button(table, "Take", Verb.ACT, log.word(CubeAction.TAKE))
    return ((replace(take, style="success"), _button(table, "Pass", Verb.PANEL, "pass")),)


def _resignation_answers(table: Table) -> Keyboard:
    offer = table.game.resignation
    if not offer:
        return ()
    labels = {Verdict.REFUSE: "Play on", Verdict.ACCEPT: "Take the win"}
    by = table.person(offer.seat.other)
    return rows(
        [
            Button(label, str(questions.verdict(table, offer, verdict)), by=by)
            for verdict, label in labels.items()
        ]
    )
