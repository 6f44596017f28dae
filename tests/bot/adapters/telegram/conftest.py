import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.adapters.telegram import Telegram
from bot.app.features import MENU
from bot.chat.intents import Chat
from bot.chat.screen import Answer
from tests.fakes.telegram.host import running, settings
from tests.fakes.telegram.server import bot_api
from tests.fakes.telegram.users import User


class Handler:
    """Replaces the app: it notes each intent, and gives the answer that a test set."""

    def __init__(self):
        self.answer = Answer()
        self.intents = asyncio.Queue()

    async def __call__(self, intent):
        self.intents.put_nowait(intent)
        return self.answer

    async def next(self):
        return await asyncio.wait_for(self.intents.get(), 20)


@pytest.fixture
async def api():
    async with bot_api() as api:
        yield api


@pytest.fixture
async def connected(api, store):
    """Open adapters with the settings given, and close them after the test."""
    async with AsyncExitStack() as stack:

        async def connect(**changes):
            telegram = Telegram(settings(api, **changes), store, MENU)
            stack.push_async_callback(telegram.close)
            await telegram.open()
            return telegram

        yield connect


@pytest.fixture
async def telegram(connected):
    return await connected()


@pytest.fixture
async def handler(telegram):
    handler = Handler()
    async with running(telegram.listen(handler)):
        yield handler


@pytest.fixture
def group(api):
    return api.group()


@pytest.fixture
def chat(group):
    return Chat("telegram", str(group.id))


@pytest.fixture
def ann(api, group):
    return User(api, "Ann", group, "ann")


@pytest.fixture
def bob(api, group):
    return User(api, "Bob", group, "bob")
