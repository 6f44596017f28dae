"""Entering a match in its players' records."""

from bot.club.ratings import count_result
from bot.engine.review import Review
from bot.play.table import Stage, Table
from bot.store.transaction import Transaction


async def enter(tx: Transaction, table: Table) -> Table:
    """Called once for a match that has ended, in the commit of its last action."""
    if table.stage is Stage.FINISHED and table.rated:
        return await count_result(tx, table)
    return table


async def enter_review(tx: Transaction, table: Table, game: int, review: Review) -> None:
    """Called whenever a game has been reviewed, perhaps not for the first time."""
