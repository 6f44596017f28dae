"""`/prefs`: what a person chooses for themselves, wherever they play."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.intents import Command
from bot.chat.refusal import Refusal
from bot.chat.screen import Answer
from bot.features.account import preferences_screen
from bot.rooms.profiles import PROFILE, Profile
from bot.rooms.terms import THEMES
from bot.tables.storage import live_ids, repaint
from bot.ui.labels import clipped
from bot.ui.parse_terms import tidy
from bot.ui.visit import Visit
from core.numbering import Numbering


async def choose(visit: Visit, command: Command) -> Answer:
    profile = visit.profile
    for word in tidy(command.words).replace(",", " ").split():
        profile = _with(profile, word)
    if profile != visit.profile:
        visit.tx.put(PROFILE, visit.sender.id, profile)
        repaint(visit.tx, await live_ids(visit.store, visit.sender.id))
    return Answer(screen=preferences_screen.panel(visit.sender, profile), private=True)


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
