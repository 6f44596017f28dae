import asyncio
import socket
from contextlib import asynccontextmanager

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.app.cli import main
from bot.app.monitor import Monitor
from bot.app.serve import serve
from bot.base.errors import SetupError
from bot.base.settings import Address, Settings
from bot.chat.intents import Command
from bot.store.records import FORMAT, FORMAT_KEY
from bot.store.server import private_server
from bot.store.store import connect
from tests.fakes import club as clubs
from tests.fakes.club import ANN, GROUP, Club
from tests.fakes.telegram.host import running

ANY_PORT = Settings(nardy_monitor="0")


@asynccontextmanager
async def watched(club, listening=True):
    monitor, turned = Monitor(club.store, [club], listening=listening), asyncio.Event()

    def on_turn():
        monitor.note_turn()
        turned.set()

    app = serve(club.store, [club], listening=listening, on_turn=on_turn, states=monitor.states)
    async with monitor.serving(ANY_PORT) as url, running(app):
        await turned.wait()
        yield url


async def ask(url):
    async with aiohttp.request("GET", url) as response:
        return response.status, await response.json()


async def scrape(url):
    async with aiohttp.request("GET", f"{url}/metrics", raise_for_status=True) as response:
        families = text_string_to_metric_families(await response.text())
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


@pytest.mark.parametrize(
    ("listening", "online", "state"),
    [(True, True, "online"), (True, False, "offline"), (False, False, "sending only")],
)
async def test_a_process_is_healthy_whatever_its_platforms_do(store, listening, online, state):
    club = Club(store)
    club.online = online
    async with watched(club, listening) as url:
        assert url.startswith("http://127.0.0.1:")
        report = {"status": "ok", "redis": "ok", "worker": "running", "platforms": {"club": state}}
        assert await ask(f"{url}/health") == (200, report)
        gauge = (await scrape(url)).get(("nardy_platform_online", "club"))
        assert gauge == (online if listening else None)


async def test_only_a_stuck_worker_asks_for_a_restart(store, tmp_path, monkeypatch):
    monitor = Monitor(store, [], listening=True)
    monkeypatch.chdir(tmp_path)

    async def verdicts():
        status, report = await ask(f"{url}/health")
        return report["worker"], status, await asyncio.to_thread(main, ["health"])

    async with monitor.serving(ANY_PORT) as url:
        monkeypatch.setenv("NARDY_MONITOR", url)
        assert await verdicts() == ("starting", 503, 0)
        monitor.note_turn()
        assert await verdicts() == ("running", 200, 0)
        monkeypatch.setattr("bot.app.monitor.STUCK_AFTER", 0)
        assert await verdicts() == ("stuck", 503, 1)


def test_the_health_command_fails_when_nothing_listens(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NARDY_MONITOR", str(reserved.getsockname()[1]))
        assert main(["health"]) == 1
    assert "Nothing answers" in capsys.readouterr().err
    monkeypatch.setenv("NARDY_MONITOR", "off")
    assert main(["health"]) == 0


async def test_the_backlog_is_read_at_each_scrape(store):
    async with clubs.running(Club(store)) as club:
        pass
    async with Monitor(store, [club], listening=True).serving(ANY_PORT) as url:
        assert (await scrape(url))["nardy_backlog_overdue", "paint"] == 0
        await club.handle(Command("1", GROUP, ANN, "play"))
        await store.quarantine.job("film:1", "film:1 has failed")
        figures = await scrape(url)
    assert figures["nardy_backlog_overdue", "paint"] == figures["nardy_set_aside",] == 1
    assert figures["nardy_backlog_wait_seconds", "paint"] > 0
    assert figures["nardy_intents_total", "command", "done", "club"] >= 1


async def test_with_redis_away_it_answers_and_asks_for_no_restart(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.app.monitor.REDIS_TIMEOUT", 0.05)
    server = private_server(tmp_path)
    async with connect(await server.__aenter__()) as store:
        await server.__aexit__(None, None, None)
        monitor = Monitor(store, [], listening=True)
        monitor.note_turn()
        async with monitor.serving(ANY_PORT) as url:
            status, report = await ask(f"{url}/health")
            assert (status, report["redis"]) == (503, "away")
            assert (await ask(f"{url}/health/live"))[0] == 200
            figures = await scrape(url)
    assert (figures["nardy_redis_up",], figures["nardy_worker_up",]) == (0, 1)
    assert ("nardy_backlog_jobs", "paint") not in figures


async def test_a_process_that_is_older_than_the_data_fails_and_says_why(store):
    async with watched(Club(store)) as url:
        await store._redis.set(FORMAT_KEY, FORMAT + 1)
        status, report = await ask(f"{url}/health")
        assert (status, report["status"], report["redis"]) == (503, "failing", "newer format")
        assert "upgrade this one" in report["cause"]
        assert (await ask(f"{url}/health/live"))[0] == 200  # A restart would not cure it.
        assert (await scrape(url))["nardy_redis_up",] == 1


async def test_a_taken_port_stops_only_a_host_who_chose_it(store, caplog):
    monitor = Monitor(store, [], listening=True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = Address(*taken.getsockname())
        by_default = Settings.model_construct(_fields_set=set(), nardy_monitor=address)
        async with monitor.serving(by_default) as url:
            assert not url
        [line] = caplog.messages
        assert f"Port {address.port} is taken" in line
        with pytest.raises(SetupError, match=r"taken.*NARDY_MONITOR"):
            async with monitor.serving(Settings(nardy_monitor=address)):
                pass
