"""A room's own settings: its language, and the terms that its games start from."""

from dataclasses import replace

from bot.base.language import _, speaking
from bot.chat.buttons import Tap
from bot.chat.intents import Command
from bot.chat.refusal import Refusal
from bot.chat.screen import Answer
from bot.rooms.rooms import ROOM, Room
from bot.tables.storage import live_ids, repaint
from bot.ui import terms_panel
from bot.ui.aliases import language_in
from bot.ui.parse_terms import amended
from bot.ui.visit import Visit


async def settings(visit: Visit, command: Command) -> Answer:
    room = await _changed(visit, command.words) if command.words.strip() else visit.room
    return _panel(room, "")


async def press(visit: Visit, tap: Tap) -> Answer:
    panel, _space, words = tap.detail.partition(" ")
    return replace(_panel(await _changed(visit, words), panel), replaces=True)


async def _changed(visit: Visit, words: str) -> Room:
    if not visit.chat.private and not await visit.platform.is_admin(visit.chat, visit.sender):
        raise Refusal(_("Only the group's admins can change its settings. Yours are in /prefs."))
    old = visit.room
    language, words = language_in(words)
    room = replace(old, defaults=amended(old.defaults, words), language=language or old.language)
    if room != old:
        visit.tx.put(ROOM, room.id, room)
    if room.speaks != old.speaks:
        repaint(visit.tx, await live_ids(visit.store, room.id))
    return room


def _panel(room: Room, panel: str) -> Answer:
    with speaking(room.speaks):
        return Answer(screen=terms_panel.settings(room, panel), private=True)
