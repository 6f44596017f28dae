"""Sets up and runs the bot against the double."""

import asyncio
import os
import socket
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.base.settings import Settings
from tests.fakes.telegram.server import TOKEN

LIFTED = {f"telegram_{scope}_limit": 10**9 for scope in ("group", "chat", "total")}


WEBHOOK = {
    "telegram_webhook_url": "https://nardy.invalid/telegram",
    "telegram_webhook_secret": "a-webhook-Secret_for-tests",
}


def behind_webhook(api):
    """Give the settings of one more process behind the double's load balancer."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    api.targets.append(f"http://127.0.0.1:{port}/telegram")
    return WEBHOOK | {"telegram_webhook_listen": str(port)}


def settings(api, **changes):
    ours = {"telegram_bot_token": TOKEN, "telegram_api_url": api.url, **LIFTED}
    return Settings(**ours | changes)


@asynccontextmanager
async def running(work):
    """Run a coroutine for the length of the block. A fault of its own is raised at the end."""
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


def environment(api):
    """Give the variables that point a process at the double and nothing else."""
    return {
        "TELEGRAM_BOT_TOKEN": TOKEN,
        "TELEGRAM_API_URL": api.url,
        "NARDY_MONITOR": "off",
        **{name.upper(): str(limit) for name, limit in LIFTED.items()},
    }


@asynccontextmanager
async def process(api, folder, *arguments, **variables):
    """Run `python -m ARGUMENTS` in a folder with no `.env`."""
    paths = {"PATH": os.environ["PATH"], "PYTHONPATH": str(Path(__file__).parents[3])}
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", *arguments, cwd=folder, env=paths | environment(api) | variables
    )
    try:
        yield child
    finally:
        if child.returncode is None:
            child.terminate()
        await child.wait()
