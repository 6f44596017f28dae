"""Discord's refusals, in the terms that the painter acts on."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from datetime import timedelta

import discord

from bot.adapters.platform import Held, MessageGone, ShutOut

_UNKNOWN_CHANNEL = 10003
_UNKNOWN_MESSAGE = 10008
_OLD_MESSAGE_EDITED_TOO_OFTEN = 30046
_DMS_CLOSED = 50007
_THREAD_ARCHIVED = 50083
_THREAD_LOCKED = 160005

# A new message reopens an archived thread, unless it is locked as well.
_POST_ANEW = {_UNKNOWN_MESSAGE, _OLD_MESSAGE_EDITED_TOO_OFTEN, _THREAD_ARCHIVED}
_NO_WAY_IN = {_UNKNOWN_CHANNEL, _DMS_CLOSED, _THREAD_ARCHIVED, _THREAD_LOCKED}
_OLD = timedelta(hours=1)
_UNSTATED_WAIT = 60
OLD_EDIT_PATIENCE = 4


@contextmanager
def translated(*, editing: bool = False) -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as error:
        raise Held(error.retry_after) from error
    except discord.HTTPException as error:
        if editing and error.code in _POST_ANEW:
            raise MessageGone from error
        if error.status == 429:
            wait = error.response.headers.get("Retry-After", "")
            raise Held(int(wait) if wait.isdecimal() else _UNSTATED_WAIT) from error
        if error.status == 403 or error.code in _NO_WAY_IN:
            raise ShutOut(error.text) from error
        raise


async def unless_rationed(message: discord.PartialMessage, edit: Awaitable[object]) -> None:
    """30046 comes as a 429, which discord.py sits out or reports without its code."""
    if discord.utils.utcnow() - message.created_at < _OLD:
        await edit
        return
    try:
        # Cancelled in a global rate limit, discord.py would never lift it.
        await asyncio.wait_for(asyncio.shield(edit), OLD_EDIT_PATIENCE)
    except (TimeoutError, discord.RateLimited) as error:
        raise MessageGone from error
