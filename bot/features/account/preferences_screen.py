"""`/prefs`, over a board that shows the choices."""

from dataclasses import replace

from bot.base.language import _, pgettext
from bot.chat.intents import Person
from bot.chat.rows import rows
from bot.chat.screen import Button, Screen
from bot.rooms.profiles import Profile
from bot.ui.guide import command_button
from bot.ui.labels import THEME_NAMES, lines, name, phrase
from bot.ui.terms_labels import NUMBERS
from core import Position, Seat, Variant
from core.numbering import Numbering
from renderer import Die, Look, Scene

_SAMPLE = Position.parse("24:7,20:1,19:2,18:2,15:1,11:1,8:1/24:7,21:1,19:1,18:2,16:1,10:2,5:1")


def panel(person: Person, profile: Profile) -> Screen:
    def choice(label: str, word: str, chosen: bool) -> Button:
        button = command_button(f"✓ {label}" if chosen else label, f"prefs {word}", in_place=True)
        return replace(button, style="primary" if chosen else "plain")

    def switch(label: str, word: str, on: bool) -> Button:
        return choice(label, f"no{word}" if on else word, on)

    themes = [
        choice(_(label), theme, theme == (profile.theme or Look.WALNUT))
        for theme, label in THEME_NAMES.items()
    ]
    numbers = [
        choice(_("As agreed"), "numbers=table", profile.numbers is None),
        *(choice(label, each, each is profile.numbers) for each, label in NUMBERS.items()),
    ]
    switches = [
        switch(pgettext("setting", "Confirm"), "confirm", profile.confirms),
        switch(_("Pings"), "pings", profile.called),
        switch(_("Reminders"), "reminders", profile.reminded),
    ]
    text = [
        phrase(_("<b>Your settings</b>: {who}"), who=name(person, 24)),
        phrase(_("<b>Theme</b>: for your private boards, and the games that you start.")),
        phrase(_("<b>Numbers</b>: long nardy's points on your private boards.")),
        phrase(_("<b>Confirm</b>: a tapped move waits until you confirm it.")),
        phrase(_("<b>Pings</b>: I post the board anew when your turn finds you away.")),
        phrase(_("<b>Reminders</b>: I warn you when your time is running out.")),
    ]
    numbering = profile.numbers or Numbering.FIXED
    sample = Scene(Variant.LONG, _SAMPLE, numbering, turn=Seat.WHITE, dice=(Die(6), Die(5)))
    return Screen(lines(text), rows(themes) + rows(numbers) + rows(switches), sample, awaits=person)
