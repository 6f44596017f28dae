"""What a game takes in Redis, and what a turn costs among 100,000 open games against 1,000.

The open games are copies of one game of long nardy before its last move, with all their records
and indexes. A size is the growth of Redis's `used_memory`. Two bots then take turns at whole
games, and a press costs the CPU time of its bot and its Redis.
"""

import asyncio
import random
import secrets
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.press import play
from benchmarks.proc import cpu_seconds
from benchmarks.report import report
from bot.app.features import HOOKS
from bot.base.time import DAY
from bot.chat.intents import Person
from bot.delivery.posted import POSTED, PostedMessage
from bot.rooms.terms import Terms
from bot.store.server import private_server
from bot.store.store import Store, connect
from bot.store.transaction import Transaction
from bot.tables import clock, dealer
from bot.tables.clock import CLOCK
from bot.tables.storage import TABLE_ID, save
from bot.tables.table import Placement, Player, Table
from core.actions import Move
from tests.fakes.telegram.host import process
from tests.fakes.telegram.server import bot_api

FEW, MANY, FINISHED = 1_000, 100_000, 2_000
GAMES = 6
_AT_ONCE = 200


def last_two_states() -> tuple[Table, Table]:
    chance, nobody = random.Random(1), Player(Person("x", "x"), has_moved=True)
    table = dealer.begin(Table.new("", Terms(), [nobody] * 2, time.time()), "4382957104629384756")
    while table.is_live:
        before = table
        table = dealer.play(table, Move.of(chance.choice(dealer.turn_of(table.game).plays)))
    return before, table


async def enter(tx: Transaction, model: Table, numbers: range, people: int) -> None:
    """Ten people to a group."""
    for number in numbers:
        first = 2 * number % people
        room, table = f"{first // 10:012x}", model
        for seat in (0, 1):
            person = Person(
                f"telegram:{10**9 + first + seat}", "Александр Петров", "a_petrov", language="ru"
            )
            table = table.with_player(seat, person=person, acted=tx.now, last_press="x" * 32)
        table = replace(table, id=secrets.token_hex(6), room=room, shared=Placement(room))
        await save(tx, table, HOOKS)
        tx.put(POSTED, table.id, PostedMessage("-1001234567890", str(number), "0" * 12), 90 * DAY)
        tx.put(TABLE_ID, f"{room}:-1001234567890:{number}", table.id, 90 * DAY)
        if table.is_live:
            tx.put(clock.TIMER, table.id, clock.painted(None, table, 0, since=0, seen=True))
            tx.schedule(CLOCK.of(table.id), tx.now + DAY)


async def fill(store: Store, model: Table, count: int, people: int) -> float:
    """Gives the kilobytes for each."""

    async def used() -> int:
        await store._redis.delete("nardy:due:paint")  # the boards count as painted
        await store._redis.zremrangebyscore("nardy:due:clock", 0, time.time())
        await store._redis.script_flush("SYNC")  # or Lua's garbage would count, as of Redis 8
        return (await store._redis.info("memory"))["used_memory"]

    before = await used()
    for start in range(0, count, _AT_ONCE):
        numbers = range(start, start + _AT_ONCE)
        await store.transact(partial(enter, model=model, numbers=numbers, people=people))
    return (await used() - before) / count / 1000


async def measure(folder: Path) -> bool:
    live, finished = last_two_states()
    async with AsyncExitStack() as stack:
        bots = {}
        for count in (FEW, MANY):
            url = await stack.enter_async_context(private_server(folder / str(count)))
            async with connect(url) as store:
                finished_size = await fill(store, finished, FINISHED, people=100)
                live_size = await fill(store, live, count, people=2 * count)
                server = await store._redis.info("server")
            api = await stack.enter_async_context(bot_api())
            bot = await stack.enter_async_context(process(api, folder, "bot", "run", REDIS_URL=url))
            await api.until(lambda api=api: "getUpdates" in api.calls, 60)
            await play(api, random.Random(0))
            bots[count] = api, (bot.pid, server["process_id"])
        seconds, presses = dict.fromkeys(bots, 0.0), dict.fromkeys(bots, 0)
        for game in range(GAMES):
            for count, (api, pids) in bots.items():
                seconds[count] -= sum(map(cpu_seconds, pids))
                presses[count] += len(await play(api, random.Random(game)))
                seconds[count] += sum(map(cpu_seconds, pids))

    few, many = (1000 * seconds[count] / presses[count] for count in bots)
    cost = f"A press among {MANY:,} games: {many / few:.2f} ×, {many:.1f} ms against {few:.1f}"
    return all(
        [
            report(f"A live game: {live_size:.2f} kB", "under 10", live_size < 10),
            report(f"A finished game: {finished_size:.2f} kB", "under 4", finished_size < 4),
            report(cost, "at most 1.2", many <= 1.2 * few),
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="nardy-") as scratch:
        sys.exit(0 if asyncio.run(measure(Path(scratch))) else 1)
