"""Time that a test can wind forward."""

import time

from bot.base.time import SteadyClock
from bot.tables.clock import UPTIME, Uptime

START = 1_800_000_000.0


class Clock:
    def __init__(self):
        self._skipped = 0.0
        self.stopped_at = None

    def __call__(self):
        return (time.time() if self.stopped_at is None else self.stopped_at) + self._skipped

    def skip(self, seconds):
        """Time passes with no heartbeat, as when the bot is down."""
        self._skipped += seconds

    async def run(self, store, seconds, platform="club"):
        """Time passes with the bot up."""

        async def beat_ahead(tx):
            last = await tx.get(UPTIME, platform)
            tx.put(UPTIME, platform, Uptime(tx.now + seconds, last.lost))

        await store.transact(beat_ahead)
        self.skip(seconds)


class Machine:
    """A machine whose wall clock can step. Its time passes only when `elapsed` is raised."""

    def __init__(self):
        self.elapsed = 0.0
        self.error = 0.0

    def wall(self):
        return START + self.elapsed + self.error

    def steady_clock(self):
        return SteadyClock(self.wall, lambda: self.elapsed)
