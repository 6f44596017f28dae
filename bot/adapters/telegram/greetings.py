"""A `startgroup` link adds us to a group and then sends /start there. One greeting is enough."""

import time

from bot.adapters.telegram.reading import Arrival

_TOGETHER = 10.0
"""Seconds within which the two updates are taken for one event."""


class Greetings:
    def __init__(self) -> None:
        self._given: dict[str, float] = {}

    def is_repeat(self, arrival: Arrival) -> bool:
        if not arrival.greets or not arrival.chat:
            return False
        now = time.monotonic()
        self._given = {chat: at for chat, at in self._given.items() if now - at < _TOGETHER}
        # Being let back in has no message, and always counts: it brings the boards up to date.
        if arrival.message and arrival.chat.id in self._given:
            return True
        self._given[arrival.chat.id] = now
        return False
