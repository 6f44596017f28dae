import asyncio

import pytest

from bot.adapters.discord import Discord, gateway, shards
from bot.app.features import MENU
from bot.base.settings import Settings
from bot.chat.screen import Answer
from tests.fakes.discord import hosting
from tests.fakes.discord_api import TOKEN, discord_api


class Handler:
    """Replaces the app: it notes each intent, and gives the answer that a test set."""

    def __init__(self):
        self.intents = []
        self.answer = Answer()
        self.takes = 0

    async def __call__(self, intent):
        await asyncio.sleep(self.takes)
        self.intents.append(intent)
        return self.answer


@pytest.fixture
def handler():
    return Handler()


@pytest.fixture
async def server(store, handler):
    """Run the adapter alone, with `handler` behind it."""

    async def run(platform):
        try:
            await platform.open()
            await platform.listen(handler)
        finally:
            await platform.close()

    async with hosting(store, run, lambda: asyncio.sleep(0)) as server:
        yield server


@pytest.fixture
async def api(monkeypatch):
    """Serve Discord on loopback, with its seconds shortened and ours to match."""
    async with discord_api(monkeypatch) as api:
        api.spacing = 0.1
        monkeypatch.setattr(gateway, "SPACING", api.spacing)
        monkeypatch.setattr(shards, "HEARTBEAT", 0.02)
        monkeypatch.setattr(gateway, "FIRST_PAUSE", 0.005)
        yield api


@pytest.fixture
async def process(api, store, handler):
    """Open an adapter as a process would. They have only Redis and `api` in common."""
    platforms, tasks = [], []

    async def start(*, listening=False, token=TOKEN, **settings):
        platforms.append(
            platform := Discord(Settings(discord_bot_token=token, **settings), store, MENU)
        )
        await platform.open()
        if listening:
            platform.listening = asyncio.create_task(platform.listen(handler))
            tasks.append(platform.listening)
        return platform

    yield start
    running = [task for task in tasks if task.cancel()]
    if running:
        await asyncio.wait(running)
    for platform in platforms:
        await platform.close()
    assert all(task.cancelled() for task in running)
    assert api.violations == []
