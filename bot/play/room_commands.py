"""Commands about a room rather than a table."""

from dataclasses import replace

from bot.club.rooms import ROOM
from bot.play.intents import Command
from bot.play.jobs import Job
from bot.play.refusal import Refusal
from bot.play.tables import live_ids
from bot.play.taps import Tap
from bot.play.visit import Visit
from bot.play.words import amended
from bot.screens import guide, terms_panel
from bot.screens.screen import Answer


async def start(visit: Visit, command: Command) -> Answer:
    # This is also the greeting when we are let back into a group, whose boards may be behind.
    for table_id in await live_ids(visit.store, (await visit.room()).id):
        visit.tx.schedule(Job.PAINT.of(table_id))
    return Answer(screen=guide.welcome(visit.chat.private))


async def show_help(visit: Visit, command: Command) -> Answer:
    return Answer(screen=guide.manual(visit.chat.private), private=True)


async def settings(visit: Visit, command: Command) -> Answer:
    if not command.words.strip():
        return Answer(screen=terms_panel.settings((await visit.room()).defaults, ""), private=True)
    return await _set_defaults(visit, "", command.words)


async def press_setting(visit: Visit, tap: Tap) -> Answer:
    panel, _, words = tap.detail.partition(" ")
    return replace(await _set_defaults(visit, panel, words), replaces=True)


async def _set_defaults(visit: Visit, panel: str, words: str) -> Answer:
    if not visit.chat.private and not await visit.platform.is_admin(visit.chat, visit.sender):
        raise Refusal("Only the group's admins can change its settings.")
    room = await visit.room()
    defaults = amended(room.defaults, words)
    if defaults != room.defaults:
        visit.tx.put(ROOM, room.id, replace(room, defaults=defaults))
    return Answer(screen=terms_panel.settings(defaults, panel), private=True)
