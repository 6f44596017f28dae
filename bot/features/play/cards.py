"""A table before its first roll: the card, and what became of it."""

from collections.abc import Sequence

from bot.base.language import _
from bot.chat.buttons import Tap, Verb
from bot.chat.screen import Button, Screen
from bot.features.play import invitation
from bot.features.play.fair_dice import promise
from bot.tables.table import Stage, Table, Viewer
from bot.ui import terms_panel
from bot.ui.labels import lines, name, phrase
from bot.ui.scenes import card_scene
from bot.ui.terms_labels import terms_line
from core import Seat


def card(table: Table, viewer: Viewer, links: Sequence[str], share_link: str) -> Screen:
    if table.stage is not Stage.OPEN:
        return _closed(table)
    host = table.person(Seat.WHITE)
    guest = table.person(Seat.BLACK) if len(table.players) > 1 else None

    def tap(verb: Verb, detail: str = "") -> str:
        return str(Tap(verb, table.id, table.turn, detail))

    answers = [] if table.code else [Button(_("Accept"), tap(Verb.ACCEPT), "success")]
    if share_link:
        answers.append(Button(_("Send to a friend"), "", by=host, url=share_link))
    if guest:
        answers.append(Button(_("Decline"), tap(Verb.DECLINE)))
    answers.append(Button(_("Cancel"), tap(Verb.CANCEL), by=host))
    choices = terms_panel.keyboard(
        table.terms,
        table.panel,
        lambda label, detail: Button(label, tap(Verb.AMEND, detail), by=host),
    )
    if table.code:
        text = invitation.to_send(table, links)
    else:
        heading = _("{host} challenges {guest}") if guest else _("{host} wants a game. Who's in?")
        whom = name(guest, ping=viewer is table.viewer(Seat.BLACK)) if guest else ""
        opening = ("🎲 ", *phrase(heading, host=name(host), guest=whom))
        text = lines([opening, terms_line(table.terms), *promise(table)])
    return Screen(text, (tuple(answers), *choices), card_scene(table), awaits=guest)


def _closed(table: Table) -> Screen:
    text = _("The challenge from {host} has expired.")
    if table.stage is Stage.DECLINED:
        text = _("{guest} declined the challenge from {host}.")
    elif table.stage is Stage.CANCELLED:
        text = _("{host} cancelled the challenge.")
    host, guest = name(table.players[0].person), name(table.players[-1].person)
    return Screen(phrase(text, host=host, guest=guest), scene=card_scene(table))
