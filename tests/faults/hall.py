"""The groups, who is in them, and the games that they play."""

import asyncio
import itertools
import random
import re
from collections import defaultdict
from contextlib import asynccontextmanager

from tests.faults.events import Evening, Lobby, PairedGame, opponent_on
from tests.faults.plan import IDLER, SHORT_CLOCK
from tests.faults.players import Game, IdleGame, Pressed, table_on

SHORT = f"{SHORT_CLOCK // 60}min"
_NAMES = ("Ann", "Bob", "Eve", "Max")
_HASH = re.compile(r"Hash: `?(\w+)")
_GAMES_IN_A_GROUP = 3
"""So that people have several at once, and their results race for the same ratings."""
_KINDS = (
    # The terms, and how many of the two take a private board.
    ("long text", 0),
    (f"short text {SHORT}", 2),
    ("short walnut", 0),
    ("short text 2", 0),
    (f"long text {SHORT}", 1),
    ("long text beginner", 0),
    # Backgammon takes half as many presses.
    *[("short text", 0), (f"short text {SHORT}", 0), ("short text", 0)] * 4,
    ("short text beginner", 0),
    ("long text", 2),
)
_EVENINGS = (
    # The format, and the number of players. As these are seven, each comes to both platforms.
    ("knockout", 3),
    ("knockout", 3),
    ("2 lives", 4),
    ("round robin", 4),
    ("knockout", 8),
    ("round robin", 3),
    ("3 lives", 3),
)


class Hall:
    def __init__(self, platforms, plan, counts, faults=()):
        """The groups take the platforms in turn. Spare rounds wait for any of the `faults`."""
        self.platforms = {platform.name: platform for platform in platforms}
        self.plan, self.counts = plan, counts
        self.chance = random.Random(f"players {plan.seed}")
        self.games = []
        self.idle_games = []
        self.playing = []
        self.over = False
        self.pressed = asyncio.Event()
        self.groups = []
        for number in range(-(-plan.at_once // _GAMES_IN_A_GROUP)):
            platform = platforms[number % len(platforms)]
            self.groups.append(_group(platform, [f"{name}{number}" for name in _NAMES]))
        self.evenings = []
        self._paired = {}
        """The bot finds opponents for these people, who are kept by name."""
        homes = itertools.islice(itertools.cycle(platforms), plan.seekers)
        seekers = [self._strangers(home, [f"Seeker{n}"])[0] for n, home in enumerate(homes)]
        self.lobby = Lobby(self, seekers)
        self.presses = {}
        self.hashes = set()
        """The button Fair dice gave these."""
        self._faults = faults
        self._kinds = itertools.cycle(_KINDS)
        self._turn_to_open = defaultdict(asyncio.Lock)
        self._opening = {}
        self._tables = {}
        self._shown = {}
        self._games_of = defaultdict(list)
        self._tasks = asyncio.TaskGroup()
        for platform in platforms:
            platform.on_shown, platform.on_toast = self._see, self._hear

    async def play(self):
        seats = [self.groups[number // _GAMES_IN_A_GROUP] for number in range(self.plan.at_once)]
        async with self._tasks:
            for _ in range(self.plan.evenings):
                self._tasks.create_task(self._keep_organising())
            self._tasks.create_task(self._keep_looking())
            await self._play_up_to(self.plan.games, seats)
        for _ in range(self.plan.spare_rounds):
            if not all(self.counts[fault] for fault in self._faults):
                await self._play_up_to(len(self.games) + len(self.groups), self.groups)
        self.over = True

    @asynccontextmanager
    async def opening(self, game):
        """A host waits for one new table at a time, and so knows it when it comes."""
        async with self._turn_to_open[game.host]:
            self._opening[game.host.name] = game
            yield
            self._opening.pop(game.host.name, None)

    def idle_game(self, platform):
        number = len(self.idle_games)
        host, guest = _group(platform, [f"{IDLER}{number}", f"Guest{number}"])
        self.idle_games.append(game := IdleGame(self, host, guest, f"short text {SHORT}"))
        return game

    def press(self, person, message, tap):
        pressed = Pressed(person.press(message, str(tap)), person.name, tap)
        self.presses[pressed.id] = pressed
        self.pressed.set()
        return pressed

    def games_of(self, person):
        """The bot has paired a person for these."""
        return self._games_of[person]

    def is_busy(self, people):
        return any(game in self.playing for person in people for game in self.games_of(person))

    def _strangers(self, platform, names):
        people = _group(platform, names)
        self._paired |= {person.name: person for person in people}
        return people

    async def _keep_organising(self):
        while len(self.evenings) < self.plan.evenings or len(self.games) < self.plan.games:
            number, platforms = len(self.evenings), list(self.platforms.values())
            words, players = _EVENINGS[number % len(_EVENINGS)]
            names = [f"Entrant{number}x{each}" for each in range(players)]
            people = self._strangers(platforms[number % len(platforms)], names)
            terms = "nack text" if self.plan.brief_pairings else "short text"
            self.evenings.append(evening := Evening(self, people, f"{terms} {words}"))
            await evening.play()

    async def _keep_looking(self):
        while self.plan.seekers and await self.lobby.play() and len(self.games) < self.plan.games:
            pass

    async def _play_up_to(self, total, groups):
        async with asyncio.TaskGroup() as tasks:
            for people in groups:
                tasks.create_task(self._keep_playing(people, total))

    async def _keep_playing(self, people, total):
        while len(self.games) < total:
            words, moving = next(self._kinds)
            host, guest = self.chance.sample(people, 2)
            patient = SHORT not in words
            guest = None if "beginner" in words else guest
            game = Game(self, host, guest, words, moving=[host, guest][:moving], patient=patient)
            self.games.append(game)
            await self._play(game)

    async def _play(self, game):
        self.playing.append(game)
        await game.play()
        self.playing.remove(game)

    def _see_a_pairing(self, message, table, opponent):
        person = next(each for each in self._paired.values() if each.private is message.chat)
        if table not in self._tables:
            self._tables[table] = game = PairedGame(self, table, person, self._paired[opponent])
            self.games.append(game)
            for each in game.people:
                self._games_of[each].append(game)
            self._tasks.create_task(self._play(game))
        self._shown[message] = table
        self._tables[table].tell(person, message)

    def _see(self, message):
        self.hashes.update(_HASH.findall(message.text))
        table = table_on(message) or self._shown.get(message)
        if opponent := opponent_on(message):
            if table:  # A twin that comes after the press of Ready names none.
                self._see_a_pairing(message, table, opponent)
            return
        if table and table not in self._tables:
            host = next((word for word in message.text.split() if word in self._opening), None)
            if game := self._opening.pop(host, None):
                game.table, self._tables[table] = table, game
        if game := self._tables.get(table):
            self._shown[message] = table
            game.see(message)

    def _hear(self, press_id, toast):
        self.presses[press_id].toast = toast
        self.hashes.update(_HASH.findall(toast))


def _group(platform, names):
    group = platform.group()
    return [platform.person(name, group) for name in names]
