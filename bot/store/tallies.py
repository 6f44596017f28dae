"""How often something has happened in this minute of the clock, over all processes."""

from redis.asyncio import Redis

from bot.base.time import Clock
from bot.store.client import script
from bot.store.records import fingerprint


class Tallies:
    def __init__(self, redis: Redis, now: Clock) -> None:
        self._now = now
        self._add = script(redis, "tally")
        self._minute = 0
        self._known: dict[str, int] = {}

    async def add(self, name: str) -> int:
        known = self._this_minute()
        # Hashed, since a name may hold a person's id.
        digest = fingerprint(name, 20)
        known[name] = await self._add([f"nardy:tally:{self._minute}:{digest}"])
        return known[name]

    def at_least(self, name: str) -> int:
        """What this process last heard, which costs no round trip."""
        return self._this_minute().get(name, 0)

    def _this_minute(self) -> dict[str, int]:
        if (minute := int(self._now() // 60)) != self._minute:
            self._minute, self._known = minute, {}
        return self._known
