"""The groups, who is in them, and the games that they play."""

import asyncio
import itertools
import random
from collections import defaultdict
from contextlib import asynccontextmanager

from tests.fakes.telegram.users import User
from tests.faults.plan import SHORT_CLOCK
from tests.faults.players import Game, table_on

SHORT = f"{SHORT_CLOCK // 60}min"
_NAMES = ("Ann", "Bob", "Eve", "Max")
_GAMES_IN_A_GROUP = 4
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


class Hall:
    def __init__(self, api, plan, counts):
        self.plan, self.counts = plan, counts
        self.chance = random.Random(f"players {plan.seed}")
        self.games = []
        self.playing = []
        self.pressed = asyncio.Event()
        self.groups = []
        for number in range(-(-plan.at_once // _GAMES_IN_A_GROUP)):
            group = api.group()
            self.groups.append([User(api, f"{name}{number}", group) for name in _NAMES])
        self.presses = {}
        self._kinds = itertools.islice(itertools.cycle(_KINDS), plan.games)
        self._turn_to_open = defaultdict(asyncio.Lock)
        self._opening = {}
        self._tables = {}
        self._shown = {}
        api.on_shown, api.on_toast = self._see, self._hear

    async def play(self):
        async with asyncio.TaskGroup() as tasks:
            for number in range(self.plan.at_once):
                tasks.create_task(self._keep_playing(self.groups[number // _GAMES_IN_A_GROUP]))

    @asynccontextmanager
    async def opening(self, game):
        """A host waits for one new table at a time, and so knows it when it comes."""
        async with self._turn_to_open[game.host]:
            self._opening[game.host.name] = game
            yield
            self._opening.pop(game.host.name, None)

    def note(self, pressed):
        self.presses[pressed.id] = pressed
        self.pressed.set()

    async def _keep_playing(self, people):
        for words, moving in self._kinds:
            host, guest = self.chance.sample(people, 2)
            patient = SHORT not in words
            guest = None if "beginner" in words else guest
            game = Game(self, host, guest, words, moving=[host, guest][:moving], patient=patient)
            self.games.append(game)
            self.playing.append(game)
            await game.play()
            self.playing.remove(game)

    def _see(self, message):
        table = table_on(message) or self._shown.get(message)
        if table and table not in self._tables:
            host = next((word for word in message.text.split() if word in self._opening), None)
            if game := self._opening.pop(host, None):
                game.table, self._tables[table] = table, game
        if game := self._tables.get(table):
            self._shown[message] = table
            game.see(message)

    def _hear(self, press_id, toast):
        self.presses[press_id].toast = toast
