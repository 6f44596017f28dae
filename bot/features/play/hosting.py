"""Setting a table and seating its guest, for challenges and invitations alike."""

from dataclasses import replace

from bot.chat.intents import Person
from bot.rooms.terms import Terms
from bot.tables import dealer
from bot.tables.jobs import Job
from bot.tables.storage import save
from bot.tables.table import Player, Stage, Table, View
from bot.ui import quotas
from bot.ui.visit import Visit


def new_table(visit: Visit, terms: Terms, opponent: Person | None) -> Table:
    """With a board just here: the sender's own in a private chat, and else a shared one."""
    now, private = visit.tx.now, visit.chat.private
    players = [Player(visit.sender, visit.view if private else None, acted=now)]
    if opponent:
        players.append(Player(opponent, has_moved=opponent.is_bot))
    if not private:
        terms = replace(terms, theme=terms.theme or visit.profile.theme)
    table = Table.new(visit.room.club, terms, players, now)
    return table if private else replace(table, shared=visit.view)


async def open_table(visit: Visit, table: Table) -> None:
    await quotas.check_games(visit)
    if table.stage is Stage.OPEN:
        await quotas.check_challenges(visit)
    await save(visit.tx, table)
    visit.tx.schedule(Job.CLOCK.of(table.id))


async def seat_guest(visit: Visit, table: Table, view: View | None) -> None:
    await quotas.check_games(visit)
    await quotas.check_host(visit, table.players[0].person)
    guest = Player(visit.sender, view, acted=visit.tx.now)
    await save(visit.tx, dealer.begin(replace(table, players=(table.players[0], guest)), visit.id))
