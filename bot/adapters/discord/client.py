"""Extend discord.py's client with shared rate limits and with our own errors."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import discord
from pydantic import SecretStr

from bot.adapters.discord import internals
from bot.adapters.discord.failures import NEW_TOKEN, WRONG_TOKEN, translated
from bot.adapters.discord.rate_limits import RateLimits
from bot.base.errors import SetupError
from bot.chat.intents import Chat, Person
from bot.chat.platform import ChatForbidden, Outage

ENDPOINT_SET = "Discord sends this bot's commands to another address"
CLEAR_ENDPOINT = "clear Interactions Endpoint URL at discord.com/developers/applications"
_LONGEST_WAIT = 30
"""discord.py waits for a spent limit that ends sooner, and takes no lower figure."""
TIMEOUT = _LONGEST_WAIT + 10
LOOKUP_TIMEOUT = 5
"""A look-up gets few seconds, since a person is waiting for the answer."""
PLATFORM = "discord"


async def check_token(client: discord.Client, token: str, proxy: SecretStr | None) -> None:
    """Raise `LoginFailure` for a wrong token. This goes over REST, and so uses up no login."""
    if not (token.strip() and token.isascii() and token.strip().isprintable()):
        raise discord.LoginFailure
    await internals.renew_connector(client, proxy)
    try:
        await client.login(token)
    except (TypeError, LookupError):
        raise Outage("Something other than Discord answered, such as a sign-in page") from None


class Client(discord.AutoShardedClient):
    """This makes all requests. `Shards` connects its shards, one by one as they are claimed."""

    def __init__(
        self,
        limits: RateLimits,
        shard_count: int,
        receive: Callable[[discord.Interaction | discord.Message], None],
    ) -> None:
        internals.quiet_logs()
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_WAIT,
            http_trace=limits.trace,
            shard_count=shard_count,
        )
        self.up: set[int] = set()
        """These shards are connected to this process."""
        self.send_queue = limits.send_queue
        self._receive = receive

    async def authenticate(self, token: str, proxy: SecretStr | None) -> None:
        """Check the token. After `Outage` or `RateLimited`, this may be called again."""
        try:
            async with translated(TIMEOUT):
                await check_token(self, token, proxy)
        except discord.LoginFailure:
            raise SetupError(f"{WRONG_TOKEN}: {NEW_TOKEN}") from None
        except (ChatForbidden, discord.HTTPException):
            raise Outage("Discord refused to say who this bot is") from None
        assert self.application is not None
        if self.application.interactions_endpoint_url:
            raise SetupError(f"{ENDPOINT_SET}: {CLEAR_ENDPOINT}")

    def cached_guild(self, server: int) -> discord.Guild | None:
        """Give a server from the cache, but only while its shard is up here to keep it fresh."""
        guild = self.get_guild(server)
        return guild if guild and not guild.unavailable and guild.shard_id in self.up else None

    @asynccontextmanager
    async def request(self, chat: Chat, *, editing: bool = False) -> AsyncIterator[None]:
        """Wrap one request, keeping it within the shared limits and translating its failures."""
        if not self.application:
            raise Outage("Discord has not been reached yet")
        async with self.send_queue.request(chat), translated(TIMEOUT, editing=editing):
            yield

    @asynccontextmanager
    async def lookup(self, server: int) -> AsyncIterator[None]:
        """Wrap a look-up. It queues apart from the channels, so that its 429 holds no board."""
        try:
            async with asyncio.timeout(LOOKUP_TIMEOUT), self.request(Chat(PLATFORM, str(server))):
                yield
        except TimeoutError:
            raise Outage("Discord did not answer a look-up in time") from None

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Skip the usual wait, since `Logins` has spaced the logins already."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._receive(interaction)

    async def on_message(self, message: discord.Message) -> None:
        if not message.guild and not message.author.bot and message.content:
            self._receive(message)


def person_id(user: int | str) -> str:
    return f"{PLATFORM}:{user}"


def user_id(person: Person) -> int | None:
    """Give the person's Discord id, or None if they have none, like the built-in bot."""
    platform, _, number = person.id.partition(":")
    return int(number) if platform == PLATFORM and number.isdecimal() else None
