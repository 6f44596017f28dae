"""Answer `/level`, which chooses and remembers the bot's level and its coach."""

import re
from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import command_button, rows
from bot.chat.intents import Command, Person
from bot.chat.screen import Answer, Screen
from bot.chat.text import Text, lines, name, phrase
from bot.engine.levels import Level
from bot.rooms.profiles import PROFILE, Profile
from bot.tables.storage import tables_of
from bot.tables.table import BotSettings
from bot.ui.context import RequestContext
from bot.ui.labels import LEVELS
from bot.ui.parse_terms import bot_words, unknown_level


def chosen(request: RequestContext, words: str) -> tuple[Profile, str]:
    """Save the level and the coach that the words name, and return the profile and the rest."""
    profile, rest = bot_words(request.profile, words)
    if profile != request.profile:
        request.tx.put(PROFILE, request.sender.id, profile)
    return profile, rest


async def choose(request: RequestContext, command: Command) -> Answer:
    """Apply the choice to running games. One in which the player has moved keeps its level."""
    profile, rest = chosen(request, re.sub(r"^\s*(?=[0-9])", "level ", command.words))
    if rest:
        raise unknown_level()
    playing = begun = False
    for table in await tables_of(request.store, request.tx, request.room.id, request.sender):
        if table.bot:
            playing = True
            bot = BotSettings(
                table.bot.level if table.players[0].has_moved else profile.level, profile.coach
            )
            begun |= bot.level != profile.level
            if bot != table.bot:
                await request.save(replace(table, bot=bot))
    screen = _screen(request.sender, profile, playing=playing, begun=begun)
    return Answer(screen=screen, private=True)


def _screen(person: Person, profile: Profile, *, playing: bool, begun: bool) -> Screen:
    level = _(LEVELS[profile.level])
    text: list[Text | str] = [
        phrase(_("{who}, I play you at the <b>{level}</b> level."), who=name(person), level=level),
        _("The coach is on: I stop you after a real mistake, and you may take it back.")
        if profile.coach
        else _("The coach is off. It can stop you after a mistake, and show a better move."),
    ]
    if begun:
        text.append(_("A game in which you have already moved keeps its level."))
    choices = [
        replace(
            command_button(f"{number}. {_(LEVELS[each]).title()}", f"level {each}", in_place=True),
            style="primary" if each is profile.level else "plain",
        )
        for number, each in enumerate(Level)
    ]
    label, word = (_("Stop the coach"), "nocoach") if profile.coach else (_("Coach me"), "coach")
    buttons = (*rows(choices), (command_button(label, f"level {word}", in_place=True),))
    play = () if playing else ((command_button(_("Play the bot"), "bot"),),)
    return Screen(lines(text), buttons + play, awaits=person)
