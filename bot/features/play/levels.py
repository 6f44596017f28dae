"""Choose and remember the bot's level and its coach, by `/level` or after a result."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.base.language import _
from bot.chat.buttons import Button, ButtonData, Verb, command_button, rows
from bot.chat.intents import Command, Person
from bot.chat.screen import Answer, Screen
from bot.chat.text import Text, lines, name, phrase
from bot.engine.levels import Level
from bot.rooms.profiles import PROFILE, Profile, profile_of
from bot.store.transaction import Transaction
from bot.tables.storage import tables_of
from bot.tables.table import BotSettings, Table
from bot.ui import newcomers
from bot.ui.context import RequestContext
from bot.ui.guide import play_the_bot, show_the_board
from bot.ui.labels import LEVELS, switch, ticked
from bot.ui.parse_terms import bot_words, unknown_level
from bot.ui.which_table import likely_terms
from core import Seat

_LOSSES_BEFORE_AN_OFFER = 2
_NEED_NO_TIPS = (Level.EXPERT, Level.MASTER)
"""Whoever asks for one of these levels knows the rules."""


class Offer(NamedTuple):
    """This is another way to play the bot again, and any words that lead up to it."""

    button: Button
    question: str = ""


async def chosen(request: RequestContext, words: str) -> tuple[Profile, str]:
    """Save the level and the coach that the words name, and return the profile and the rest."""
    old = await newcomers.met(request, request.sender)
    profile, rest = bot_words(old, words)
    if profile.level is not old.level:
        to_learn = () if profile.level in _NEED_NO_TIPS else profile.to_learn
        profile = replace(profile, losses=0, to_learn=to_learn)
    if profile != old:
        request.tx.put(PROFILE, request.sender.id, profile)
    return profile, rest


async def count_losses(tx: Transaction, table: Table) -> Table:
    """Keep count of a player's losses in a row to the bot, so that it can offer to ease off."""
    if not table.bot or table.start or table.match.winner is None:
        return table
    person = table.person(Seat.WHITE)
    profile = await profile_of(tx, person)
    if profile.level is not table.bot.level:
        return table
    losses = 0 if table.match.winner is Seat.WHITE else profile.losses + 1
    if losses != profile.losses:
        tx.put(PROFILE, person.id, replace(profile, losses=losses))
    return replace(table, bot=replace(table.bot, losses=losses))


def offer(table: Table) -> Offer | None:
    """Offer the next level after a win, and after two losses an easier one or else the coach."""
    if not table.bot or table.start or table.match.winner is None:
        return None
    levels = list(Level)
    place = levels.index(table.bot.level)

    def rematch(label: str, words: str) -> Button:
        return ButtonData(Verb.REMATCH, table.id, detail=words).button(label)

    if table.match.winner is Seat.WHITE and place + 1 < len(levels):
        label = _("Next level: {level}").format(level=_(LEVELS[levels[place + 1]]))
        return Offer(rematch(label, levels[place + 1]))
    if table.bot.losses < _LOSSES_BEFORE_AN_OFFER:
        return None
    if place:
        label = _("Easier level: {level}").format(level=_(LEVELS[levels[place - 1]]))
        return Offer(rematch(label, levels[place - 1]), _("Shall I go easier on you next time?"))
    question = _("This is my easiest level. Shall I stop you at your mistakes next time?")
    return (
        None if table.bot.coach else Offer(rematch(_("Rematch with the coach"), "coach"), question)
    )


async def choose(request: RequestContext, command: Command) -> Answer:
    """Apply the choice to running games. One in which the player has moved keeps its level."""
    profile, rest = await chosen(request, re.sub(r"^\s*(?=[0-9])", "level ", command.words))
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
    screen = _screen(request.sender, profile, begun=begun)
    onward = show_the_board()
    if not playing:
        onward = play_the_bot((await likely_terms(request)).rules.variant)
    screen = replace(screen, buttons=(*screen.buttons, (onward,)))
    return Answer(screen=screen, private=True)


def _screen(person: Person, profile: Profile, *, begun: bool) -> Screen:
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
        ticked(
            command_button(f"{number}. {_(LEVELS[each]).title()}", f"level {each}", in_place=True),
            each is profile.level,
        )
        for number, each in enumerate(Level)
    ]
    coach = switch(_("Coach"), "level {}coach", profile.coach)
    return Screen(lines(text), (*rows(choices), (coach,)), awaits=person)
