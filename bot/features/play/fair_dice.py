"""The hash of a match's seed at its start, and the seed at its end."""

from bot.base.language import _
from bot.chat.screen import Text
from bot.tables.table import Table
from bot.ui.labels import phrase
from core.dice import seed_hash
from core.house_rules import Dice


def promise(table: Table) -> list[Text]:
    if table.terms.rules.dice is Dice.NAMED:
        return []
    return [phrase(_("Dice hash (/dice): <code>{hash}</code>"), hash=seed_hash(table.seed))]


def proof(table: Table) -> list[Text]:
    if table.terms.rules.dice is Dice.NAMED or table.is_live:
        return []
    return [phrase(_("Dice seed (/dice): <code>{seed}</code>"), seed=table.seed)]
