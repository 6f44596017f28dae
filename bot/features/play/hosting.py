"""Setting a table and seating its guest, for challenges and invitations alike."""

from dataclasses import replace

from bot.chat.intents import Person
from bot.rooms.terms import Terms
from bot.tables import dealer
from bot.tables.jobs import Job
from bot.tables.storage import save
from bot.tables.table import Placement, Player, Stage, Table
from bot.ui import quotas
from bot.ui.context import RequestContext


def new_table(request: RequestContext, terms: Terms, opponent: Person | None) -> Table:
    """With a board just here: the sender's own in a private chat, and else a shared one."""
    now, private = request.tx.now, request.chat.private
    players = [Player(request.sender, request.placement if private else None, acted=now)]
    if opponent:
        players.append(Player(opponent, has_moved=opponent.is_bot))
    if not private:
        terms = replace(terms, theme=terms.theme or request.profile.theme)
    table = Table.new(request.room.club, terms, players, now)
    return table if private else replace(table, shared=request.placement)


async def open_table(request: RequestContext, table: Table) -> None:
    await quotas.check_games(request)
    if table.stage is Stage.OPEN:
        await quotas.check_challenges(request)
    await save(request.tx, table)
    request.tx.schedule(Job.CLOCK.of(table.id))


async def seat_guest(request: RequestContext, table: Table, view: Placement | None) -> None:
    await quotas.check_games(request)
    await quotas.check_host(request, table.players[0].person)
    guest = Player(request.sender, view, acted=request.tx.now)
    await save(
        request.tx, dealer.begin(replace(table, players=(table.players[0], guest)), request.id)
    )
