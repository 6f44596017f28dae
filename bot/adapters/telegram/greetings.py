"""A `startgroup` link adds us to a group and then sends /start there. One greeting is enough.

When the two go to different processes, the group is greeted twice.
"""

import time

from bot.adapters.telegram.reading import Arrival

_TOGETHER = 10.0
"""Seconds within which the two updates are taken for one event."""


class Greetings:
    def __init__(self) -> None:
        self._given: dict[str, tuple[float, int | None]] = {}
        """By chat, when and for which message."""

    def is_repeat(self, arrival: Arrival) -> bool:
        if not arrival.greets or not arrival.chat:
            return False
        now = time.monotonic()
        self._given = {chat: at for chat, at in self._given.items() if now - at[0] < _TOGETHER}
        # Being let back in has no message, and always counts: it brings the boards up to date.
        given = self._given.get(arrival.chat.id)
        # The same message comes again if it could not be saved.
        if arrival.message and given and given[1] != arrival.message:
            return True
        self._given[arrival.chat.id] = now, arrival.message
        return False
