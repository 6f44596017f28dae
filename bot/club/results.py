"""Entering a match in its players' records."""

from bot.club import careers
from bot.club.ratings import count_result, was_contested
from bot.play.table import Stage, Table
from bot.store.transaction import Transaction


async def enter(tx: Transaction, table: Table) -> Table:
    """Called once for a match that has ended, in the commit of its last action."""
    if table.stage is not Stage.FINISHED:
        return table
    if was_contested(table):
        await careers.enter(tx, table)
    return await count_result(tx, table) if table.rated else table
