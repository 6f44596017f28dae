"""What befalls the processes, Redis and the chats while the games go on."""

import asyncio
import random

from tests.fakes.telegram.server import BOT
from tests.faults.hall import SHORT
from tests.faults.telegram import deck

_OF_MACHINES = ("process killed", "Redis killed", "process killed", "Redis full")
_OF_CHATS = ("board deleted", "bot kicked", "board deleted")
MISCHIEF = (*_OF_MACHINES, *_OF_CHATS)
OUTAGES = ("total outage", "Telegram outage")


class Mischief:
    def __init__(self, hall, api, redis, processes):
        self._hall, self._api, self._redis, self._processes = hall, api, redis, processes
        self._plan = hall.plan
        self._chance = random.Random(f"mischief {self._plan.seed}")
        self._at_redis = asyncio.Lock()
        self._acts = {
            "process killed": self._kill_a_process,
            "Redis killed": self._kill_redis,
            "Redis full": self._fill_redis,
            "board deleted": self._delete_a_board,
            "bot kicked": self._kick_the_bot,
            "total outage": self._kill_everything,
            "Telegram outage": self._take_telegram_down,
        }

    async def during(self, playing):
        """Returns when the games are over, and all that was broken is mended."""
        hall, plan = self._hall, self._plan
        cards, outages = deck(MISCHIEF, self._chance), list(OUTAGES) if plan.outage else []
        playing.add_done_callback(lambda _: hall.pressed.set())
        due = plan.mischief_every
        async with asyncio.TaskGroup() as tasks:
            while not playing.done():
                await hall.pressed.wait()
                hall.pressed.clear()
                if len(hall.presses) < due or playing.done():
                    continue
                due = len(hall.presses) + plan.mischief_every
                over = len(hall.games) - len(hall.playing)
                if outages and over > plan.games / (4 * len(outages)) and self._ticking:
                    await self._do(outages.pop(0))
                else:
                    tasks.create_task(self._do(next(cards)))

    @property
    def _ticking(self):
        """An outage proves something only if it outlasts a clock that could forfeit."""
        return any(SHORT in game.words and game.turn > 8 for game in self._hall.playing)

    async def _do(self, name):
        if await self._acts[name]() is not False:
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

    async def _delete_a_board(self):
        if not (games := [game for game in self._hall.playing if game.turn and game.boards]):
            return False
        game = self._chance.choice(games)
        board = game.boards[-1]
        if game.over:
            return False
        del board.chat.messages[board.id]
        await self._a_while()
        # The bot is not told, and finds out only if it has something to draw.
        return None if game.over else await game.ask_for_the_board()

    async def _kick_the_bot(self):
        admin = self._chance.choice(self._hall.groups)[0]
        if admin.chat.forbidden:
            return False
        admin.chat.forbidden = "bot was kicked from the supergroup chat"
        admin.change_status(BOT, "member", "kicked")
        await self._a_while()
        admin.chat.forbidden = ""
        return admin.add_bot()

    async def _kill_everything(self):
        async with self._at_redis:
            for process in self._processes:
                process.held_down = True
                process.kill()
            await self._redis.kill()
            await asyncio.sleep(self._plan.outage)
            await self._redis.start()
            for process in self._processes:
                process.held_down = False

    async def _take_telegram_down(self):
        self._api.down = True
        await asyncio.sleep(self._plan.outage)
        self._api.down = False
