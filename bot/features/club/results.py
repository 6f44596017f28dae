"""Entering a match in its players' records."""

from bot.features.club import careers
from bot.features.club.ratings import count_result, was_contested
from bot.store.transaction import Transaction
from bot.tables.table import Stage, Table


async def enter(tx: Transaction, table: Table) -> Table:
    """Called once for a match that has ended, in the commit of its last action."""
    if table.stage is not Stage.FINISHED:
        return table
    if was_contested(table):
        await careers.enter(tx, table)
    return await count_result(tx, table) if table.rated else table
