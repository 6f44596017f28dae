"""Answer `/prefs`, where a person chooses their own settings for every chat."""

from dataclasses import replace

from bot.base.language import _, pgettext
from bot.chat.buttons import Button, command_button, rows
from bot.chat.intents import Command, Person
from bot.chat.screen import THEMES, Answer, Refusal, Screen
from bot.chat.text import SHORT_NAME, lines, name, phrase
from bot.rooms.profiles import PROFILE, Profile, Tip
from bot.tables.storage import live_ids, repaint
from bot.ui.context import RequestContext
from bot.ui.guide import not_known
from bot.ui.labels import THEME_NAMES, switch, ticked
from bot.ui.parse_terms import tidy
from bot.ui.scenes import colours
from bot.ui.terms_labels import NUMBERS
from core import Position, Seat, Variant
from core.numbering import Numbering
from renderer import Die, Look, Scene

_SAMPLE = Scene(
    Variant.LONG,
    Position.parse("24:7,20:1,19:2,18:2,15:1,11:1,8:1/24:7,21:1,19:1,18:2,16:1,10:2,5:1"),
    turn=Seat.WHITE,
    dice=(Die(6), Die(5)),
)


async def choose(request: RequestContext, command: Command) -> Answer:
    profile = request.profile
    for word in tidy(command.words).replace(",", " ").split():
        profile = _with(profile, word)
    if profile != request.profile:
        request.tx.put(PROFILE, request.sender.id, profile)
        repaint(request.tx, await live_ids(request.store, request.sender.id))
    return Answer(screen=_screen(request.sender, profile), private=True)


def _with(profile: Profile, word: str) -> Profile:
    value = word.rpartition("=")[2]
    on = not word.startswith("no")
    if value in THEMES:
        return replace(profile, theme=value)
    if value in list(Numbering) or word == "numbers=table":
        return replace(profile, numbers=Numbering(value) if value != "table" else None)
    match word.removeprefix("no"):
        case "confirm":
            return replace(profile, confirms=on)
        case "pings":
            return replace(profile, called=on)
        case "reminders":
            return replace(profile, reminded=on)
        case "tips":
            # Switched on, they start again.
            return replace(profile, tips=on, to_learn=tuple(Tip) if on else profile.to_learn)
    raise Refusal(not_known(word, _("Send /prefs alone, and use its buttons.")))


def _screen(person: Person, profile: Profile) -> Screen:
    def choice(label: str, word: str, chosen: bool) -> Button:
        return ticked(command_button(label, f"prefs {word}", in_place=True), chosen)

    themes = [
        choice(_(label), theme, theme == (profile.theme or Look.WALNUT))
        for theme, label in THEME_NAMES.items()
    ]
    numbers = [
        choice(_("As agreed"), "numbers=table", profile.numbers is None),
        *(choice(label, each, each is profile.numbers) for each, label in NUMBERS.items()),
    ]
    switches = [
        switch(pgettext("setting", "Confirm"), "prefs {}confirm", profile.confirms),
        switch(_("Pings"), "prefs {}pings", profile.called),
        switch(_("Reminders"), "prefs {}reminders", profile.reminded),
        switch(_("Tips"), "prefs {}tips", profile.tips),
    ]
    text = [
        phrase(_("<b>Your settings</b>: {who}"), who=name(person, SHORT_NAME)),
        phrase(_("<b>Theme</b>: for your private boards, and the games that you start.")),
        phrase(_("<b>Numbers</b>: long nardy's points on your private boards.")),
        phrase(_("<b>Confirm</b>: a tapped move waits until you confirm it.")),
        phrase(_("<b>Pings</b>: I post the board anew when your turn finds you away.")),
        phrase(_("<b>Reminders</b>: I warn you when your time is running out.")),
        phrase(_("<b>Tips</b>: I explain each rule once, and advise you after a loss to me.")),
    ]
    sample = replace(
        _SAMPLE, names=colours(), home=_("Home"), numbering=profile.numbers or Numbering.FIXED
    )
    return Screen(lines(text), rows(themes) + rows(numbers) + rows(switches), sample, awaits=person)
