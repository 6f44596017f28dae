"""A platform's rate limits, shared by all processes and kept across restarts."""

import math
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from redis.asyncio import Redis
from redis.exceptions import RedisError

from bot.store.scripts import script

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


class Budgets:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._spend = script(redis, "spend")

    async def take(self, budgets: Sequence[Budget], now: float) -> Ticket | list[float]:
        """A ticket that counts against them all, or else the seconds to wait for each."""
        ticket = Ticket(secrets.token_hex(6), budgets, now + FLIGHT)
        keys = [key for budget in budgets for key in (budget.key, budget.hold_key)]
        sizes = [size for budget in budgets for size in (budget.count, budget.seconds)]
        waits = await self._spend(keys, [now, ticket.id, ticket.arrives_by, *sizes])
        return [wait / 1000 for wait in waits] or ticket

    async def arrived(self, ticket: Ticket, now: float) -> None:
        """The platform counts a message when it gets it, so a late one is counted from now."""
        if now <= ticket.arrives_by:
            return
        pipeline = self._redis.pipeline(transaction=False)
        for budget in ticket.budgets:
            pipeline.zadd(budget.key, {ticket.id: now})
            pipeline.expire(budget.key, math.ceil(budget.seconds) + 1)
        # The message has gone: a fault raised here would have it sent twice.
        with suppress(RedisError):
            await pipeline.execute()

    async def refund(self, ticket: Ticket) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for budget in ticket.budgets:
            pipeline.zrem(budget.key, ticket.id)
        await pipeline.execute()

    async def hold(self, budget: Budget, seconds: float, now: float) -> None:
        """Give no ticket against this budget for a while."""
        await self._redis.set(budget.hold_key, now + seconds, ex=math.ceil(seconds) + 1)
