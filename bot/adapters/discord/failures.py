"""Discord's refusals, in the terms that the painter acts on."""

from collections.abc import Iterator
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


@contextmanager
def translated(editing: discord.PartialMessage | None = None) -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as error:
        # 30046 may come as a long 429, and discord.py then drops the code.
        if editing and discord.utils.utcnow() - editing.created_at > _OLD:
            raise MessageGone from error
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
