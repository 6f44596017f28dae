"""Choosing the bot's level and its coach. The choice is remembered."""

import re
from dataclasses import replace

from bot.club.profiles import PROFILE, Profile, profile_of
from bot.play.intents import Command
from bot.play.refusal import Refusal
from bot.play.tables import save, tables_of
from bot.play.visit import Visit
from bot.play.words import LEVEL_WORDS, bot_words
from bot.screens import coaching
from bot.screens.screen import Answer


async def chosen(visit: Visit, words: str) -> tuple[Profile, str]:
    """The sender's profile with these words applied, and the words that are about other things."""
    old = await profile_of(visit.tx, visit.sender)
    new, rest = bot_words(old, words)
    if new != old:
        visit.tx.put(PROFILE, visit.sender.id, new)
    return new, rest


async def choose(visit: Visit, command: Command) -> Answer:
    """A game keeps its level once the player has moved in it. The coach comes and goes."""
    profile, rest = await chosen(visit, re.sub(r"^\s*(?=[0-9])", "level ", command.words))
    if rest:
        raise Refusal(LEVEL_WORDS)
    begun = False
    for table in await tables_of(visit.store, visit.tx, (await visit.room()).id, visit.sender):
        if table.bot:
            moved = table.players[0].has_moved
            bot = replace(profile, level=table.bot.level) if moved else profile
            begun |= bot != profile
            if bot != table.bot:
                await save(visit.tx, replace(table, bot=bot))
    return Answer(screen=coaching.levels(visit.sender, profile, begun), private=True)
