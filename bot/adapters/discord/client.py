"""The connection to Discord."""

import asyncio
import logging
from collections.abc import Callable

import aiohttp
import discord

from bot.adapters.discord.commands import sync
from bot.adapters.discord.logins import wait_to_log_in
from bot.adapters.discord.rights import NEEDED
from bot.errors import SetupError
from bot.play.menu import MENU
from bot.store.store import Store

log = logging.getLogger(__name__)

_START_TIMEOUT = 30
_LONGEST_WAIT = 30
"""discord.py sits out shorter rate limits itself, and takes no lower figure."""
_WRONG_TOKEN = (
    "Discord refused DISCORD_BOT_TOKEN: copy a new one from Bot > Reset Token"
    " at discord.com/developers/applications"
)
_UNREACHABLE = "Cannot reach Discord ({}): check the network and discordstatus.com"
_CLOSE_CODES = {
    4004: _WRONG_TOKEN,
    4011: "Discord wants shards from a bot in 2,500 servers, and Nardy has none: leave some",
}


class Client(discord.Client):
    def __init__(self, store: Store, receive: Callable[[discord.Interaction], None]) -> None:
        # Its debug lines quote interaction tokens, and its warnings about voice mislead a host.
        logging.getLogger("discord").setLevel(logging.WARNING)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_WAIT,
        )
        self.online = False
        self._store = store
        self._receive = receive

    async def prepare(self, token: str) -> None:
        """Check the token and publish the commands. Neither counts as a login."""
        if not (token and token.isascii() and token.isprintable()):
            raise SetupError(_WRONG_TOKEN)
        try:
            async with asyncio.timeout(_START_TIMEOUT):
                await self.login(token)
                await sync(self, self._store, MENU)
        except discord.LoginFailure:
            raise SetupError(_WRONG_TOKEN) from None
        except discord.RateLimited as error:
            raise SetupError(
                f"Discord is rate-limiting this bot: start it again in {error.retry_after:.0f} s"
            ) from None
        except discord.HTTPException as error:
            cause = f"it answered {error.status}, code {error.code}"
            raise SetupError(_UNREACHABLE.format(cause)) from None
        except (aiohttp.ClientError, OSError) as error:
            raise SetupError(_UNREACHABLE.format(type(error).__name__)) from None
        assert self.application is not None
        if self.application.interactions_endpoint_url:
            raise SetupError(
                "Discord sends this bot's commands to another address:"
                " clear Interactions Endpoint URL at discord.com/developers/applications"
            )
        invitation = discord.utils.oauth_url(self.application.id, permissions=NEEDED)
        log.info("On Discord as %s. Add the bot to a server: %s", self.user, invitation)

    async def stay_connected(self) -> None:
        await wait_to_log_in(self._store, str(self.application_id))
        try:
            await self.connect()
        except discord.ConnectionClosed as error:
            if error.code not in _CLOSE_CODES:
                raise
            raise SetupError(_CLOSE_CODES[error.code]) from None
        except AttributeError:
            # When its very first attempt fails, discord.py tries to resume a socket that is None.
            if self.ws:
                raise
            raise SetupError(_UNREACHABLE.format("its gateway did not answer")) from None
        finally:
            self.online = False

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """discord.py logs in again by itself when it cannot resume a session."""
        await super().before_identify_hook(shard_id, initial=initial)
        if not initial:
            await wait_to_log_in(self._store, str(self.application_id))

    async def on_connect(self) -> None:
        self.online = True

    async def on_resumed(self) -> None:
        self.online = True

    async def on_disconnect(self) -> None:
        self.online = False

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._receive(interaction)
