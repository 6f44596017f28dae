"""An attachment option as a file that is fetched only if it is wanted."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

import aiohttp
import discord

from bot.adapters.discord import internals
from bot.base.language import _, mark
from bot.chat.intents import Attachment
from bot.chat.screen import Refusal

log = logging.getLogger(__name__)

PATIENCE = 20
NOT_FETCHED = mark("I couldn't get that file from Discord. Please send it again.")


def attachment(client: discord.Client, described: Mapping[str, Any]) -> Attachment:
    async def read() -> bytes:
        try:
            async with asyncio.timeout(PATIENCE):
                return await internals.download(client, described["url"])
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            # aiohttp's text would quote the address, which lets anyone fetch the file.
            log.warning("Could not get a file from Discord: %s", type(error).__name__)
            raise Refusal(_(NOT_FETCHED)) from None

    return Attachment(described["size"], read)
