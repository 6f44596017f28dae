"""Choosing the bot's level and its coach. The choice is remembered."""

import re
from dataclasses import replace

from bot.chat.intents import Command
from bot.chat.screen import Answer
from bot.rooms.profiles import PROFILE, Profile
from bot.tables.storage import save, tables_of
from bot.tables.table import Tutor
from bot.ui import advice
from bot.ui.parse_terms import bot_words, unknown_level
from bot.ui.visit import Visit


def chosen(visit: Visit, words: str) -> tuple[Profile, str]:
    """The sender's profile with these words applied, and the words that are about other things."""
    profile, rest = bot_words(visit.profile, words)
    if profile != visit.profile:
        visit.tx.put(PROFILE, visit.sender.id, profile)
    return profile, rest


async def choose(visit: Visit, command: Command) -> Answer:
    """A game keeps its level once the player has moved in it. The coach comes and goes."""
    profile, rest = chosen(visit, re.sub(r"^\s*(?=[0-9])", "level ", command.words))
    if rest:
        raise unknown_level()
    playing = begun = False
    for table in await tables_of(visit.store, visit.tx, visit.room.id, visit.sender):
        if table.bot:
            playing = True
            bot = Tutor(
                table.bot.level if table.players[0].has_moved else profile.level, profile.coach
            )
            begun |= bot.level != profile.level
            if bot != table.bot:
                await save(visit.tx, replace(table, bot=bot))
    screen = advice.levels(visit.sender, profile, playing=playing, begun=begun)
    return Answer(screen=screen, private=True)
