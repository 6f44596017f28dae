"""Discord's rate limits, kept by all processes together.

discord.py sits out 429s and 5xx by itself, where no other process would hear of them. So we read
each reply before it does.
"""

import logging
import re
from types import SimpleNamespace

import aiohttp

from bot.adapters.discord import internals
from bot.adapters.discord.failures import WRONG_TOKEN, stated_wait
from bot.adapters.send_queue import Pacer
from bot.store.budgets import Budget
from bot.store.client import Unavailable
from bot.store.store import Store

log = logging.getLogger(__name__)

TOTAL = Budget("discord:total", 48, 1)
"""Discord allows 50 requests a second, answers to interactions aside. Two are left for logins."""
REFUSALS_A_MINUTE = 800
"""Discord bans an address that draws 10,000 refusals in ten minutes."""
_REFUSALS = {401, 403, 429}
_AFTER_A_WRONG_TOKEN = 60
_LONGEST_SPENT = 5
"""A spent limit is one route's, so it holds the whole channel only briefly."""


class Limits:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.pacer = Pacer(store, TOTAL, lambda chat: [_line(chat.thread or chat.id)])
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._replied)

    async def _replied(
        self,
        _session: aiohttp.ClientSession,
        _context: SimpleNamespace,
        exchange: aiohttp.TraceRequestEndParams,
    ) -> None:
        reply = exchange.response
        if "Authorization" not in exchange.headers:
            return  # An answer to an interaction has no later chance: let discord.py try again.
        try:
            await self._heed(reply)
            if reply.status == 429 or reply.status >= 500:
                refusal = await internals.error_of(reply)
                if reply.status == 429 and _is_global(reply):
                    await self._hold_all(stated_wait(reply), "Discord is rate-limiting this bot")
                raise refusal
        except BaseException:
            reply.release()
            raise

    async def _heed(self, reply: aiohttp.ClientResponse) -> None:
        headers = reply.headers
        channel = re.search(r"/channels/(\d+)/messages", reply.url.path)
        if channel and reply.ok and headers.get("X-RateLimit-Remaining") == "0":
            wait = min(float(headers.get("X-RateLimit-Reset-After", 0)), _LONGEST_SPENT)
            await self._store.budgets.hold(_line(channel[1]), wait, self._store.now())
        if reply.status in _REFUSALS and headers.get("X-RateLimit-Scope") != "shared":
            try:
                refusals = await self._store.counters.add("discord:refusals")
            except Unavailable:
                return  # No request is given leave meanwhile.
            if reply.status == 401:
                await self._hold_all(_AFTER_A_WRONG_TOKEN, WRONG_TOKEN)
            elif refusals >= REFUSALS_A_MINUTE:
                await self._hold_all(
                    60 - self._store.now() % 60, "Discord is refusing many requests"
                )

    async def _hold_all(self, seconds: float, cause: str) -> None:
        log.warning("%s: sending nothing for %.0f s", cause, seconds)
        await self._store.budgets.hold(TOTAL, seconds, self._store.now())


def _line(channel: str) -> Budget:
    """It gives a channel its line and its hold. The channel's true limits come in the replies."""
    return Budget(f"discord:channel:{channel}", TOTAL.count, TOTAL.seconds)


def _is_global(reply: aiohttp.ClientResponse) -> bool:
    """A 429 without Via is Cloudflare's ban."""
    return "X-RateLimit-Global" in reply.headers or "Via" not in reply.headers
