"""Puts a position on a live table."""

from dataclasses import replace

from bot.app.features import HOOKS
from bot.tables import dealer
from bot.tables.storage import save
from bot.tables.table import TABLE
from core import Position, Roll


async def put_position(store, table_id, position, roll, turn, score=None):
    """The position has the side on turn first."""

    async def rearrange(tx):
        table = await tx.need(TABLE, table_id)
        game = replace(
            table.game,
            position=Position.parse(position),
            roll=Roll.parse(roll) if roll else None,
            turn=turn,
            turns_played=table.game.turns_played + 1,
        )
        match = replace(table.match, game=game, score=score or table.match.score)
        table = replace(table, match=match, turn=table.turn + 1, events=(), draft="")
        await save(tx, dealer.advance(table), HOOKS)

    await store.transact(rearrange)
