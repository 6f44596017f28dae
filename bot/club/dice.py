"""`/dice`: one's own rolls, and the hashes of one's running matches."""

from bot.club.rolls import TALLY, Tally
from bot.club.stats import only_ones_own
from bot.play import tables
from bot.play.intents import Command
from bot.play.visit import Visit
from bot.screens.dice import report
from bot.screens.screen import Answer
from core.house_rules import Dice


async def dice(visit: Visit, command: Command) -> Answer:
    only_ones_own(command)
    room = visit.room
    tally = await visit.tx.get(TALLY, visit.sender.id) or Tally()
    running = await tables.tables_of(visit.store, visit.tx, room.id, visit.sender)
    rolled = [table for table in running if table.terms.rules.dice is Dice.ROLLED]
    return Answer(screen=report(visit.sender, tally, rolled), private=True)
