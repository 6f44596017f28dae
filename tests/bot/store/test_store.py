import asyncio
import time

import pytest

from bot.base.errors import SetupError
from bot.store.client import Unavailable
from bot.store.job_queue import LEASE
from bot.store.records import FORMAT, FORMAT_KEY, Kind, NewerData, UnreadableRecord
from bot.store.store import connect
from tests.fakes.telegram.host import running

COUNT = Kind("count", int)


async def schedule(store, job, at=None):
    async def decide(tx):
        tx.schedule(job, at)

    await store.transact(decide)


async def take(store):
    leases, _ = await store.jobs.lease({"job": 10})
    return leases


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
    assert await take(store) == []


async def test_a_record_that_was_dropped_and_made_anew_counts_as_changed(store):
    async def put(tx, number):
        tx.put(COUNT, "a", number)

    async def drop(tx):
        tx.drop(COUNT, "a")

    async def double(tx):
        if (number := await tx.get(COUNT, "a")) == 1:
            await store.transact(drop)
            await store.transact(lambda tx: put(tx, 5))
        tx.put(COUNT, "a", 2 * number)

    await store.transact(lambda tx: put(tx, 1))
    await store.transact(double)
    assert await store.get(COUNT, "a") == 10


async def test_a_full_redis_takes_none_of_a_commit(store):
    async def put(tx):
        tx.put(COUNT, "a", 1)

    async def move(tx):
        tx.drop(COUNT, "a")
        tx.put(COUNT, "b", 1)

    await store.transact(put)
    await store._redis.config_set("maxmemory", 1)
    try:
        with pytest.raises(Unavailable, match="refuses to write"):
            await store.transact(move)
    finally:
        await store._redis.config_set("maxmemory", 0)
    assert [await store.get(COUNT, name) for name in "ab"] == [1, None]


async def test_a_dropped_connection_is_made_again(store):
    await schedule(store, "job")
    await store._redis.client_kill_filter(_type="normal", skipme=False)
    assert len(await take(store)) == 1


@pytest.mark.parametrize("document", [b'{"v":1,"data":"secret"}', b"[", b"7", b""])
def test_a_damaged_record_is_refused_without_quoting_it(document):
    with pytest.raises(UnreadableRecord, match=r"^nardy:count:a is damaged$"):
        COUNT.load("a", document)


async def test_a_key_of_the_wrong_type_cannot_break_a_commit_in_half(store):
    async def decide(tx):
        tx.put(COUNT, "a", 1)
        tx.rank("index", "member", 1)
        tx.put(COUNT, "b", 2)

    await store._redis.set("nardy:index:index", "junk")
    await store._redis.lpush("nardy:count:b", "junk")
    await store.transact(decide)
    assert [await store.get(COUNT, name) for name in "ab"] == [1, 2]
    assert await store.ranked("index") == ["member"]


async def test_a_newer_format_is_refused_at_the_start_and_in_the_middle(store, redis_url):
    await store._redis.set(FORMAT_KEY, FORMAT + 1)
    with pytest.raises(NewerData):
        await schedule(store, "job")
    with pytest.raises(SetupError, match=f"format {FORMAT + 1}, from a newer Nardy"):
        async with connect(redis_url):
            pass
    assert await store._redis.keys() == [FORMAT_KEY.encode()]


async def test_an_outdated_process_leaves_every_job_to_the_newer_ones(store):
    await schedule(store, "job")
    await store._redis.set(FORMAT_KEY, FORMAT + 1)
    with pytest.raises(NewerData):
        await take(store)
    await store._redis.set(FORMAT_KEY, FORMAT)
    [lease] = await take(store)
    assert not lease.lapsed


async def test_a_job_asked_for_while_it_runs_runs_again_but_never_twice_at_once(store):
    await schedule(store, "job")
    [first] = await take(store)
    await schedule(store, "job")
    assert await take(store) == []
    await store.jobs.release(first)
    [second] = await take(store)
    await store.jobs.release(first)
    assert await store.jobs.is_waiting("job")
    await store.jobs.release(second)
    assert await store.jobs.lease({"job": 10}) == ([], float("inf"))


async def test_a_job_is_due_at_the_earliest_time_asked(store):
    soon = time.time() + 100
    for at in (soon + 100, soon, soon + 50):
        await schedule(store, "job", at)
    assert await store.jobs.lease({"job": 10}) == ([], soon)


async def test_a_worker_takes_only_the_kinds_that_it_has_capacity_for(store):
    for job in ("review:1", "review:2", "paint:1", "unknown:1"):
        await schedule(store, job)
    leases, _ = await store.jobs.lease({"paint": 5, "review": 1})
    assert [lease.job for lease in leases] == ["paint:1", "review:1"]
    assert (await store.jobs.backlog("unknown")).overdue == 1


async def test_a_lease_lapses_unless_it_is_renewed(store, clock):
    await schedule(store, "job")
    [first] = await take(store)
    clock.skip(LEASE - 1)
    await store.jobs.renew([first])
    clock.skip(2)
    assert await take(store) == []
    clock.skip(LEASE)
    [second] = await take(store)
    assert (first.lapsed, second.lapsed, second.faults) == (False, True, 1)
    await store.jobs.release(first)
    clock.skip(LEASE + 1)
    assert len(await take(store)) == 1


async def test_new_work_wakes_another_process(store, redis_url):
    async with connect(redis_url) as other, running(other.jobs.listen_for_notifications()):
        await schedule(store, "job")
        await asyncio.wait_for(other.jobs.changed.wait(), 20)
        assert len(await take(other)) == 1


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


async def test_what_followed_last_time_is_read_ahead_and_is_never_stale(store):
    async def add(tx):
        await tx.get(COUNT, "first")
        tx.put(COUNT, "second", (await tx.get(COUNT, "second") or 0) + 1)

    async def reads():
        return (await store._redis.info("commandstats"))["cmdstat_mget"]["calls"]

    for _ in range(3):
        await store.transact(add)
    before, reader = await reads(), store.reader()
    assert [await reader.get(COUNT, name) for name in ("first", "second")] == [None, 3]
    assert await reads() == before + 1
