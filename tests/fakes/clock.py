"""Time that a test can wind forward."""

import time

from bot.tables.uptime import UPTIME, Uptime


class Clock:
    def __init__(self, store, monkeypatch):
        self._store = store
        self._skipped = 0.0
        real = time.time
        monkeypatch.setattr(time, "time", lambda: real() + self._skipped)

    def skip(self, seconds):
        """Time passes with no heartbeat, as when the bot is down."""
        self._skipped += seconds

    async def run(self, seconds):
        """Time passes with the bot up."""

        async def beat_ahead(tx):
            last = await tx.get(UPTIME, "club")
            tx.put(UPTIME, "club", Uptime(tx.now + seconds, last.lost))

        await self._store.transact(beat_ahead)
        self.skip(seconds)
