"""Runs one bot on both Telegram and Discord."""

from contextlib import asynccontextmanager

from bot.adapters.telegram import Telegram
from bot.app.features import MENU
from bot.app.serve import serve
from tests.fakes.discord import hosting
from tests.fakes.idle import idle
from tests.fakes.telegram import Venue
from tests.fakes.telegram.host import settings
from tests.fakes.telegram.server import bot_api


@asynccontextmanager
async def venues(store):
    """Yield the Telegram venue and the Discord one."""
    async with bot_api() as api:
        telegram = Telegram(settings(api), store, MENU)

        def run(discord):
            return serve(store, [telegram, discord])

        async with hosting(store, run, lambda: idle(store)) as server:
            await api.until(lambda: "getUpdates" in api.calls)
            yield Venue(api, store, telegram), server
