"""discord.py's client: its requests, and what this process's shards have told it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import discord

from bot.adapters.discord import internals
from bot.adapters.discord.failures import NEW_TOKEN, WRONG_TOKEN, translated
from bot.adapters.discord.ids import PLATFORM
from bot.adapters.discord.rate_limits import Limits
from bot.base.errors import SetupError
from bot.chat.intents import Chat
from bot.chat.platform import ChatForbidden, Outage, RateLimited

ENDPOINT_SET = "Discord sends this bot's commands to another address"
CLEAR_ENDPOINT = "clear Interactions Endpoint URL at discord.com/developers/applications"

_LONGEST_WAIT = 30
"""discord.py waits for a spent limit that ends sooner, and takes no lower figure."""
PATIENCE = _LONGEST_WAIT + 10
LOOKUP_PATIENCE = 5
"""A person is waiting for the answer."""


def quieten() -> None:
    """Its debug lines quote interaction tokens, and its warnings about voice mislead a host."""
    logging.getLogger("discord").setLevel(logging.WARNING)
    internals.silence_voice_warnings()


async def present_token(client: discord.Client, token: str) -> None:
    """Over REST, so it does not count as a login. Raises `LoginFailure` for a wrong one."""
    if not (token.strip() and token.isascii() and token.strip().isprintable()):
        raise discord.LoginFailure
    await client.login(token)


class Client(discord.AutoShardedClient):
    """`gateway.py` connects its shards, one by one as they are claimed."""

    def __init__(
        self, limits: Limits, shard_count: int, receive: Callable[[discord.Interaction], None]
    ) -> None:
        quieten()
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_WAIT,
            http_trace=limits.trace,
            shard_count=shard_count,
        )
        self.up: set[int] = set()
        """The shards that are connected to this process."""
        self.pacer = limits.pacer
        self._receive = receive

    async def prepare(self, token: str) -> None:
        try:
            with translated():
                async with asyncio.timeout(PATIENCE):
                    await present_token(self, token)
        except discord.LoginFailure:
            raise SetupError(f"{WRONG_TOKEN}: {NEW_TOKEN}") from None
        except RateLimited as held:
            raise SetupError(
                f"Discord is rate-limiting this bot: start it again in {held.seconds:.0f} s"
            ) from None
        except (Outage, ChatForbidden, discord.HTTPException) as error:
            cause = error if isinstance(error, Outage) else "it refused the request"
            raise SetupError(
                f"Cannot reach Discord ({cause}): check the network and discordstatus.com"
            ) from None
        assert self.application is not None
        if self.application.interactions_endpoint_url:
            raise SetupError(f"{ENDPOINT_SET}: {CLEAR_ENDPOINT}")

    def watched(self, server: int) -> discord.Guild | None:
        """A server as its shard tells of it. Without that shard, what we have may be stale."""
        guild = self.get_guild(server)
        return guild if guild and not guild.unavailable and guild.shard_id in self.up else None

    @asynccontextmanager
    async def request(self, chat: Chat, *, editing: bool = False) -> AsyncIterator[None]:
        """One request, within the shared limits and with its failures translated."""
        async with self.pacer.request(chat):
            with translated(editing=editing):
                async with asyncio.timeout(PATIENCE):
                    yield

    @asynccontextmanager
    async def lookup(self, server: int) -> AsyncIterator[None]:
        """A server's look-ups have a line of their own, so that their 429 holds no board."""
        try:
            async with asyncio.timeout(LOOKUP_PATIENCE), self.request(Chat(PLATFORM, str(server))):
                yield
        except TimeoutError:
            raise Outage("Discord did not answer a look-up in time") from None

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """`Logins` has spaced the logins already, before their sockets were opened."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._receive(interaction)
