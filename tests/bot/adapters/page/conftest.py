import asyncio
from contextlib import suppress

import pytest

from bot.adapters.page import Page
from bot.app.features import MENU, TABLE_VIEWS
from bot.base.settings import Settings
from bot.chat.screen import Answer


class Script:
    """Replaces the app: it notes each intent, and gives the answers that a test lined up."""

    def __init__(self):
        self.heard = asyncio.Queue()
        self.answers = []

    async def __call__(self, intent):
        self.heard.put_nowait(intent)
        return self.answers.pop(0) if self.answers else Answer()


@pytest.fixture
def script():
    return Script()


@pytest.fixture
async def page(store, script):
    page = Page(Settings(nardy_port=0), store, MENU, TABLE_VIEWS)
    await page.open()
    listening = asyncio.create_task(page.listen(script))
    yield page
    listening.cancel()
    with suppress(asyncio.CancelledError):
        await listening
    await page.close()
