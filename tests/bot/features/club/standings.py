"""Reading `/top`, and filling it."""

import re

from bot.chat.intents import Person
from bot.features.club.ladders import Ladder, Standing
from bot.features.club.members import record
from bot.rooms.rooms import room_of
from core import Variant
from core.rating import Rating
from tests.fakes.club import ANN, BOB, GROUP


def rows_of(message):
    return [line for line in message.text.splitlines() if re.match(r"[🥇🥈🥉]|[0-9]+\. ", line)]


def heading(message):
    return message.text.splitlines()[0]


async def rows(club, words="", chat=GROUP, asker=BOB):
    assert not await club.say(asker, f"/top {words}", chat)
    return rows_of(club.last)


async def win(club, winner=ANN, loser=BOB, words="", chat=GROUP):
    await club.finish(board := await club.start(words, winner, loser, chat))
    return board


async def crowd(club, count, name="P{}", matches=10):
    """Players on the leaderboard of long nardy, the best first."""
    players = [Person(f"club:{n}", name.format(n)) for n in range(1, count + 1)]

    async def fill(tx):
        ladder = Ladder((await room_of(tx, GROUP)).id, 1, Variant.LONG)
        for n, player in enumerate(players, 1):
            standing = Standing(Rating(1700 - n, 400), matches, matches, 3 * matches)
            await record(tx, ladder, player, standing)

    await club.store.transact(fill)
    return players
