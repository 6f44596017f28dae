"""A knock-out in a sample group, played through the real service for the screens that it sends."""

import random

from bot.chat.intents import Person
from bot.chat.screen import Screen
from scripts.pictures.evening import PLAYERS, sample_club
from tests.fakes.club import GROUP
from tests.fakes.events import Evening

_MORE = [Person(f"club:{name}", name) for name in ("Lena", "Omar")]


async def screens() -> list[Screen]:
    """The card before the start and in mid-event, and the champion's message."""
    random.seed(1)
    async with sample_club() as club:
        evening = await Evening.announce(club, "knockout", [*PLAYERS, *_MORE])
        open_card = (await evening.card()).screen
        await evening.press(PLAYERS[0], "start")
        await evening.play_round(_luck)
        await evening.ready(*(person for pair in await evening.pairs() for person in pair))
        running = (await evening.card()).screen
        await evening.play_out(_luck)
        return [open_card, running, club.last_in(GROUP).screen]


def _luck(person: Person) -> str:
    return person.name[::-1]
