"""One running bot: its platforms, its worker and its heartbeat."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from functools import partial

from bot.adapters.platform import Platform
from bot.play.desk import Desk
from bot.play.service import handle
from bot.play.uptime import keep_beating
from bot.store.store import Store
from bot.worker import Worker


async def serve(
    store: Store, platforms: Sequence[Platform], ready: Callable[[], None] | None = None
) -> None:
    """Run until cancelled, or until a platform fails for good."""
    async with AsyncExitStack() as stack:
        for platform in platforms:
            stack.push_async_callback(platform.close)
            await platform.open()
        desk = Desk(store, {platform.name: platform for platform in platforms})
        stack.push_async_callback(desk.close)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(Worker(desk).run())
                for platform in platforms:
                    tasks.create_task(platform.listen(partial(handle, store, platform)))
                    tasks.create_task(keep_beating(store, platform))
                if ready:
                    ready()
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
