"""Runs the touch board beside the Telegram double, and talks to its socket as its page does."""

import socket
from contextlib import asynccontextmanager

from bot.app.touch import serving_touch
from tests.fakes import telegram
from tests.fakes.telegram.host import settings


def free_port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


@asynccontextmanager
async def venue(store, **changes):
    """Give a Telegram group whose bot has a touch board at `venue.url`."""
    port = free_port()
    changes = {
        "nardy_public_url": f"http://127.0.0.1:{port}",
        "nardy_touch_listen": str(port),
        **changes,
    }
    async with telegram.venue(store, **changes) as group:
        group.settings = settings(group.api, **changes)
        async with serving_touch(group.settings, store, [group._telegram]):
            group.url = changes["nardy_public_url"]
            yield group
