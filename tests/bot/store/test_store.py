import asyncio
import time

import pytest

from bot.store.due import LEASE
from bot.store.records import Kind, UnreadableRecord
from bot.store.store import connect

COUNT = Kind("count", int, version=1)


async def schedule(store, job, at=None):
    async def decide(tx):
        tx.schedule(job, at)

    await store.transact(decide)


async def test_racing_decisions_all_count(store):
    async def add(tx):
        for name in "ab":
            tx.put(COUNT, name, (await tx.get(COUNT, name) or 0) + 1)

    await asyncio.gather(*(store.transact(add) for _ in range(30)))
    assert [await store.get(COUNT, name) for name in "ab"] == [30, 30]


async def test_a_decision_that_loses_a_race_writes_nothing(store):
    async def put(tx):
        tx.put(COUNT, "read", 1)

    async def decide(tx):
        if await tx.get(COUNT, "read") is None:
            await store.transact(put)
            tx.put(COUNT, "written", 1)
            tx.rank("index", "member", 1)
            tx.schedule("job")

    await store.transact(decide)
    assert await store.get(COUNT, "written") is None
    assert await store.ranked("index") == []
    assert (await store.due.lease(10))[0] == []


@pytest.mark.parametrize("document", [b'{"v":2,"data":1}', b'{"v":1,"data":"secret"}', b"[", b"7"])
def test_a_damaged_or_newer_record_is_refused_without_quoting_it(document):
    with pytest.raises(UnreadableRecord, match=r"^nardy:count:a is damaged or comes from a newer"):
        COUNT.load("a", document)


async def test_a_job_asked_for_while_in_hand_runs_again_but_never_twice_at_once(store):
    await schedule(store, "job")
    assert (await store.due.lease(10))[0] == ["job"]
    await schedule(store, "job")
    assert (await store.due.lease(10))[0] == []
    await store.due.release("job")
    assert (await store.due.lease(10))[0] == ["job"]
    await store.due.release("job")
    assert await store.due.lease(10) == ([], float("inf"))


async def test_a_job_is_due_at_the_earliest_time_asked(store):
    soon = time.time() + 100
    for at in (soon + 100, soon, soon + 50):
        await schedule(store, "job", at)
    assert await store.due.lease(10) == ([], soon)


async def test_a_lease_lapses_unless_it_is_renewed(store, redis_url, clock):
    await schedule(store, "job")
    await store.due.lease(10)
    async with connect(redis_url) as other:
        clock.skip(LEASE - 1)
        await store.due.renew(["job"])
        clock.skip(2)
        assert (await other.due.lease(10))[0] == []
        clock.skip(LEASE)
        assert (await other.due.lease(10))[0] == ["job"]
        await store.due.release("job")
        clock.skip(LEASE + 1)
        assert (await other.due.lease(10))[0] == ["job"]


async def test_a_task_that_is_cancelled_in_the_middle_of_a_command_stops(store):
    async def keep_reading():
        while True:
            await store.get(COUNT, "a")

    for ticks in range(1, 60):
        task = asyncio.create_task(keep_reading())
        for _ in range(ticks):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task], timeout=5)
        assert task.cancelled()
