"""Sockets outlast a Redis that goes away and comes back."""

import pytest

from bot.store.store import connect
from tests.fakes import touch
from tests.fakes.relay import relay
from tests.fakes.touch_socket import play_turn, sockets_to


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("bot.store.feed.POLL", 0.01)
    monkeypatch.setattr("bot.adapters.touch.watching.POLL", 0.01)


async def test_open_boards_go_on_once_redis_is_back(redis_url, clock, monkeypatch):
    async with (
        relay(redis_url.removeprefix("unix://")) as line,
        connect(f"redis://127.0.0.1:{line.port}", clock) as relayed,
        touch.venue(relayed) as group,
        sockets_to(group) as sockets,
    ):
        table_id = await touch.begin(group, "short")
        mover, waiter = await sockets.players(table_id)
        play = mover.any_play()
        with monkeypatch.context() as outage:
            outage.setattr("bot.store.client.COMMAND_TIMEOUT", 0.05)
            line.cut()
            await waiter.send("ping")
            assert "again" in (await mover.ask("play", **play))["toast"]
            # Whoever cannot be admitted is cut off with no refusal, so that their page tries again.
            newcomer = await sockets.hello(**{"pass": waiter.welcome["pass"]})
            assert await newcomer.refusal() is None
            assert newcomer.texts == []
        line.mend()
        assert mover.any_play() == play
        for _ in range(2):
            await play_turn(group, [mover, waiter])
