import asyncio

import pytest

from bot.screens.screen import Answer
from tests.fakes.discord import hosting


class Handler:
    """Stands where the game would: it notes each intent and gives the answer that it is set to."""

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
    """The adapter alone, with `handler` behind it."""

    async def run(platform):
        try:
            await platform.open()
            await platform.listen(handler)
        finally:
            await platform.close()

    async with hosting(store, run, lambda: asyncio.sleep(0)) as server:
        yield server
