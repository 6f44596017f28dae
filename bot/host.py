"""The life of the process: settings, Redis, the platforms, and a clean stop on a signal."""

import asyncio
import gc
import logging
import signal
from collections.abc import Coroutine
from contextlib import AsyncExitStack

from bot.adapters.platform import Platform
from bot.config import Settings, load_settings
from bot.errors import SetupError
from bot.logs import MaskingFormatter, start_logging
from bot.store.server import private_server
from bot.store.store import Store, connect

log = logging.getLogger(__name__)

_ECHO = 1.0
"""Seconds within which a repeated signal is the first one, passed on by `make` or the like."""
_PAGE = """\
Nardy is running. Play at {url}

To play in a chat, put a token in .env and start again:
  Telegram  send /newbot to @BotFather, then set TELEGRAM_BOT_TOKEN
  Discord   make an application at discord.com/developers, then set DISCORD_BOT_TOKEN
"""


def host() -> int:
    """Run until a signal says to stop, and return the exit status."""
    settings = load_settings()
    formatter = MaskingFormatter(settings)
    start_logging(formatter)
    try:
        asyncio.run(_until_signal(_run(settings)))
    except SetupError as error:
        raise SetupError(formatter.mask(str(error))) from None
    except Exception:
        # Python's own report of it would not be masked.
        log.exception("Nardy has stopped on an unexpected fault")
        return 1
    return 0


async def _run(settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        if settings.redis_url:
            url, kept = settings.redis_url.get_secret_value(), "the Redis at REDIS_URL"
        else:
            url = await stack.enter_async_context(private_server(settings.nardy_data_dir))
            kept = str(settings.nardy_data_dir)
        # Redis comes first: Discord resets the token of a bot that keeps logging in and failing.
        store = await stack.enter_async_context(connect(url))
        await _serve(settings, store, f"Games are kept in {kept}. Ctrl-C stops the bot.")


async def _serve(settings: Settings, store: Store, footer: str) -> None:
    from bot.app import serve

    if chats := _chats(settings, store):
        names = " and ".join(chat.name.capitalize() for chat in chats)
        await serve(store, chats, ready=lambda: _ready(f"Nardy is running on {names}.", footer))
    else:
        from bot.adapters.web import Page

        page = Page(settings, store)
        await serve(store, [page], ready=lambda: _ready(_PAGE.format(url=page.url), footer))


def _chats(settings: Settings, store: Store) -> list[Platform]:
    """Each library costs seconds and many megabytes, so only those in use are imported."""
    chats: list[Platform] = []
    if settings.telegram_bot_token:
        from bot.adapters.telegram import Telegram

        chats.append(Telegram(settings, store))
    if settings.discord_bot_token:
        from bot.adapters.discord import Discord

        chats.append(Discord(settings, store))
    return chats


def _ready(*lines: str) -> None:
    # Each full collection would otherwise stall every press to walk the libraries' objects.
    gc.freeze()
    print("\n".join(lines), flush=True)


async def _until_signal(work: Coroutine[None, None, None]) -> None:
    """The first signal cancels the work, which then drains. A later one cuts the draining short."""
    loop = asyncio.get_running_loop()
    task = loop.create_task(work)
    asked: float | None = None

    def stop() -> None:
        nonlocal asked
        if asked is None:
            asked = loop.time()
            task.cancel()
        elif loop.time() > asked + _ECHO:
            # A task group passes on only the first cancellation, so each task is told itself.
            for unfinished in asyncio.all_tasks():
                unfinished.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stop)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        loop.add_signal_handler(signal.SIGHUP, stop)
    try:
        await task
    except asyncio.CancelledError:
        if asked is None:
            raise
