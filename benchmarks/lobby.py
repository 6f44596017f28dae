"""What one search costs with 10,000 people waiting against 10: `/find`, and then its job.

Each lobby has a Redis of its own, and time stands still. Those who wait are saved as any search
is, with ratings from 1100 to 1900, and are put back when taken. The two lobbies are asked in turn,
each time by a new person. The cost is the CPU time of the bot and its Redis, with no painting.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.report import report
from bot.app.features import HOOKS, JOBS
from bot.app.router import handle
from bot.base.time import MINUTE
from bot.chat.intents import Command, Person
from bot.features.club.ladders import Ladder, Standing
from bot.features.club.members import record
from bot.features.lobby import searches
from bot.features.lobby.searches import LASTS, SEARCH, SEEK, Search, Status, key_of, looking_for
from bot.rooms.rooms import OUTSIDE, room_for
from bot.store.server import private_server
from bot.store.store import Store, connect
from bot.store.transaction import Transaction
from bot.tables.clock import UPTIME, Uptime
from bot.tables.storage import call_off
from bot.tables.table import Placement
from bot.ui.context import JobContext
from core import Seat, Variant
from core.rating import Rating
from tests.fakes.club import Club, private

FEW, MANY = 10, 10_000
MOST_TIMES = 2
RATINGS = (1100, 1900)
CASES = {
    "that is paired at once": (RATINGS, Status.PAIRED),
    "that finds nobody near its rating": ((2400, 2600), Status.LOOKING),
}
_WAITED = 50
"""Seconds. By now their range is 400 points, so that even ten people cover every rating."""
_BATCH = 50


class Lobby:
    def __init__(self, store: Store, size: int) -> None:
        self.store, self.size, self.club = store, size, Club(store)
        self._context = JobContext(store, {self.club.name: self.club}, HOOKS)

    async def fill(self) -> None:
        async def enter(numbers: range, tx: Transaction) -> None:
            tx.put(UPTIME, self.club.name, Uptime(tx.now, 0))
            for number in numbers:
                person = Person(f"club:{number}", f"Player {number}")
                view = Placement((await room_for(tx, private(person), person)).id)
                rating = RATINGS[0] + (RATINGS[1] - RATINGS[0]) * number / (self.size - 1)
                since = tx.now - _WAITED
                searches.save(tx, Search(person, view, Variant.LONG, rating, since, since + LASTS))

        for start in range(0, self.size, _BATCH):
            await self.store.transact(partial(enter, range(self.size)[start : start + _BATCH]))
        await self._put_off_jobs()

    async def search(self, person: Person, rating: float, ends: Status) -> tuple[float, float]:
        """Give the seconds of CPU, and those on the clock."""
        store, ladder = self.store, Ladder(OUTSIDE, 1, Variant.LONG)
        await store.transact(lambda tx: record(tx, ladder, person, Standing(Rating(rating))))
        assert await store.size(looking_for(Variant.LONG)) == self.size

        redis, own, clock = await self._redis_cpu(), time.process_time(), time.perf_counter()
        await handle(store, self.club, Command(person.id, private(person), person, "find", "long"))
        [lease], _ = await store.jobs.lease({SEEK: 2})
        await store.jobs.release(lease, await JOBS[SEEK].work(self._context, lease.subject))
        own, clock = time.process_time() - own, time.perf_counter() - clock
        cpu = own + await self._redis_cpu() - redis

        found = await store.get(SEARCH, key_of(person))
        assert (found.status, found.rating) == (ends, rating)
        await store.transact(partial(self._undo, found))
        await self._put_off_jobs()
        return cpu, clock

    async def _undo(self, search: Search, tx: Transaction) -> None:
        if pairing := await call_off(tx, search.table):
            other = await tx.need(SEARCH, key_of(pairing.table.person(Seat.WHITE)))
            searches.save(tx, replace(other, status=Status.LOOKING, table=""))
        searches.save(tx, replace(search, status=Status.STOPPED, table=""))

    async def _put_off_jobs(self) -> None:
        """Those who wait have had their look, and their messages count as painted."""
        redis, now = self.store._redis, self.store.now()
        await redis.delete("nardy:due:paint")
        if due := await redis.zrangebyscore(queue := f"nardy:due:{SEEK}", 0, now):
            await redis.zadd(queue, dict.fromkeys(due, now + MINUTE))

    async def _redis_cpu(self) -> float:
        used = await self.store._redis.info("cpu")
        return used["used_cpu_sys"] + used["used_cpu_user"]


async def compare(lobbies: list[Lobby], case: str, rounds: int) -> bool:
    (ratings, ends), chance = CASES[case], Random(0)
    costs = {lobby: [] for lobby in lobbies}
    for number in range(rounds):
        person, rating = Person(f"club:{ends}-{number}", "Asker"), chance.uniform(*ratings)
        for lobby, own in costs.items():
            own.append(await lobby.search(person, rating, ends))
    met = True
    for part, title in enumerate(["CPU", "by the clock"]):
        few, many = (1000 * median(each[part] for each in own) for own in costs.values())
        figure = f"A search {case}, {title}: {many / few:.2f} ×, {many:.1f} ms against {few:.1f}"
        met &= report(figure, f"at most {MOST_TIMES} ×", many <= MOST_TIMES * few)
    return met


async def measure(rounds: int, folder: Path) -> bool:
    now, lobbies = time.time(), []
    async with AsyncExitStack() as stack:
        for size in (FEW, MANY):
            url = await stack.enter_async_context(private_server(folder / str(size)))
            lobbies.append(Lobby(await stack.enter_async_context(connect(url, lambda: now)), size))
            await lobbies[-1].fill()
        print(f"{MANY:,} waiting against {FEW}: medians of {rounds} searches")
        return all([await compare(lobbies, case, rounds) for case in CASES])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(parser.parse_args().rounds, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
