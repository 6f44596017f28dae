"""Keeping all processes together within a platform's rate limits.

Each chat has a line, first come first served, in which what is not urgent lets the rest pass.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from bot.base.metrics import HOLDS, LINE_SECONDS
from bot.chat.intents import Chat
from bot.chat.platform import RateLimited
from bot.store.budgets import Budget, QueuePlace, Ticket
from bot.store.store import Store

YIELDS_FOR = 30.0
"""Seconds after which a review or a reminder counts as urgent, so that it is not starved."""


@dataclass
class _Slot:
    chat: Chat
    ticket: Ticket | None


_slot: ContextVar[_Slot | None] = ContextVar("slot", default=None)


class Pacer:
    def __init__(
        self, store: Store, total: Budget, own: Callable[[Chat], Sequence[Budget]]
    ) -> None:
        """`own` gives a chat's budgets. The first names its line, and is held after a 429."""
        self._budgets, self._now = store.budgets, store.now
        self._total = total
        self._spare = replace(total, count=max(1, total.count * 2 // 3))
        self._own = own
        self._fronts: WeakValueDictionary[tuple[str, bool], asyncio.Lock] = WeakValueDictionary()
        self._door = asyncio.Lock()

    @asynccontextmanager
    async def slot(self, chat: Chat, *, urgent: bool = True) -> AsyncIterator[None]:
        came = self._now()
        # Only the first in this process stands in the shared line.
        async with self._fronts.setdefault((self._own(chat)[0].name, urgent), asyncio.Lock()):
            slot = _Slot(chat, await self._ticket(chat, came + (0 if urgent else YIELDS_FOR)))
            LINE_SECONDS.labels(chat.platform).observe(self._now() - came)
            token = _slot.set(slot)
            try:
                yield
            finally:
                _slot.reset(token)
                if slot.ticket:
                    await self._budgets.refund(slot.ticket)

    @asynccontextmanager
    async def request(self, chat: Chat) -> AsyncIterator[None]:
        """Pay for one request with the slot's ticket, or wait for another if that is used."""
        slot = _slot.get()
        if slot and slot.ticket and slot.chat == chat:
            ticket, slot.ticket = slot.ticket, None
        else:
            # A slot's second request has stood in line already.
            ticket = await self._ticket(chat, rank=0)
        try:
            yield
        except RateLimited as held:
            HOLDS.labels(chat.platform).inc()
            await self._budgets.hold(self._own(chat)[0], held.seconds, self._now())
            raise
        finally:
            await self._budgets.arrived(ticket, self._now())

    async def _ticket(self, chat: Chat, rank: float) -> Ticket:
        """Until the time that is its rank, a message gets only what others leave of the total."""
        own = self._own(chat)
        place = QueuePlace(own[0].name, rank)
        while True:
            urgent = self._now() >= rank
            budgets = [self._total if urgent else self._spare, *own]
            # Chats queue at the door for the total. Each waits for its own budgets outside.
            async with self._door if urgent else nullcontext():
                while True:
                    outcome = await self._budgets.take(budgets, self._now(), place)
                    if isinstance(outcome, Ticket):
                        return outcome
                    if any(outcome[1:]) or not urgent:
                        break
                    await asyncio.sleep(outcome[0])
            await asyncio.sleep(max(outcome))
