"""The bot's side of the double: its settings, and ways to run it."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.config import Settings
from tests.fakes.telegram.server import TOKEN

LIFTED = {f"telegram_{scope}_limit": 10**9 for scope in ("group", "chat", "total")}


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


@asynccontextmanager
async def process(api, folder, *arguments, **variables):
    """`python -m ARGUMENTS`, in a folder with no `.env`, pointed at the double and nothing else."""
    environment = {
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(Path(__file__).parents[3]),
        "TELEGRAM_BOT_TOKEN": TOKEN,
        "TELEGRAM_API_URL": api.url,
        "NARDY_MONITOR": "off",
        **{name.upper(): str(limit) for name, limit in LIFTED.items()},
        **variables,
    }
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", *arguments, cwd=folder, env=environment
    )
    try:
        yield child
    finally:
        if child.returncode is None:
            child.terminate()
        await child.wait()
