"""Posting once, though a reply is lost: for a few minutes, Discord takes a nonce only once."""

import hashlib
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.adapters.discord.failures import UNKNOWN_MESSAGE
from bot.chat.platform import Outage, RateLimited
from bot.chat.screen import Screen
from bot.store.client import Unavailable
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction

DOUBTED = Kind("discord-nonce", str)
"""The nonce of a post that may have arrived. One made from the screen alone would swallow a
screen that is meant to be posted twice."""
_KEPT_FOR = 300


@asynccontextmanager
async def nonce_for(store: Store, channel: int, screen: Screen) -> AsyncIterator[str]:
    post = hashlib.blake2b(f"{channel} {screen!r}".encode(), digest_size=12).hexdigest()
    doubted = await store.get(DOUBTED, post)
    nonce = doubted or secrets.token_hex(12)

    async def remember(tx: Transaction) -> None:
        tx.put(DOUBTED, post, nonce, _KEPT_FOR)

    async def forget(tx: Transaction) -> None:
        tx.drop(DOUBTED, post)

    try:
        yield nonce
    except Outage:
        with suppress(Unavailable):
            await store.transact(remember)
        raise
    except discord.HTTPException as error:
        if not doubted or error.code != UNKNOWN_MESSAGE:
            raise
        # The first one arrived, and has been deleted since.
        await store.transact(forget)
        raise RateLimited(0) from None
    if doubted:
        with suppress(Unavailable):
            await store.transact(forget)
