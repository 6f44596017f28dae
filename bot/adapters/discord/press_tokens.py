"""Edit a message with the token of a press on it, which costs nothing of the global rate limit.

The tokens are in Redis, since any process may paint. A token works once its press is acknowledged,
and the painter usually starts before that. So it takes the newest token that works, and waits for
an acknowledgement only if there is none.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import discord

from bot.adapters.discord import internals
from bot.adapters.discord.client import TIMEOUT, Client
from bot.adapters.discord.failures import POST_ANEW, translated
from bot.adapters.discord.messages import MessageArguments
from bot.adapters.discord.rate_limits import without_retries
from bot.base.time import MINUTE
from bot.chat.platform import MessageGone, Outage, RateLimited
from bot.store.records import Kind
from bot.store.store import STORE_ERRORS, Store
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

USED_FOR = 14 * MINUTE
"""A token lasts 15 minutes. The last is left for an edit that is under way."""
AWAITED_FOR = 3
"""Discord takes an acknowledgement for this many seconds."""
_POLL = 0.02
_UPDATES = {
    discord.InteractionResponseType.deferred_message_update,
    discord.InteractionResponseType.message_update,
}
"""After any other response, the token would edit that response and not the pressed message."""


@dataclass(frozen=True, slots=True)
class PressToken:
    until: float
    secret: str = field(default="", repr=False)
    """This is empty while the press awaits its acknowledgement."""


TOKEN = Kind("claim:discord-press", PressToken)
"""This is kept under a message's id. Its name puts it among the claims, which no backup holds."""


def painted_message(interaction: discord.Interaction) -> str:
    """Give the id of the pressed message if we posted it through the channel, or else ""."""
    message = interaction.message
    if not message or message.interaction_metadata or message.flags.ephemeral:
        return ""
    return str(message.id)


class PressTokens:
    def __init__(self, store: Store, client: Client) -> None:
        self._store = store
        self._client = client

    async def announce(self, interaction: discord.Interaction) -> None:
        """Tell the painters that a token is coming. Call this before the press is committed."""

        async def write(tx: Transaction) -> None:
            known = await tx.get(TOKEN, message)
            if not known or known.until <= tx.now:
                tx.put(TOKEN, message, PressToken(tx.now + AWAITED_FOR), AWAITED_FOR)

        if message := painted_message(interaction):
            with suppress(*STORE_ERRORS):
                await self._store.transact(write)

    @asynccontextmanager
    async def collecting(self, interaction: discord.Interaction) -> AsyncIterator[None]:
        """Wrap the answer to an interaction, and then keep its token if that can edit a board."""
        message, until = painted_message(interaction), self._store.now() + USED_FOR

        async def write(tx: Transaction) -> None:
            tx.put(TOKEN, message, PressToken(until, interaction.token), USED_FOR)

        try:
            yield
        finally:
            with suppress(*STORE_ERRORS):
                if message and interaction.response.type in _UPDATES:
                    await self._store.transact(write)
                elif message:
                    await self._forget(message, secret="")

    async def find(self, message: str) -> PressToken | None:
        """Give a token that can edit the message, and wait for one that is announced."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + AWAITED_FOR
        while (known := await self._store.get(TOKEN, message)) and known.until > self._store.now():
            if known.secret:
                return known
            if loop.time() >= deadline:
                break
            await asyncio.sleep(_POLL)
        return None

    async def edit(self, message: str, token: PressToken, arguments: MessageArguments) -> None:
        """Edit the message. After any failure the token is forgotten, so the channel is next.

        A refusal raises `RateLimited(0)`. The painter then queues for the channel, and sends what
        is newest when its turn comes.
        """
        try:
            async with translated(TIMEOUT):
                await self._send(token, arguments)
        except (MessageGone, Outage, RateLimited):
            with suppress(*STORE_ERRORS):
                await self._forget(message, token.secret)
            raise

    async def _send(self, token: PressToken, arguments: MessageArguments) -> None:
        try:
            with without_retries():
                await internals.edit_original(self._client, token.secret, arguments.as_edit)
        except discord.HTTPException as error:
            if error.status >= 500:
                raise
            if error.code in POST_ANEW:
                raise MessageGone from None
            log.info("Discord refused a press's token: %d, code %d", error.status, error.code)
            raise RateLimited(0) from None

    async def _forget(self, message: str, secret: str) -> None:
        async def drop(tx: Transaction) -> None:
            if (known := await tx.get(TOKEN, message)) and known.secret == secret:
                tx.drop(TOKEN, message)

        await self._store.transact(drop)
