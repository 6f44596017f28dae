"""Show a table before its first roll: its card, and what became of it."""

from collections.abc import Sequence
from textwrap import wrap

from bot.base.language import _
from bot.chat.buttons import Button, ButtonData, Verb, rows
from bot.chat.intents import Person
from bot.chat.screen import Screen
from bot.chat.text import SHORT_NAME, Link, Text, lines, name, phrase
from bot.tables.table import INVITATION_STANDS_FOR, Stage, Table, Viewer
from bot.ui import terms_panel
from bot.ui.labels import dice_promise, duration, whose
from bot.ui.scenes import card_scene
from bot.ui.terms_labels import terms_line
from core import Seat


def card(table: Table, viewer: Viewer, links: Sequence[str], share_link: str) -> Screen:
    if table.stage is not Stage.OPEN:
        return _closed(table)
    host = table.person(Seat.WHITE)
    guest = table.person(Seat.BLACK) if len(table.players) > 1 else None

    def tap(verb: Verb, detail: str = "") -> str:
        return str(ButtonData(verb, table.id, table.turn, detail))

    def own(button: Button, person: Person) -> Button:
        return whose(button, person) if viewer is None else button

    answers = [] if table.code else [Button(_("Accept"), tap(Verb.ACCEPT), "success")]
    if share_link:
        answers.append(Button(_("Send to a friend"), "", by=host, url=share_link))
    if guest:
        answers.append(own(Button(_("Decline"), tap(Verb.DECLINE)), guest))
    answers.append(own(Button(_("Cancel"), tap(Verb.CANCEL), by=host), host))
    choices = terms_panel.keyboard(
        table.terms,
        table.panel,
        lambda label, detail: Button(label, tap(Verb.AMEND, detail), by=host),
    )
    if table.code:
        text = to_send(table, links)
    else:
        heading = _("{host} challenges {guest}") if guest else _("{host} wants a game. Who's in?")
        whom = name(guest, ping=viewer is table.viewer(Seat.BLACK)) if guest else ""
        opening = ("🎲 ", *phrase(heading, host=name(host), guest=whom))
        whose_terms = phrase(_("Only {host} can change the terms."), host=name(host, SHORT_NAME))
        in_a_group = [whose_terms] if viewer is None else []
        text = lines([opening, terms_line(table.terms), *in_a_group, *dice_promise(table)])
    text = lines([text, *terms_panel.notes(table.panel)])
    return Screen(text, (*rows(answers), *choices), card_scene(table), awaits=guest)


def _closed(table: Table) -> Screen:
    text = _("The challenge from {host} has expired.")
    if table.stage is Stage.DECLINED:
        text = _("{guest} declined the challenge from {host}.")
    elif table.bot:
        text = _("{host} chose another game.")
    elif table.stage is Stage.CANCELLED:
        text = _("{host} cancelled the challenge.")
    host, guest = name(table.players[0].person), name(table.players[-1].person)
    return Screen(phrase(text, host=host, guest=guest), scene=card_scene(table))


def payload(table: Table) -> str:
    """Return what a link to this invitation carries."""
    return f"join_{table.code}"


def to_send(table: Table, links: Sequence[str]) -> Text:
    """Word an invitation so that it also reads well to the friend to whom it is forwarded."""
    how = _("Send this to a friend. It works once, within {time}.")
    return lines(
        [
            *_heading(table),
            "",
            how.format(time=duration(INVITATION_STANDS_FOR)),
            *((Link(link),) for link in links),
            _by_code(table),
            "",
            *dice_promise(table),
        ]
    )


def to_post(table: Table, link: str) -> Screen:
    """Build the invitation for a chat that we are not in, and so can never edit."""
    both = _("The first to accept plays. Each of you gets a board in your own chat with me.")
    text = lines([*_heading(table), "", both, _by_code(table)])
    return Screen(text, ((Button(_("Play"), "", url=link),),))


def to_accept(table: Table) -> Screen:
    accept = ButtonData(Verb.JOIN, table.id, table.turn, table.code).button(_("Accept"), "success")
    return Screen(lines([*_heading(table), *dice_promise(table)]), ((accept,),))


def accepted(table: Table) -> Screen:
    return Screen(lines([*_heading(table), *dice_promise(table), "", _("Game on!")]))


def _heading(table: Table) -> list[Text | str]:
    host = name(table.person(Seat.WHITE))
    return [("🎲 ", *phrase(_("{host} invites you to a game"), host=host)), terms_line(table.terms)]


def _by_code(table: Table) -> Text:
    code = "-".join(wrap(table.code, 4))
    return phrase(_("Or send me <code>/join {code}</code> on Telegram or Discord."), code=code)
