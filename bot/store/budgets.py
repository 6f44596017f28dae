"""A platform's rate limits, shared by all processes and kept across restarts."""

import math
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from redis.asyncio import Redis

from bot.store.client import Unavailable, script

FLIGHT = 0.1
"""Seconds in which a message is taken to arrive. A slower one is counted again when it has."""


@dataclass(frozen=True, slots=True)
class Budget:
    """At most `count` messages in any span of `seconds`."""

    name: str
    count: int
    seconds: float

    @property
    def key(self) -> str:
        return f"nardy:budget:{self.name}"

    @property
    def hold_key(self) -> str:
        return f"nardy:hold:{self.name}"


@dataclass(frozen=True, slots=True)
class Ticket:
    """Leave to send one message."""

    id: str
    budgets: Sequence[Budget]
    arrives_by: float


@dataclass(frozen=True, slots=True)
class Place:
    """In a line that all processes share. The lowest rank goes first."""

    line: str
    rank: float
    id: str = field(default_factory=lambda: secrets.token_hex(6))


class Budgets:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._spend = script(redis, "spend")
        self._recount = script(redis, "recount")

    async def take(
        self, budgets: Sequence[Budget], now: float, place: Place
    ) -> Ticket | list[float]:
        """A ticket that counts against them all, or else the seconds to wait for each.

        Whoever is refused keeps their place by coming back in time. The wait for those who are
        ahead is added to the last budget's.
        """
        ticket = Ticket(place.id, budgets, now + FLIGHT)
        line = [f"nardy:line:{place.line}", f"nardy:line:{place.line}:back"]
        keys = [key for budget in budgets for key in (budget.key, budget.hold_key)]
        sizes = [size for budget in budgets for size in (budget.count, budget.seconds)]
        waits = await self._spend(
            line + keys, [now, ticket.id, ticket.arrives_by, place.rank, *sizes]
        )
        return [wait / 1000 for wait in waits] or ticket

    async def arrived(self, ticket: Ticket, now: float) -> None:
        """The platform counts a message when it gets it, so a late one is counted from now."""
        if now > ticket.arrives_by:
            await self._count_from(ticket, now)

    async def refund(self, ticket: Ticket) -> None:
        await self._count_from(ticket, 0)

    async def hold(self, budget: Budget, seconds: float, now: float) -> None:
        """Give no ticket against this budget for a while."""
        with suppress(Unavailable):
            if float(await self._redis.get(budget.hold_key) or 0) < now + seconds:
                await self._redis.set(budget.hold_key, now + seconds, ex=math.ceil(seconds) + 1)

    async def _count_from(self, ticket: Ticket, moment: float) -> None:
        keys = [budget.key for budget in ticket.budgets]
        spans = [math.ceil(budget.seconds) + 1 for budget in ticket.budgets]
        # The message may have gone: a fault raised here would have it sent twice.
        with suppress(Unavailable):
            await self._recount(keys, [ticket.id, moment, *spans])
