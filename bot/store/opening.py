"""Finding the Redis that the settings mean."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.base.settings import Settings
from bot.store.server import private_server


@asynccontextmanager
async def redis_address(settings: Settings, *, guest: bool = False) -> AsyncIterator[str]:
    """A `guest` uses the private server of a bot that is running, and else starts it itself."""
    if settings.redis_url:
        yield settings.redis_url.get_secret_value()
    else:
        async with private_server(settings.nardy_data_dir, guest=guest) as url:
            yield url
