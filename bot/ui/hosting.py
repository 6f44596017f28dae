"""Make a table and begin its match, for challenges, invitations and games against the bot."""

from dataclasses import replace

from bot.chat.intents import Person
from bot.rooms.profiles import Profile
from bot.rooms.rooms import Boards
from bot.rooms.terms import Terms
from bot.store.records import fingerprint
from bot.tables import dealer
from bot.tables.clock import CLOCK
from bot.tables.storage import start_match
from bot.tables.table import BotSettings, Placement, Player, Stage, Table
from bot.ui import newcomers, private_chats, quotas, which_table
from bot.ui.context import RequestContext
from bot.ui.fair_play import check_may_analyse
from core import Game, Seat


def new_table(request: RequestContext, terms: Terms, opponent: Person | None) -> Table:
    """Make a table with a board here: the sender's own in a private chat, else a shared one."""
    now, private = request.tx.now, request.chat.private
    players = [Player(request.sender, request.placement if private else None, acted=now)]
    if opponent:
        players.append(Player(opponent, has_moved=opponent.is_bot))
    if not private:
        terms = replace(terms, theme=terms.theme or request.profile.theme)
    table = Table.new(request.room.club, terms, players, now)
    return table if private else replace(table, shared=request.placement)


async def post_challenge(request: RequestContext, table: Table) -> None:
    await quotas.check_games(request)
    await quotas.check_challenges(request)
    await request.save(table)
    request.tx.schedule(CLOCK.of(table.id))


async def seat_guest(request: RequestContext, table: Table, view: Placement | None) -> Table:
    await quotas.check_games(request)
    await quotas.check_host(request, table.players[0].person)
    guest = Player(request.sender, view, acted=request.tx.now)
    table = await _ready(request, replace(table, players=(table.players[0], guest)))
    table = dealer.begin(table, _salt(request))
    await request.save(table)
    return table


async def begin_with_the_bot(request: RequestContext, table: Table, profile: Profile) -> None:
    await quotas.check_games(request)
    if table.has_own_start:
        # The bot, which has Black, would show its own play there.
        first = table.match.first or Game.start(table.terms.rules, Seat.BLACK)
        await check_may_analyse(request, first)
    table = await _ready(request, replace(table, bot=BotSettings(profile.level, profile.coach)))
    await start_match(request.tx, table, _salt(request), request.hooks)


def _salt(request: RequestContext) -> str:
    """Hash the request's id, which may hold its sender's, as the salt goes into exported files."""
    return fingerprint(request.id, 16)


async def _ready(request: RequestContext, table: Table) -> Table:
    """Settle, before the first roll, who is new to the game and where the boards go."""
    return await _with_private_boards(request, await newcomers.noted(request, table))


async def _with_private_boards(request: RequestContext, table: Table) -> Table:
    """Spare a group's game its rate limit, if every player has a private chat with us."""
    if request.chat.private or not table.shared or not await _wants_private_boards(request):
        return table
    people = [seat for seat in Seat if not table.person(seat).is_bot]
    views = {seat: await private_chats.known(request, table.person(seat)) for seat in people}
    if not all(views.values()):
        return table
    for seat, view in views.items():
        table = table.with_player(seat, view=table.players[seat].view or view)
    return replace(table, began_in_private=True)


async def _wants_private_boards(request: RequestContext) -> bool:
    most = request.platform.most_active_boards
    if request.room.boards is not Boards.AUTO or most is None:
        return request.room.boards is Boards.PRIVATE
    live = (each for each in await which_table.live_here(request) if each.stage is Stage.PLAYING)
    return sum(not each.in_private and not each.on_touch for each in live) >= most
