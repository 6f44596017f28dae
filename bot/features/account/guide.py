"""Greeting a chat, and its help."""

from bot.chat.intents import Command
from bot.chat.screen import Answer
from bot.tables.storage import live_ids, repaint, unshown
from bot.ui import guide
from bot.ui.visit import Visit


async def start(visit: Visit, command: Command) -> Answer:
    # This is also the greeting when we are let back into a chat, whose boards may be behind.
    repaint(visit.tx, await live_ids(visit.store, visit.room.id))
    repaint(visit.tx, await visit.store.ranked(unshown(visit.room.id)))
    return Answer(screen=guide.welcome(visit.chat.private, visit.platform.group_link()))


async def show_help(visit: Visit, command: Command) -> Answer:
    page = guide.all_commands if command.words.lower() == guide.EVERYTHING else guide.manual
    return Answer(screen=page(visit.chat.private), private=True)
