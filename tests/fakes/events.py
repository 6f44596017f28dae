"""A tournament in the club's group, as its organiser and its players go about it."""

import re

from bot.chat.buttons import ButtonData
from bot.chat.intents import Person
from bot.features.tournament.event import EVENT
from bot.features.tournament.storage import CARD, message_id
from bot.tables.storage import PAINT, live_ids
from bot.tables.table import TABLE
from tests.fakes.arranging import make_regulars, put_position
from tests.fakes.club import ANN, BOB, EVE, GROUP, private

FOUR = (ANN, BOB, EVE, Person("club:Dan", "Dan", handle="dan"))


def people(count):
    more = (Person(f"club:{n}", f"Player {n}") for n in range(len(FOUR) + 1, count + 1))
    return [*FOUR, *more][:count]


class Evening:
    def __init__(self, club, event_id):
        self.club, self.id = club, event_id

    @classmethod
    async def announce(cls, club, words="knockout", players=(), organiser=ANN):
        await make_regulars(club.store, *(person.id for person in players))
        await club.say(organiser, f"/tournament {words}")
        evening = cls(club, ButtonData.parse(next(iter(club.last.buttons.values()))).table)
        for person in players:
            await evening.press(person, "join")
        return evening

    @classmethod
    async def begin(cls, club, words="knockout", players=FOUR):
        evening = await cls.announce(club, words, players)
        await evening.press(ANN, "start")
        return evening

    async def event(self):
        return await self.club.store.get(EVENT, self.id)

    async def press(self, person, detail):
        return await self.club.press(
            person, self._card(), str(ButtonData("event", self.id, detail=detail))
        )

    async def withdraw(self, person):
        await self.club.say(person, f"/tournament leave {self.id}", private(person))
        await self.club.press(person, self.club.last, list(self.club.last.buttons.values())[-1])

    async def tap(self, person, label):
        return await self.club.tap(person, await self.card(), label)

    async def card(self):
        """The live card, without its wait for further changes."""

        async def hurry(tx):
            tx.schedule(PAINT.of(message_id(CARD, self.id)))

        await self.club.store.transact(hurry)
        await self.club.settle()
        return self._card()

    def _card(self):
        return next(
            message
            for message in reversed(self.club.messages.values())
            if message.chat == GROUP
            and message.text.startswith("🏆")
            and type(message.screen.scene).__name__ in ("EntryList", "Bracket", "Standings")
        )

    def pairing(self, person):
        return pairing_of(self.club, person)

    def notice(self, person):
        own = [each for each in self.club.messages.values() if each.chat == private(person)]
        return [each for each in own if re.match(r"🏆 \w+:", each.text)][-1]

    async def pairs(self):
        event = await self.event()
        return [[event.entrants[at].person for at in each.players] for each in event.undecided]

    async def ready(self, *players):
        for person in players:
            pairing = self.pairing(person)
            assert not await self.club.press(person, pairing, next(iter(pairing.buttons.values())))

    async def beats(self, winner, loser):
        await self.ready(*filter(self.pairing, (winner, loser)))
        await bears_off(self.club, winner, loser)

    async def play_round(self, key=lambda person: person.name):
        """Whoever is first by the key wins."""
        for pair in await self.pairs():
            await self.beats(*sorted(pair, key=key))

    async def play_out(self, key=lambda person: person.name):
        while (await self.event()).is_live:
            await self.play_round(key)


async def bears_off(club, winner, loser):
    tables = [await club.store.get(TABLE, each) for each in await live_ids(club.store, winner.id)]
    table = next(each for each in tables if each.seat_of(loser) is not None)
    await put_position(club.store, table.id, "1:1/6:14", "2-1", table.seat_of(winner))
    await club.settle()
    return await club.store.get(TABLE, table.id)


def pairing_of(club, person):
    """The message with Ready that waits for a person, if any."""
    own = (each for each in club.messages.values() if person.id.endswith(each.chat.id))
    ready = (each for each in own if any(":ready:" in data for data in each.buttons.values()))
    return next(ready, None)
