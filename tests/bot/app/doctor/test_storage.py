import shutil
import socket
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from redis import Redis

from bot.app.doctor.storage import checkup
from bot.base.settings import Settings
from bot.store.checkup import risks
from bot.store.server import private_server
from tests.fakes.redis_server import another_redis

SAFE = ("--appendonly", "yes", "--appendfsync", "always", "--bind", "127.0.0.1")


@pytest.fixture
def server():
    """Start a Redis that is safe but for the options given."""
    with ExitStack() as stack:
        yield lambda *options: stack.enter_context(another_redis(*SAFE, *options))


def ask(url, *command):
    with Redis.from_url(url, decode_responses=True) as client:
        return client.execute_command(*command)


async def troubles(url=None, now=time.time, **settings):
    findings = await checkup(Settings(redis_url=url, **settings), now)
    found = [finding for finding in findings if finding.level != "ok"]
    assert all(finding.cure for finding in found)
    return [f"{finding.level} {finding.subject}: {finding.text}" for finding in found]


def forbidding(*commands):
    return ["--user", "default", "on", "nopass", "~*", "+@all", *(f"-{c}" for c in commands)]


@pytest.mark.parametrize(
    ("options", "trouble", "is_a_risk"),
    [
        (["--appendonly", "no"], "failure Redis persistence: It keeps nothing", True),
        (["--appendonly", "no", "--save", "60", "1"], "warning Redis persistence: It keeps", True),
        (["--appendfsync", "everysec"], "warning Redis persistence: With `appendfsync", True),
        (["--maxmemory-policy", "allkeys-lru"], "warning Redis eviction", True),
        (["--maxmemory-policy", "volatile-lru", "--maxmemory", "1g"], "failure Redis evic", True),
        (["--maxmemory", "1"], "failure Redis memory", False),
        (forbidding("config"), "warning Redis persistence: It logs writes, but forbids", True),
        (forbidding("config", "info"), "warning Redis persistence: It will not say", True),
        (forbidding("@scripting"), "failure Redis: It will not run our scripts", False),
    ],
)
async def test_each_fault_of_a_server_is_found_alone(server, options, trouble, is_a_risk):
    url = server(*options)
    [found] = await troubles(url)
    assert found.startswith(trouble)
    assert len(await risks(url)) == is_a_risk


async def test_a_replica_is_a_failure(server):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        [found] = await troubles(server("--replicaof", *map(str, reserved.getsockname())))
    assert found.startswith("failure Redis:")
    assert "replica" in found


async def test_a_cluster_is_a_failure(server):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    [found] = await troubles(server("--cluster-enabled", "yes", "--cluster-port", port))
    assert found.startswith("failure Redis: It runs in cluster mode")


@pytest.mark.parametrize("stops", ["yes", "no"])
async def test_a_server_that_cannot_write_is_a_failure(server, stops):
    url = server("--save", "3600", "1", "--stop-writes-on-bgsave-error", stops, "--hz", "100")
    Path(url.removeprefix("unix://")).with_name("dump.rdb").mkdir()
    ask(url, "BGSAVE")
    while ask(url, "INFO")["rdb_last_bgsave_status"] == "ok":
        pass
    [found] = await troubles(url)
    assert found.startswith("failure Redis")
    assert "write" in found


async def test_an_old_server_a_wrong_clock_and_little_memory_are_found(server, clock, monkeypatch):
    url = server()
    assert await troubles(url) == []
    ask(url, "SETRANGE", "filler", 9_000_000, "x")
    ask(url, "CONFIG SET", "maxmemory", int(ask(url, "INFO")["used_memory"] * 1.15))
    clock.skip(-90)
    memory, skew = await troubles(url, clock)
    assert memory.startswith("warning Redis memory")
    assert skew.endswith(" s behind Redis.")
    monkeypatch.setattr("bot.store.checkup.OLDEST", (99, 0))
    assert "lacks commands" in (await troubles(url))[0]


async def test_what_waits_in_the_store_is_reported_and_left_as_it_is(server):
    url = server()
    ask(url, "HSET", "nardy:aside", "film:1", "film:1 has failed", "nardy:table:old", "is over")
    ask(url, "ZADD", "nardy:due:paint", time.time() - 600, "paint:1")
    changes = ask(url, "INFO")["rdb_changes_since_last_save"]
    assert await troubles(url) == [
        "warning Set aside: film:1 has failed.",
        "warning Deferred work: Jobs are overdue by up to 10 min: 1 paint.",
    ]
    assert ask(url, "INFO")["rdb_changes_since_last_save"] == changes
    ask(url, "SET", "nardy:format", 999)
    [found] = await troubles(url)
    assert "from a newer Nardy" in found


async def test_a_broken_library_of_the_features_hides_no_fault_of_the_server(server, monkeypatch):
    monkeypatch.setitem(sys.modules, "bot.app.features", None)
    eviction, jobs = await troubles(server("--maxmemory-policy", "allkeys-lru"))
    assert eviction.startswith("warning Redis eviction")
    assert jobs == "warning Deferred work: Not checked."


async def test_the_private_server_is_checked_before_beside_and_after_a_bot(tmp_path):
    data = tmp_path / "data"
    assert await troubles(nardy_data_dir=data) == []
    assert not data.exists()
    async with private_server(data) as url:
        ask(url, "HSET", "nardy:aside", "film:1", "film:1 has failed")
        beside = await troubles(nardy_data_dir=data)
        assert ask(url, "PING")
    assert (
        beside == await troubles(nardy_data_dir=data) == ["warning Set aside: film:1 has failed."]
    )
    assert not (data / "redis/redis.pid").exists()


async def test_a_folder_with_no_room_is_a_failure(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    [found] = await troubles(nardy_data_dir=tmp_path / "file/data")
    assert found.startswith("failure Data folder: Cannot write")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    [found] = await troubles(nardy_data_dir=tmp_path)
    assert found.startswith("failure Data folder")
    assert "3 MB free" in found
