"""Serves `getUpdates`."""

import time
from contextlib import suppress

from tests.fakes.telegram.checks import Refusal

CONFLICT = (
    "Conflict: terminated by other getUpdates request;"
    " make sure that only one bot instance is running"
)
_HAS_WEBHOOK = (
    "Conflict: can't use getUpdates method while webhook is active;"
    " use deleteWebhook to delete the webhook first"
)


class Polls:
    def __init__(self, api):
        self.least_wait = 3
        """A poll is held for this many seconds if it soon repeats an offset."""
        self._api = api
        self._held = None
        self._last = None, 0

    async def get(self, form):
        api = self._api
        if api.webhook.url:
            raise Refusal(409, _HAS_WEBHOOK)
        api.allow(form)
        offset, seconds = form.get("offset", 0), form.get("timeout", 0)
        limit = form.get("limit", 100)
        # The server slows down a client that keeps asking for the same offset.
        (last_offset, last_at), now = self._last, time.monotonic()
        self._last = offset, now
        if offset == last_offset:
            seconds = max(seconds, self.least_wait) if now < last_at + 3 else seconds
            limit = 1 if now < last_at + 0.5 else limit

        def waiting():
            api.updates = [u for u in api.updates if u["update_id"] >= offset and api.is_allowed(u)]
            return api.updates

        # Only a poll that has to wait ends another.
        if not waiting() and seconds:
            self._held = ours = object()
            api._notify()
            with suppress(TimeoutError):
                await api.until(
                    lambda: self._held is not ours or api.webhook.url or waiting(), seconds
                )
            if api.webhook.url:
                raise Refusal(409, "Conflict: terminated by setWebhook request")
            if self._held is not ours:
                raise Refusal(409, CONFLICT)
        return api.updates[:limit]
