"""`/forget`."""

from dataclasses import replace

from bot.base.language import _, ngettext
from bot.chat.intents import Person
from bot.chat.screen import Screen, Text
from bot.ui.guide import command_button
from bot.ui.labels import lines, name, phrase

YES = "yes"


def question(person: Person, playing: int, token: str) -> Screen:
    text: list[Text | str] = [
        phrase(_("<b>Shall I forget you</b>, {who}?"), who=name(person, 24)),
        _(
            "Your name, ratings, history, lessons and settings go for good, in every chat."
            " Your opponents keep their games, with “?” in your place. Messages already sent stay."
        ),
    ]
    if playing:
        lost = ngettext(
            "You lose the {n} game that you are playing.",
            "You lose the {n} games that you are playing.",
            playing,
        )
        text.append(lost.format(n=playing))
    keep = command_button(_("No, keep it all"), f"forget no {token}", in_place=True)
    go = command_button(_("Yes, forget me"), f"forget {YES} {token}", in_place=True)
    return Screen(lines(text), ((keep,), (replace(go, style="danger"),)), awaits=person)


def kept() -> Screen:
    return Screen((_("Nothing is removed."),))


def done() -> Screen:
    return Screen((_("I am removing your name and records. If you come back, you start afresh."),))
