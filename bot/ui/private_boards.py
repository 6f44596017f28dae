"""Decide whether a group's game starts on private boards, which its rate limit does not slow."""

from dataclasses import replace

from bot.rooms.rooms import Boards
from bot.tables.table import Stage, Table
from bot.ui import private_chats, which_table
from bot.ui.context import RequestContext
from core import Seat


async def placed(request: RequestContext, table: Table) -> Table:
    """Give all the people at a table that is about to begin their own boards, or none of them."""
    if request.chat.private or not table.shared or not await _wanted(request):
        return table
    people = [seat for seat in Seat if not table.person(seat).is_bot]
    views = {seat: await private_chats.known(request, table.person(seat)) for seat in people}
    if not all(views.values()):
        return table
    for seat, view in views.items():
        table = table.with_player(seat, view=table.players[seat].view or view)
    return replace(table, began_in_private=True)


async def _wanted(request: RequestContext) -> bool:
    most = request.platform.most_active_boards
    if request.room.boards is not Boards.AUTO or most is None:
        return request.room.boards is Boards.PRIVATE
    live = (each for each in await which_table.live_here(request) if each.stage is Stage.PLAYING)
    return sum(not each.in_private and not each.on_touch for each in live) >= most
