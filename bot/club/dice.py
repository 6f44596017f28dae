"""."""

from bot.play.intents import Command
from bot.play.table import Table
from bot.play.visit import Visit
from bot.screens.screen import Answer
from bot.store.transaction import Transaction


async def dice(visit: Visit, command: Command) -> Answer:
    raise NotImplementedError


async def count_rolls(tx: Transaction, table: Table) -> None:
    """Enter the rolls of a match that has ended."""
