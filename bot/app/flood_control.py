"""Limit how many commands and presses one person may send in a minute.

A move that takes a game forward is free, so that no pace of real play meets a limit.
"""

from contextlib import suppress

from bot.base.language import _, speaking
from bot.chat.buttons import ButtonData
from bot.chat.intents import Command, Press, Reply
from bot.chat.platform import Platform
from bot.chat.screen import Answer
from bot.rooms.rooms import known_room
from bot.store.client import Unavailable
from bot.store.store import Store

UserIntent = Command | Reply | Press

MOST_COMMANDS = 120
MOST_PRESSES = 300


class TooFast(Exception):
    """The sender is over a limit. With no message, they are told nothing."""


async def admit(
    store: Store, platform: Platform, intent: UserIntent, data: ButtonData | None
) -> None:
    name, most = _counter(intent)
    if _may_be_a_move(intent, data) and store.counters.at_least(name) < most:
        return
    if (count := await store.counters.add(name)) <= most:
        return
    # Where a refusal is a message to the whole chat, one is enough.
    if count > most + 1 and not (platform.private_replies or isinstance(intent, Press)):
        raise TooFast
    room = await known_room(store.reader(), intent.chat)
    with speaking(room.speaks if room else intent.sender.language):
        if isinstance(intent, Press):
            text = _("Too many presses: the limit is {most} a minute. Wait a little.")
        else:
            text = _("Too many commands: the limit is {most} a minute. Wait a little.")
    raise TooFast(text.format(most=most))


async def count_unless_played(
    store: Store, intent: UserIntent, data: ButtonData | None, answer: Answer
) -> None:
    """Count an intent that was admitted as a move, if it turned out to be none."""
    if _may_be_a_move(intent, data) and not answer.played:
        with suppress(Unavailable):
            await store.counters.add(_counter(intent)[0])


def _may_be_a_move(intent: UserIntent, data: ButtonData | None) -> bool:
    if isinstance(intent, Command):
        return intent.name == "move"
    return isinstance(intent, Reply) or bool(data and data.is_a_move)


def _counter(intent: UserIntent) -> tuple[str, int]:
    if isinstance(intent, Press):
        return f"presses {intent.sender.id}", MOST_PRESSES
    return f"commands {intent.sender.id}", MOST_COMMANDS
