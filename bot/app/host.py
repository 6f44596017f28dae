"""`nardy run` and `nardy worker` start Redis and the platforms, and stop cleanly on a signal."""

import argparse
import asyncio
import gc
import logging
import signal
from collections.abc import Coroutine, Mapping
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

from bot.base.errors import SetupError
from bot.base.logs import start_logging
from bot.base.settings import Settings, load_settings
from bot.chat.platform import Platform
from bot.store.checkup import risks, try_commit
from bot.store.client import Unavailable
from bot.store.data_folder import folder_risks
from bot.store.server import redis_address
from bot.store.store import Store, connect

log = logging.getLogger(__name__)

_SAME_SIGNAL_WITHIN = 1.0
"""A signal repeated within these seconds is the first one, passed on by `make` or the like."""
_NOT_OPEN = {
    "connecting": "has not answered yet, and Nardy keeps trying",
    "failed": "is off: the log says why",
}
_PAGE = """\
Nardy is running. Play at {url}

To play in a chat, put a token in .env and start again:
  Telegram  send /newbot to @BotFather, then set TELEGRAM_BOT_TOKEN
  Discord   make an application at discord.com/developers, then set DISCORD_BOT_TOKEN
"""


def run(arguments: argparse.Namespace) -> int:
    """Run until a signal says to stop, and return the exit status."""
    settings = load_settings()
    formatter = start_logging(settings)
    try:
        asyncio.run(_until_signal(_run(settings, arguments.worker)))
    except SetupError as error:
        raise SetupError(formatter.mask(str(error))) from None
    except Exception:
        # Python's own report of it would not be masked.
        log.exception("Nardy has stopped on an unexpected fault")
        return 1
    return 0


async def _run(settings: Settings, worker: bool) -> None:
    if worker and not settings.redis_url:
        raise SetupError("A worker shares a Redis with `nardy run`: set REDIS_URL for both")
    # Redis comes first: Discord resets the token of a bot that keeps logging in and failing.
    async with redis_address(settings) as url:
        found = await risks(url) if settings.redis_url else []
        async with connect(url) as store:
            try:
                await try_commit(url, store.now)
            except Unavailable as error:
                cure = "`nardy doctor` gives the cure"
                raise SetupError(f"No move could be saved ({error}): {cure}") from None
            for risk in () if worker else found:
                log.warning("%s: %s %s", risk.subject, risk.text, risk.cure)
            await _serve(settings, store, worker)


async def _serve(settings: Settings, store: Store, worker: bool) -> None:
    from bot.app.features import MENU, TABLE_VIEWS
    from bot.app.monitor import Monitor
    from bot.app.serve import serve

    platforms = _chats(settings, store)
    page = None
    if not platforms and not worker:
        from bot.adapters.page import Page

        platforms = [page := Page(settings, store, MENU, TABLE_VIEWS)]
    footer = [*_whereabouts(settings), "Ctrl-C stops the bot."]
    monitor = Monitor(store, platforms, listening=not worker)
    async with monitor.serving(settings) as url, AsyncExitStack() as stack:
        if settings.nardy_public_url and not page and not worker:
            from bot.app.touch import serving_touch

            address = await stack.enter_async_context(serving_touch(settings, store, platforms))
            footer.insert(0, f"The touch board, {settings.nardy_public_url}, listens on {address}.")

        def ready() -> None:
            watched = [f"Its state is at {url}/health and {url}/metrics"] if url else []
            heading = _PAGE.format(url=page.url) if page else _heading(monitor.states, worker)
            # Each full collection would otherwise stall every press to walk the libraries' objects.
            gc.freeze()
            print("\n".join([heading, *watched, *footer]), flush=True)

        await serve(
            store,
            platforms,
            ready=ready,
            listening=not worker,
            on_turn=monitor.note_turn,
            states=monitor.states,
        )


def _heading(states: Mapping[str, str], worker: bool) -> str:
    """Say which platforms are at work, and which are not."""
    if not states:
        return "Nardy is working on moves and reviews only, having no token."
    names = " and ".join(name.capitalize() for name, state in states.items() if state == "open")
    lines = [f"Nardy is {'working for' if worker else 'running on'} {names}."]
    lines += [
        f"{name.capitalize()} {_NOT_OPEN[state]}."
        for name, state in states.items()
        if state != "open"
    ]
    return "\n".join(lines)


def _whereabouts(settings: Settings) -> list[str]:
    """Say where the games are kept, and warn if they are not safe there."""
    if settings.redis_url:
        url = urlsplit(settings.redis_url.get_secret_value())
        address = url.netloc.rpartition("@")[2] + url.path
        return [f"Games are kept in the Redis at {address} (REDIS_URL)."]
    folder = settings.nardy_data_dir
    warnings = [f"Warning: {risk.text} {risk.cure}" for risk in folder_risks(folder)]
    return [f"Games are kept in {folder}.", *warnings]


def _chats(settings: Settings, store: Store) -> list[Platform]:
    """Make the adapters that have a token. Each library takes seconds and megabytes to import."""
    from bot.app.features import MENU

    chats: list[Platform] = []
    if settings.telegram_bot_token:
        from bot.adapters.telegram import Telegram

        chats.append(Telegram(settings, store, MENU))
    if settings.discord_bot_token:
        from bot.adapters.discord import Discord

        chats.append(Discord(settings, store, MENU))
    return chats


async def _until_signal(work: Coroutine[None, None, None]) -> None:
    """Run the work until a signal cancels it. A second signal cuts its shutdown short."""
    loop = asyncio.get_running_loop()
    task = loop.create_task(work)
    asked: float | None = None

    def stop() -> None:
        nonlocal asked
        if asked is None:
            asked = loop.time()
            task.cancel()
        elif loop.time() > asked + _SAME_SIGNAL_WITHIN:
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
