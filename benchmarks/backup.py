"""A backup of many open games while commits go on, and its restore: time, memory and stalls."""

import asyncio
import os
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import quantiles

from benchmarks.proc import peak_megabytes
from benchmarks.report import report
from bot.delivery.posted import POSTED, PostedMessage
from bot.store.archive import Archive
from bot.store.store import Store, connect
from bot.store.transaction import Transaction
from bot.tables.clock import CLOCK, TIMER, Timer
from bot.tables.table import TABLE, Table
from tests.fakes.redis_server import another_redis
from tests.stored.meaning import Fixture

GAMES = int(sys.argv[1]) if sys.argv[1:] else 100_000
_AT_ONCE = 200


def _a_table() -> Table:
    with Fixture.of(1).backup.open("rb") as file:
        entries = [each for each in Archive(file, "") if each.key.startswith(TABLE.key(""))]
    documents = [entry.string.encode() for entry in entries]
    return TABLE.load("", max(documents, key=len))


async def _write(table: Table, numbers: range, tx: Transaction) -> None:
    for table_id in map("{:012x}".format, numbers):
        tx.put(TABLE, table_id, table)
        tx.put(POSTED, table_id, PostedMessage("chat", table_id))
        tx.put(TIMER, table_id, Timer((1,), (1, 0), tx.now, seen=True))
        tx.rank(f"live:{table_id[:-1]}", table_id, tx.now)
        tx.schedule(CLOCK.of(table_id), tx.now + 3600)


async def _nardy(url: str, *words: str) -> str:
    began = time.monotonic()
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", *words, env=os.environ | {"REDIS_URL": url}
    )
    peak = 0.0
    while process.returncode is None:
        with suppress(OSError, ValueError):  # it has just ended
            peak = peak_megabytes(process.pid)
        await asyncio.sleep(0.1)
    assert process.returncode == 0
    return f"{words[0]}: {time.monotonic() - began:.0f} s, at most {peak:.0f} MB"


async def _commits(store: Store, table: Table, beside: asyncio.Task[str]) -> list[float]:
    waits: list[float] = []
    while not beside.done():
        began, number = time.perf_counter(), len(waits) * 7919 % GAMES
        await store.transact(partial(_write, table, range(number, number + 1)))
        waits.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(0.002)
    return waits


async def _measure(url: str, elsewhere: str, file: Path) -> bool:
    table = _a_table()
    async with connect(url) as store:
        for start in range(0, GAMES, _AT_ONCE):
            await store.transact(partial(_write, table, range(start, start + _AT_ONCE)))
        backup = asyncio.create_task(_nardy(url, "backup", str(file)))
        waits = await _commits(store, table, backup)
    print(f"{GAMES:,} open games, {backup.result()}")
    print(await _nardy(elsewhere, "restore", str(file)))
    most = quantiles(waits, n=100)[-1]
    figure = f"{len(waits):,} commits meanwhile: 99% in {most:.0f} ms, all in {max(waits):.0f} ms"
    return report(figure, "99% within 100 ms", most <= 100)


if __name__ == "__main__":
    with (
        another_redis() as first,
        another_redis() as second,
        tempfile.TemporaryDirectory() as folder,
    ):
        sys.exit(not asyncio.run(_measure(first, second, Path(folder, "backup.gz"))))
