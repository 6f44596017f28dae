"""`/dice`: one's own rolls, and the hashes of one's running matches."""

from bot.chat.intents import Command
from bot.chat.screen import Answer
from bot.features.club.dice_screen import report
from bot.features.club.rolls import TALLY, Tally
from bot.features.club.stats import only_ones_own
from bot.tables import storage
from bot.ui.visit import Visit
from core.house_rules import Dice


async def dice(visit: Visit, command: Command) -> Answer:
    only_ones_own(command)
    room = visit.room
    tally = await visit.tx.get(TALLY, visit.sender.id) or Tally()
    running = await storage.tables_of(visit.store, visit.tx, room.id, visit.sender)
    rolled = [table for table in running if table.terms.rules.dice is Dice.ROLLED]
    return Answer(screen=report(visit.sender, tally, rolled), private=True)
