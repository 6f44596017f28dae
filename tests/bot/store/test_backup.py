import asyncio
import io
import json
import random
import time

import pytest

from bot.base.errors import SetupError
from bot.store.archive import Archive, Writer
from bot.store.backup import MARKER, back_up
from bot.store.client import Unavailable, client
from bot.store.records import Kind
from bot.store.restore import restore
from bot.store.store import connect
from tests.fakes.backups import backup_of, contents, restore_to
from tests.fakes.club import ANN, Club, running
from tests.fakes.redis_server import another_redis

PURSE = Kind("purse", int)
PURSES = 300


@pytest.fixture(autouse=True)
def no_wait_for_running_bots(monkeypatch):
    monkeypatch.setattr("bot.store.restore._ANSWERED_WITHIN", 0)


@pytest.fixture
def elsewhere():
    """A new server for each test, as Redis 8 counts earlier scripts' garbage as used memory.

    Collected in the middle of a test, that would make room in a server that is meant to be full.
    """
    with another_redis() as url:
        yield url


@pytest.fixture
async def redis(redis_url):
    async with client(redis_url) as redis:
        yield redis


@pytest.fixture
async def purses(store):
    async def fill(tx):
        for n in range(PURSES):
            keep(tx, str(n), 10)

    await store.transact(fill)


def keep(tx, purse, coins):
    tx.put(PURSE, purse, coins)
    tx.rank("richest", purse, coins)
    tx.schedule(f"count:{purse}")


async def pour(store, chance):
    """One purse is emptied into another and into a new one, and thrown away."""
    first, second = chance.sample(await store.ranked("richest"), 2)
    new = chance.randbytes(4).hex()

    async def decide(tx):
        coins, others = await tx.get(PURSE, first), await tx.get(PURSE, second)
        if coins is not None and others is not None:
            tx.drop(PURSE, first)
            tx.unrank("richest", first)
            keep(tx, second, others + coins // 2)
            keep(tx, new, coins - coins // 2)

    await store.transact(decide)


def faults_in(url):
    held = contents(url)
    coins = {
        key.rpartition(b":")[2]: json.loads(value)["data"]
        for key, (value, _) in held.items()
        if key.startswith(b"nardy:purse:")
    }
    jobs = {job.removeprefix(b"count:") for job, _ in held[b"nardy:due:count"][0]}
    checks = {
        "total": sum(coins.values()) == 10 * PURSES,
        "index": dict(held[b"nardy:index:richest"][0]) == coins,
        "jobs": jobs >= set(coins),
    }
    return {name for name, holds in checks.items() if not holds}


async def backup_among_commits(store, redis, monkeypatch):
    """Commits land after every command of the backup, and jobs are taken and put back."""
    chance, execute, file = random.Random(0), redis.execute_command, io.BytesIO()

    async def interleaved(*words, **options):
        reply = await execute(*words, **options)
        await asyncio.gather(*(pour(store, chance) for _ in range(3)))
        for lease in (await store.jobs.lease({"count": 2}))[0]:
            await store.jobs.release(lease, again_at=time.time())
        return reply

    monkeypatch.setattr(redis, "execute_command", interleaved)
    await back_up(redis, Writer(file, time.time))
    return file.getvalue()


@pytest.mark.parametrize("at_once", [200, 10])
async def test_a_backup_among_commits_shows_one_moment(
    store, redis, purses, elsewhere, monkeypatch, at_once
):
    """Ten notes a step are fewer than the commits make, so that backup has to speed up."""
    scan = redis.scan
    monkeypatch.setattr("bot.store.backup._AT_ONCE", at_once)
    monkeypatch.setattr(redis, "scan", lambda cursor, match, _: scan(cursor, match, 200))
    zscan = redis.zscan
    monkeypatch.setattr(redis, "zscan", lambda key, cursor, count: zscan(key, cursor, count=200))
    await restore_to(elsewhere, await backup_among_commits(store, redis, monkeypatch))
    assert not faults_in(elsewhere)


async def test_a_plain_scan_among_the_same_commits_does_not(
    store, redis, purses, elsewhere, monkeypatch
):
    monkeypatch.setattr("bot.store.backup._Snapshot.catch_up", lambda _: asyncio.sleep(0))
    await restore_to(elsewhere, await backup_among_commits(store, redis, monkeypatch))
    assert "index" in faults_in(elsewhere)


async def test_commits_note_nothing_once_the_backup_is_over(store, redis, redis_url, purses):
    await backup_of(redis_url)
    await pour(store, random.Random(0))
    assert not await redis.keys("nardy:backup:*")


async def test_a_game_goes_on_at_another_server_and_the_wait_is_on_nobodys_clock(
    store, redis_url, elsewhere, clock
):
    async with running(Club(store)) as club:
        board = await club.start("live")
        for _ in range(4):
            await club.tap(board.screen.awaits, board, board.moves[0])
        backup = await backup_of(redis_url)
    clock.skip(3 * 24 * 3600)
    await restore_to(elsewhere, backup)
    async with connect(elsewhere) as club.store, running(club):
        await club.settle()
        before = await club.table(board)
        assert before.is_live
        assert not await club.tap(board.screen.awaits, board, board.moves[0])
        await club.finish(board)
        await club.say(ANN, "/top")
        assert "Ann" in club.last.text


async def test_damaged_data_is_copied_as_it_is_and_what_is_transient_or_foreign_is_not(
    store, redis, redis_url, elsewhere
):
    await redis.hset(b"nardy:table:\xc3", mapping={"doc": b"\xff\x00\r\n" + "Иван\u2028".encode()})
    await redis.set("nardy:aside:string", "", ex=100)
    await redis.rpush("nardy:aside:list", "b", "a")
    await redis.sadd("nardy:aside:set", "a")
    await redis.zadd("nardy:index:odd", {"": float("-inf"), "tiny": 1e-300, "third": 1 / 3})
    expected = contents(redis_url)
    await store.counters.add("presses")
    await redis.set("theirs", "1")
    await restore_to(elsewhere, await backup_of(redis_url))
    assert contents(elsewhere) == expected
    async with client(elsewhere) as other:
        assert await other.dbsize() == len(expected) + 1  # and the format


async def test_a_record_expires_when_it_would_have(redis, redis_url, elsewhere, clock):
    await redis.set("nardy:soon", "1", ex=100)
    await redis.set("nardy:late", "1", ex=10_000)
    clock.skip(5000)
    backup = await backup_of(redis_url, clock)
    clock.skip(1000)
    await restore_to(elsewhere, backup, now=clock)
    async with client(elsewhere) as other:
        assert not await other.exists("nardy:soon")
        assert 8900 < await other.ttl("nardy:late") <= 9000


async def test_a_running_job_comes_due_again(store, redis_url, purses, elsewhere, clock):
    await store.jobs.lease({"count": PURSES})
    await restore_to(elsewhere, await backup_of(redis_url))
    clock.skip(7)
    async with connect(elsewhere, clock) as other:
        assert len((await other.jobs.lease({"count": PURSES}))[0]) == PURSES


async def test_a_full_redis_can_be_backed_up_and_restored_over(redis_url, purses, elsewhere):
    backup = await backup_of(redis_url)
    await restore_to(elsewhere, backup)
    async with client(elsewhere) as other:
        await other.set("nardy:ballast", b"x" * 4_000_000)
        used = (await other.info("memory"))["used_memory"]
        await other.config_set("maxmemory", used - 1_000_000)
        with pytest.raises(Unavailable):
            await other.set("nardy:more", 1)
        assert b"nardy:ballast" in await backup_of(elsewhere)
    await restore_to(elsewhere, backup, force=True)
    assert contents(elsewhere) == contents(redis_url)


async def test_a_second_backup_is_refused_and_leaves_the_first_alone(redis, redis_url, purses):
    await redis.set(MARKER, "first")
    with pytest.raises(SetupError, match="Another backup"):
        await backup_of(redis_url)
    assert await redis.get(MARKER) == b"first"


async def test_a_backup_whose_marker_lapses_fails(redis, purses, monkeypatch):
    scan, file = redis.scan, io.BytesIO()

    async def lapsing(cursor, *options):
        if cursor:
            await redis.delete(MARKER)
        return await scan(cursor, *options)

    monkeypatch.setattr(redis, "scan", lapsing)
    with pytest.raises(SetupError, match="lost touch"):
        await back_up(redis, Writer(file, time.time))
    with pytest.raises(SetupError, match="cut short"):
        Archive(file, "backup")


async def test_data_is_replaced_only_by_force_and_other_keys_never(redis_url, purses, elsewhere):
    backup = await backup_of(redis_url)
    async with client(elsewhere) as other:
        await other.mset({"nardy:table:old": 1, "nardy": 2, "theirs": 3})
    before = contents(elsewhere)
    with pytest.raises(SetupError, match="--force"):
        await restore_to(elsewhere, backup)
    assert contents(elsewhere) == before
    await restore_to(elsewhere, backup, force=True)
    del before[b"nardy:table:old"]
    assert contents(elsewhere) == contents(redis_url) | before


async def test_a_restore_is_refused_beside_a_running_bot(club, redis, redis_url, monkeypatch):
    monkeypatch.setattr("bot.store.restore._ANSWERED_WITHIN", 0.3)
    await club.say(ANN, "/prefs felt")
    backup = await backup_of(redis_url)
    board = await club.start()
    with pytest.raises(SetupError, match="is running"):
        await restore_to(redis_url, backup, force=True)
    assert not await club.tap(board.screen.awaits, board, board.moves[0])


@pytest.mark.parametrize("policy", ["noeviction", "allkeys-lru"])
async def test_nothing_runs_on_a_restore_that_did_not_fit(redis, redis_url, elsewhere, policy):
    await redis.mset({f"nardy:upload:{n}": "x" * 100_000 for n in range(30)})
    backup = await backup_of(redis_url)
    async with client(elsewhere) as other, connect(elsewhere) as early:
        used = (await other.info("memory"))["used_memory"]
        await other.config_set("maxmemory", used + 1_500_000, "maxmemory-policy", policy)
        with pytest.raises(SetupError, match=r"maxmemory.*No bot will start"):
            await restore_to(elsewhere, backup)
        await other.config_set("maxmemory", 0)

        async def write(tx):
            keep(tx, "1", 1)

        with pytest.raises(Unavailable, match="restore"):
            await early.transact(write)
    with pytest.raises(SetupError, match="has not finished"):
        async with connect(elsewhere):
            pass
    with pytest.raises(SetupError, match="has not finished"):
        await backup_of(elsewhere)
    await restore_to(elsewhere, backup)
    assert contents(elsewhere) == contents(redis_url)


async def test_a_bot_that_starts_while_the_old_data_is_kept_loses_nothing(redis, redis_url, purses):
    async def start_and_play():
        await redis.lpop("nardy:jobs:bell")
        await redis.set("nardy:table:new", 1)

    archive = Archive(io.BytesIO(await backup_of(redis_url)), "backup")
    with pytest.raises(SetupError, match="is running"):
        await restore(redis, archive, start_and_play, time.time)
    assert await redis.exists("nardy:table:new")


async def test_a_worker_that_starts_during_a_restore_spoils_it(
    redis_url, purses, elsewhere, monkeypatch
):
    async def take_the_notification(redis):
        await redis.lpop("nardy:jobs:bell")

    monkeypatch.setattr("bot.store.restore._evicted", take_the_notification)
    with pytest.raises(SetupError, match="started during the restore"):
        await restore_to(elsewhere, await backup_of(redis_url))
