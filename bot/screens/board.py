"""A table's one message: first its challenge card, then its board."""

from bot.play.table import Stage, Table
from bot.play.taps import Tap, Verb
from bot.screens import terms_panel
from bot.screens.captions import caption
from bot.screens.keyboards import keyboard
from bot.screens.scenes import board_scene, card_scene
from bot.screens.screen import Button, Screen, Text
from bot.screens.terms_line import terms_line
from bot.screens.wording import lines, name
from core import Seat


def table_screen(table: Table) -> Screen:
    if not table.log:
        return _card(table) if table.stage is Stage.OPEN else _closed_card(table)
    awaits = table.person(table.game.actor) if table.stage is Stage.PLAYING else None
    return Screen(caption(table), keyboard(table), board_scene(table), awaits=awaits)


def _card(table: Table) -> Screen:
    host = table.person(Seat.WHITE)
    guest = table.person(Seat.BLACK) if len(table.players) > 1 else None

    def tap(verb: Verb, detail: str = "") -> str:
        return str(Tap(verb, table.id, table.turn, detail))

    answers = [Button("Accept", tap(Verb.ACCEPT), "success")]
    if guest:
        answers.append(Button("Decline", tap(Verb.DECLINE)))
    answers.append(Button("Cancel", tap(Verb.CANCEL), by=host))
    choices = terms_panel.keyboard(
        table.terms,
        table.panel,
        lambda label, detail: Button(label, tap(Verb.AMEND, detail), by=host),
    )
    whom: Text = (
        (" challenges ", name(guest, ping=True)) if guest else (" wants a game. Who's in?",)
    )
    text = lines([("🎲 ", name(host), *whom), terms_line(table.terms)])
    return Screen(text, (tuple(answers), *choices), card_scene(table), awaits=guest)


def _closed_card(table: Table) -> Screen:
    host = name(table.person(Seat.WHITE))
    text: Text = ("The challenge from ", host, " has expired.")
    if table.stage is Stage.DECLINED:
        text = (name(table.person(Seat.BLACK)), " declined the challenge from ", host, ".")
    elif table.stage is Stage.CANCELLED:
        text = (host, " cancelled the challenge.")
    return Screen(text, scene=card_scene(table))
