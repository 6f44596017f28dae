"""An invitation, as its host and as its guest see it."""

from collections.abc import Sequence
from textwrap import wrap

from bot.base.language import _
from bot.chat.buttons import Tap, Verb
from bot.chat.screen import Button, Link, Screen, Text
from bot.features.play.fair_dice import promise
from bot.tables.table import INVITATION_STANDS_FOR, Table
from bot.ui.labels import duration, lines, name, phrase
from bot.ui.terms_labels import terms_line
from core import Seat


def to_send(table: Table, links: Sequence[str]) -> Text:
    """It reads as well to the friend to whom it is forwarded."""
    how = _("Send this to a friend. It works once, within {time}.")
    return lines(
        [
            *_heading(table),
            "",
            how.format(time=duration(INVITATION_STANDS_FOR)),
            *((Link(link),) for link in links),
            _by_code(table),
            "",
            *promise(table),
        ]
    )


def to_post(table: Table, link: str) -> Screen:
    """For a chat that we are not in, and so can never edit."""
    both = _("The first to accept plays. Each of you gets a board in your own chat with me.")
    text = lines([*_heading(table), "", both, _by_code(table)])
    return Screen(text, ((Button(_("Play"), "", url=link),),))


def to_accept(table: Table) -> Screen:
    accept = Button(_("Accept"), str(Tap(Verb.JOIN, table.id, table.turn, table.code)), "success")
    return Screen(lines([*_heading(table), *promise(table)]), ((accept,),))


def accepted(table: Table) -> Screen:
    return Screen(lines([*_heading(table), *promise(table), "", _("Game on!")]))


def _heading(table: Table) -> list[Text | str]:
    host = name(table.person(Seat.WHITE))
    return [("🎲 ", *phrase(_("{host} invites you to a game"), host=host)), terms_line(table.terms)]


def _by_code(table: Table) -> Text:
    code = "-".join(wrap(table.code, 4))
    return phrase(_("Or send me <code>/join {code}</code> on Telegram or Discord."), code=code)
