"""Greeting a chat, and its help."""

from bot.play.intents import Command
from bot.play.tables import live_ids, repaint, unshown
from bot.play.visit import Visit
from bot.screens import guide
from bot.screens.screen import Answer


async def start(visit: Visit, command: Command) -> Answer:
    # This is also the greeting when we are let back into a chat, whose boards may be behind.
    repaint(visit.tx, await live_ids(visit.store, visit.room.id))
    repaint(visit.tx, await visit.store.ranked(unshown(visit.room.id)))
    return Answer(screen=guide.welcome(visit.chat.private, visit.platform.group_link()))


async def show_help(visit: Visit, command: Command) -> Answer:
    page = guide.all_commands if command.words.lower() == guide.EVERYTHING else guide.manual
    return Answer(screen=page(visit.chat.private), private=True)
