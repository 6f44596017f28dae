"""People whom the bot pairs: the entrants of a tournament, and those who look in the lobby."""

import asyncio
import re
import time

from tests.faults.players import Game, table_on, taps_on

_OPPONENT = re.compile(r"(?:you play|An opponent for you:) (\w+)")
_CHAMPION = re.compile(r"🏆 Champion: (\w+)")


def opponent_on(message):
    """Give the name of the opponent, if the message tells of a pairing."""
    found = _OPPONENT.search(message.text.partition("\n")[0])
    return found and found[1]


async def _insist(plan, done, act=lambda: None, busy=lambda: False):
    """Act again whenever patience runs out. Give up once nothing has been `busy` for too long."""
    acted, hoped = None, time.monotonic()
    while not done() and (now := time.monotonic()) < hoped + plan.stuck_after:
        if not acted or now > acted + plan.patience:
            acted = now
            act()
        hoped = now if busy() else hoped
        await asyncio.sleep(0.02)


class PairedGame(Game):
    """A match that begins when both press Ready. Its host is the first to be told of it."""

    def __init__(self, hall, table, host, guest):
        super().__init__(hall, host, guest, "pairing", moving=[], patient=False)
        self.table = table
        self.told = {}
        """By name, the latest message that told each of the pairing."""
        self._places = {each: each.private for each in self.people}

    def tell(self, person, message):
        self.told[person.name] = message
        self.heard_at += [] if self.over else [time.monotonic()]
        self._note_promise(message)

    async def _ask_for_a_table(self):
        await asyncio.gather(*map(self._get_ready, self.people))
        self._moved_at = time.monotonic()

    async def _get_ready(self, person):
        def press():
            if tap := taps_on(message := self.told[person.name]).get("Ready"):
                self._press(person, message, tap)

        await _insist(self._hall.plan, lambda: person.name in self.told)
        await _insist(self._hall.plan, lambda: self.turn or person.name not in self.told, press)


class Evening:
    """One tournament in a group of its own, whose people have never written to the bot."""

    def __init__(self, hall, people, words):
        self.people, self.words = people, words
        self.id = None
        self._hall, self._group = hall, people[0].chat

    @property
    def champions(self):
        """The group was given these names. A post whose reply was lost comes twice."""
        return {found[1] for m in self._group.from_bot if (found := _CHAMPION.match(m.text))}

    async def play(self):
        hall, organiser = self._hall, self.people[0]
        organiser.say(f"/tournament {self.words}")
        await _insist(hall.plan, lambda: self._card)
        if not (card := self._card):
            return
        self.id, taps = table_on(card), taps_on(card)
        await asyncio.gather(*(self._join(each, taps["Join"]) for each in self.people))
        await _insist(
            hall.plan,
            lambda: hall.games_of(organiser) or hall.games_of(self.people[1]),
            lambda: hall.press(organiser, card, taps["Start"]),
        )
        await _insist(hall.plan, lambda: self.champions, busy=lambda: hall.is_busy(self.people))

    @property
    def _card(self):
        return next((each for each in self._group.from_bot if "Join" in each.labels), None)

    async def _join(self, person, tap):
        await _insist(
            self._hall.plan,
            lambda: any("You are in." in each.text for each in person.private.from_bot),
            lambda: self._hall.press(person, self._card, tap),
        )


class Lobby:
    """An even number of people, who all send /find at once, and again when all have played."""

    def __init__(self, hall, people):
        self.people = people
        self.searches = 0
        """Each has looked so many times, and is owed as many opponents."""
        self._hall = hall

    async def play(self):
        hall = self._hall
        self.searches += 1
        for person in self.people:
            person.say("/find short", person.private)
        await _insist(hall.plan, self._all_have_played, busy=lambda: hall.is_busy(self.people))
        return self._all_have_played()

    def _all_have_played(self):
        played = (sum(game.over for game in self._hall.games_of(each)) for each in self.people)
        return all(count >= self.searches for count in played)
