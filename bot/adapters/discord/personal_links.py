"""Open the touch board by a personal link, since a Discord button cannot sign who pressed it.

It opens in a browser, because an unverified Activity opens only for its developer's team.
"""

from bot.adapters.passes import LINK_LASTS, Pass, Passes
from bot.base.language import _
from bot.base.time import MINUTE
from bot.chat.buttons import Button, ButtonData, Verb
from bot.chat.intents import Chat, Person
from bot.chat.screen import Screen
from bot.chat.text import Link

_LONGEST_BUTTON_URL = 512


class PersonalLinks:
    def __init__(self, url: str, passes: Passes) -> None:
        self._url = url
        self._passes = passes

    def button(self, chat: Chat, table_id: str) -> Button:
        return ButtonData(Verb.OPEN, table_id).button(_("Open board"))

    def entrance(self, chat: Chat, table_id: str, person: Person, room: str) -> Screen:
        text = _(
            "This link is personal: whoever opens it acts as you, so do not share it."
            " It expires in {n} minutes. Open board gives you a new one."
        )
        return self._link(Pass(person, table_id, room), text, _("Open board"))

    def review_button(self, chat: Chat, review_id: str) -> Button:
        return ButtonData(Verb.OPEN_REVIEW, review_id).button(_("Step through"))

    def review_entrance(self, chat: Chat, review_id: str, person: Person, room: str) -> Screen:
        text = _("This link is personal, so do not share it. It expires in {n} minutes.")
        return self._link(Pass(person, "", room, review=review_id), text, _("Step through"))

    def _link(self, granted: Pass, warning: str, label: str) -> Screen:
        # A browser keeps the fragment to itself, so the pass reaches no proxy's log.
        query = f"?review={granted.review}" if granted.review else ""
        link = f"{self._url}/{query}#pass={self._passes.issue(granted, LINK_LASTS)}"
        text = warning.format(n=LINK_LASTS // MINUTE)
        if len(link) > _LONGEST_BUTTON_URL:
            return Screen((text, "\n", Link(link)))
        return Screen((text,), ((Button(label, "", url=link),),))
