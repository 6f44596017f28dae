"""The feed tells every process which announced records have changed."""

import asyncio
from contextlib import aclosing

import pytest

from bot.store import feed
from bot.store.records import Kind
from bot.store.store import connect

ANNOUNCED = Kind("table", str, announced=True)
QUIET = Kind("room", str)


async def put(store, kind, *ids):
    async def write(tx):
        for each in ids:
            tx.put(kind, each, "changed")

    await store.transact(write)


@pytest.fixture
async def changes(store, redis_url):
    """This is the feed as another process reads it."""
    async with connect(redis_url) as other, aclosing(other.feed.changes()) as changes:
        yield changes


async def test_each_commit_announces_its_announced_records_once(store, changes):
    await put(store, ANNOUNCED, "a", "b")
    assert await anext(changes) == {"a", "b"}
    waiting = asyncio.ensure_future(anext(changes))
    await put(store, QUIET, "c")
    await put(store, ANNOUNCED, "d")
    assert await waiting == {"d"}


async def test_a_commit_that_loses_its_race_announces_nothing(store, changes):
    async def lose_once(tx):
        if not await tx.get(QUIET, "contested"):
            await put(store, QUIET, "contested")
            tx.put(ANNOUNCED, "lost", "changed")

    await store.transact(lose_once)
    await put(store, ANNOUNCED, "won")
    assert await anext(changes) == {"won"}


async def test_a_reader_that_lost_its_connection_goes_on_where_it_was(store, changes):
    await put(store, ANNOUNCED, "a")
    assert await anext(changes) == {"a"}
    await store._redis.client_kill_filter(_type="normal", skipme=True)
    await put(store, ANNOUNCED, "b")
    assert await anext(changes) == {"b"}


async def test_the_feed_stays_short(store):
    for batch in range(30):
        await put(store, ANNOUNCED, *(f"{batch}.{number}" for number in range(100)))
    assert 1000 <= await store._redis.xlen(feed.KEY) < 1200


async def test_a_feed_that_is_no_stream_stops_neither_commits_nor_readers(
    store, changes, monkeypatch
):
    monkeypatch.setattr(feed, "POLL", 0.01)
    await store._redis.set(feed.KEY, "damaged")
    await store._redis.config_resetstat()
    waiting = asyncio.ensure_future(anext(changes))
    while True:
        if "errorstat_WRONGTYPE" in await store._redis.info("errorstats"):
            break
    await put(store, ANNOUNCED, "a")
    await put(store, ANNOUNCED, "b")
    assert await store.get(ANNOUNCED, "a") == "changed"
    assert "b" in await waiting
