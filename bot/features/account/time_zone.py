"""Answer `/timezone`, which chooses the zone in which a chat's typed times are read."""

import re
from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import command_button, rows
from bot.chat.intents import Command
from bot.chat.screen import Answer, Screen
from bot.chat.text import lines, phrase
from bot.rooms.rooms import ROOM
from bot.ui.context import RequestContext
from bot.ui.guide import not_known
from bot.ui.parse_terms import tidy
from bot.ui.zones import local, zone_in, zone_name

_OFFSETS = range(-11, 13)


async def choose(request: RequestContext, command: Command) -> Answer:
    room = request.room
    if words := tidy(command.words).strip():
        await request.check_may_change_settings()
        zone, _rest = zone_in(re.sub(r"^(?=[+−-])", "utc", words))
        if not zone:
            text = not_known(command.words, _("Name a capital, or an offset like UTC+3."))
            choices = _screen(room.zone, request.tx.now, asks=True)
            return Answer(text, screen=choices, private=True)
        request.tx.put(ROOM, room.id, room := replace(room, zone=zone))
    return Answer(screen=_screen(room.zone, request.tx.now, asks=not words), private=True)


def _screen(zone: str, now: float, *, asks: bool) -> Screen:
    here = local(now, zone)
    text = _("🕖 The time zone here is <b>{zone}</b>, where it is {time}.")
    heading = phrase(text, zone=zone_name(zone), time=f"{here:%H:%M}")
    use = _("The daily puzzle's hour is read in it, and any tournament's start set from now on.")
    if not asks:
        return Screen(lines([heading, use]))
    how = _(
        "Tap the time on your clock. Where there is summer time, name a city instead:"
        " <code>/timezone {city}</code>"
    )
    clocks = {f"utc{hours:+}": local(now, f"UTC{hours:+}") for hours in _OFFSETS}
    choices = [
        command_button(f"{time:%H:%M}", f"timezone {word}", in_place=True)
        for word, time in clocks.items()
    ]
    example = phrase(how, city=zone_name("Europe/Berlin"))
    return Screen(lines([heading, use, "", example]), rows(choices))
