"""Keeping within Telegram's rate limits: one line a chat, first come first served."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.adapters.platform import Held
from bot.config import Settings
from bot.play.intents import Chat
from bot.store.budgets import Budget, Budgets, Ticket


@dataclass
class _Line:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    ticket: Ticket | None = None
    """Taken for whoever is at the front, and not yet used."""


class Pacer:
    def __init__(self, settings: Settings, budgets: Budgets) -> None:
        self._settings = settings
        self._budgets = budgets
        self._total = _by_the_second("telegram:total", settings.telegram_total_limit)
        self._lines: WeakValueDictionary[str, _Line] = WeakValueDictionary()
        self._door = asyncio.Lock()

    @asynccontextmanager
    async def slot(self, chat: Chat) -> AsyncIterator[None]:
        line = self._lines.setdefault(chat.id, _Line())
        async with line.lock:
            line.ticket = await self._ticket(chat)
            try:
                yield
            finally:
                unused, line.ticket = line.ticket, None
                if unused:
                    await self._budgets.refund(unused)

    @asynccontextmanager
    async def request(self, chat: Chat) -> AsyncIterator[None]:
        """Pay for one request with the slot's ticket, or wait for another if that is used."""
        line = self._lines.setdefault(chat.id, _Line())
        ticket, line.ticket = line.ticket or await self._ticket(chat), None
        try:
            yield
        except Held as held:
            await self._budgets.hold(self._of_chat(chat), held.seconds, time.time())
            raise
        finally:
            await self._budgets.arrived(ticket, time.time())

    async def _ticket(self, chat: Chat) -> Ticket:
        budgets = [self._total, self._of_chat(chat)]
        if not chat.private:
            limit = self._settings.telegram_group_limit
            budgets.append(Budget(f"telegram:group:{chat.id}", limit, 60))
        while True:
            # Chats queue at the door for the total. Each waits for its own budgets outside.
            async with self._door:
                while True:
                    outcome = await self._budgets.take(budgets, time.time())
                    if isinstance(outcome, Ticket):
                        return outcome
                    total, *own = outcome
                    if any(own):
                        break
                    await asyncio.sleep(total)
            await asyncio.sleep(max(own))

    def _of_chat(self, chat: Chat) -> Budget:
        return _by_the_second(f"telegram:chat:{chat.id}", self._settings.telegram_chat_limit)


def _by_the_second(name: str, a_minute: int) -> Budget:
    """Telegram counts these limits by the second: 60 a minute never means 60 at once."""
    count = max(1, a_minute // 60)
    return Budget(name, count, 60 * count / a_minute)
