"""Python 3.11's `asyncio.wait_for` drops a cancellation that comes as the awaited thing finishes.

redis-py sends every command through it, so a task told to stop at that moment would run on for
ever, and the bot with it. Python 3.12 has no such fault.
"""

import asyncio
import sys
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")


def mend_wait_for() -> None:
    if sys.version_info < (3, 12):
        asyncio.wait_for = _wait_for  # type: ignore[assignment]


async def _wait_for(fut: Awaitable[T], timeout: float | None) -> T:  # noqa: ASYNC109
    async with asyncio.timeout(timeout):
        return await fut
