"""Run one bot: its platforms, its worker and its heartbeat."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from bot.app.features import HOOKS
from bot.app.router import handle
from bot.app.worker import Worker
from bot.chat.platform import Platform
from bot.store.store import Store
from bot.tables.clock import keep_beating
from bot.ui.context import JobContext


async def serve(
    store: Store,
    platforms: Sequence[Platform],
    ready: Callable[[], None] | None = None,
    *,
    listening: bool = True,
    on_turn: Callable[[], None] | None = None,
) -> None:
    """Run until cancelled, or until a platform fails for good."""
    async with AsyncExitStack() as stack:
        for platform in platforms:
            stack.push_async_callback(platform.close)
            await platform.open()
        context = JobContext(store, {platform.name: platform for platform in platforms}, HOOKS)
        stack.push_async_callback(context.close)
        # It stops after the platforms, so that their last presses are painted.
        await stack.enter_async_context(_working(Worker(context, on_turn)))
        try:
            async with asyncio.TaskGroup() as tasks:
                for platform in platforms if listening else ():
                    tasks.create_task(platform.listen(partial(handle, store, platform)))
                    tasks.create_task(keep_beating(store, platform))
                if ready:
                    ready()
                await asyncio.Future()
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None


@asynccontextmanager
async def _working(worker: Worker) -> AsyncIterator[None]:
    task = asyncio.create_task(worker.run())
    try:
        yield
    finally:
        worker.stop()
        await task
