"""`/prefs`: what a person chooses for themselves, wherever they play."""

from dataclasses import replace

from bot.club.profiles import PROFILE, Profile
from bot.language import _
from bot.play.intents import Command
from bot.play.refusal import Refusal
from bot.play.tables import live_ids, repaint
from bot.play.terms import THEMES
from bot.play.visit import Visit
from bot.play.words import tidy
from bot.screens import preferences
from bot.screens.screen import Answer
from bot.screens.wording import clipped
from core.numbering import Numbering


async def choose(visit: Visit, command: Command) -> Answer:
    profile = visit.profile
    for word in tidy(command.words).replace(",", " ").split():
        profile = _with(profile, word)
    if profile != visit.profile:
        visit.tx.put(PROFILE, visit.sender.id, profile)
        repaint(visit.tx, await live_ids(visit.store, visit.sender.id))
    return Answer(screen=preferences.panel(visit.sender, profile), private=True)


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
    unknown = _("I don't know “{word}”. Send /prefs alone, and use its buttons.")
    raise Refusal(unknown.format(word=clipped(word, 30)))
