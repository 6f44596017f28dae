"""What befalls the processes, Redis, the clock and the chats while the games go on."""

import asyncio
import itertools
import random
import time
from functools import partial

from tests.faults import power_cut
from tests.faults.hall import SHORT
from tests.faults.network import deck
from tests.faults.plan import CLOCK_STEP

_OF_MACHINES = ("process killed", "Redis killed", "process killed", "Redis full")
_OF_CHATS = ("board deleted", "bot kicked", "board deleted", "gateway dropped")
SLOW_TO_MEND = ("file torn", "clock stepped forward", "clock stepped back")
MISCHIEF = (*_OF_MACHINES, *_OF_CHATS, *SLOW_TO_MEND)
OUTAGES = ("total outage", "outage of the platforms")


class Mischief:
    def __init__(self, hall, redis, processes, clock_error):
        self.outages = []
        """Each began and ended at these times."""
        self.half_commits = []
        """These records changed by themselves at a second start after a tear."""
        self._hall, self._redis, self._processes = hall, redis, processes
        self._plan, self._discord = hall.plan, hall.platforms["discord"]
        self._chance = random.Random(f"mischief {self._plan.seed}")
        self._at_redis, self._at_clock = asyncio.Lock(), asyncio.Lock()
        self._tasks = asyncio.TaskGroup()
        self._clock_error = clock_error
        # The bot's own time stays ahead after a step forward, so each must go further to be one.
        ahead = itertools.count(CLOCK_STEP, CLOCK_STEP)
        self._acts = {
            "process killed": self._kill_a_process,
            "Redis killed": self._kill_redis,
            "Redis full": self._fill_redis,
            "file torn": self._cut_the_power,
            "clock stepped back": partial(self._step_the_clock, itertools.repeat(-CLOCK_STEP)),
            "clock stepped forward": partial(self._step_the_clock, ahead),
            "board deleted": self._delete_a_board,
            "bot kicked": self._kick_the_bot,
            "gateway dropped": self._drop_the_gateway,
            "total outage": self._kill_everything,
            "outage of the platforms": self._take_the_platforms_down,
        }

    async def during(self, playing):
        """Returns when the games are over, and all that was broken is mended."""
        hall, plan = self._hall, self._plan
        often = [name for name in MISCHIEF if name not in plan.only_once]
        cards = itertools.chain(plan.only_once, deck(often, self._chance))
        outages = list(OUTAGES) if plan.outage else []
        playing.add_done_callback(lambda _: hall.pressed.set())
        due = plan.mischief_every
        async with self._tasks:
            while not playing.done():
                await hall.pressed.wait()
                hall.pressed.clear()
                if len(hall.presses) < due or playing.done():
                    continue
                due = len(hall.presses) + plan.mischief_every
                over = len(hall.games) - len(hall.playing)
                if outages and over > plan.games / (4 * len(outages)) and self._ticking:
                    began = time.monotonic()
                    await self._do(outages.pop(0))
                    self.outages.append((began, time.monotonic()))
                else:
                    self._tasks.create_task(self._do(next(cards)))

    @property
    def _ticking(self):
        """An outage proves something only if it outlasts a clock that could forfeit."""
        return any(SHORT in game.words and game.turn > 8 for game in self._hall.playing)

    async def _do(self, name):
        """An act that finds nothing to act on gives False, and is tried again."""
        while await self._acts[name]() is False:
            if self._hall.over:
                return
            await asyncio.sleep(0.1)
        self._hall.counts[name] += 1

    async def _a_while(self):
        await asyncio.sleep(self._plan.longest_fault * max(0.1, self._chance.random() ** 2))

    async def _kill_a_process(self):
        # Not just as a press is made, which is the same point in its work each time.
        await asyncio.sleep(self._chance.uniform(0, 0.1))
        if not (ready := [process for process in self._processes if process.ready]):
            return False
        return self._chance.choice(ready).kill()

    async def _kill_redis(self):
        async with self._at_redis:
            await self._redis.kill()
            await self._a_while()
            await self._redis.start()

    async def _fill_redis(self):
        async with self._at_redis:
            await self._redis.tell("CONFIG", "SET", "maxmemory", 1)
            await self._a_while()
            await self._redis.tell("CONFIG", "SET", "maxmemory", 0)

    async def _cut_the_power(self):
        async with self._at_redis:
            self._hold_down(True)
            torn = await power_cut.cut_inside_a_commit(self._redis, self._processes, self._chance)
            if torn:
                self.half_commits += await power_cut.start_twice(self._redis)
            self._hold_down(False)
        return torn

    async def _step_the_clock(self, errors):
        """Step it and put it right, while a player on each platform lets their time run out."""
        idlers = [self._hall.idle_game(each) for each in self._hall.platforms.values()]
        for game in idlers:
            self._tasks.create_task(game.play())
        for game in idlers:
            await game.begun.wait()
        async with self._at_clock:
            self._clock_error.value = next(errors)
            await asyncio.sleep(self._plan.longest_fault)
            self._clock_error.value = 0

    async def _delete_a_board(self):
        games = [game for game in self._hall.playing if game.turn and game.boards and not game.over]
        if not games:
            return False
        game = self._chance.choice(games)
        game.delete_a_board()
        await self._a_while()
        # The bot is not told, and finds out only if it has something to draw.
        return None if game.over else await game.ask_for_the_board()

    async def _kick_the_bot(self):
        admin = self._chance.choice(self._hall.groups)[0]
        if admin.chat.forbidden:
            return False
        admin.api.kick_bot(admin)
        await self._a_while()
        return admin.api.add_bot(admin)

    async def _drop_the_gateway(self):
        return bool(await self._discord.drop_sockets())

    async def _kill_everything(self):
        async with self._at_redis:
            self._hold_down(True)
            for process in self._processes:
                process.kill()
            await self._redis.kill()
            await asyncio.sleep(self._plan.outage)
            await self._redis.start()
            self._hold_down(False)

    async def _take_the_platforms_down(self):
        self._set_down(True)
        await self._discord.drop_sockets()
        await asyncio.sleep(self._plan.outage)
        self._set_down(False)

    def _hold_down(self, held):
        for process in self._processes:
            process.held_down = held

    def _set_down(self, down):
        self._discord.gateway_open = not down
        for platform in self._hall.platforms.values():
            platform.network.down = down
