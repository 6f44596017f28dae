"""The engine's turn: for the bot, or for a player who has asked it to finish their race."""

import asyncio

from bot.engine.player import decide
from bot.play import dealer
from bot.play.places import Platforms
from bot.play.table import TABLE
from bot.play.tables import save
from bot.store.store import Store
from bot.store.transaction import Transaction


async def think(store: Store, platforms: Platforms, table_id: str) -> None:
    table = await store.get(TABLE, table_id)
    seat = dealer.engine_seat(table) if table else None
    if not table or seat is None:
        return
    may_double = table.person(seat).is_bot and dealer.may_double(table)
    # The engine is given the match alone, so it cannot know the dice to come.
    action = await asyncio.to_thread(decide, table.match, seat, may_double)

    async def apply(tx: Transaction) -> None:
        newest = await tx.need(TABLE, table_id)
        if newest.log == table.log and newest.is_live:
            await save(tx, dealer.act(newest, action) if action else dealer.roll(newest))

    await store.transact(apply)
