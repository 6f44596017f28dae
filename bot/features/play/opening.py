"""Answer Open board with a person's own way into the touch board."""

from bot.base.language import _
from bot.chat.buttons import ButtonData
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal
from bot.rooms.rooms import ROOM
from bot.tables.table import TABLE, Table
from bot.ui.context import RequestContext


async def press(request: RequestContext, data: ButtonData) -> Answer:
    return await _let_in(request, data.table)


async def follow_link(request: RequestContext, command: Command) -> Answer:
    """Answer the link that leads from a group to the private chat. The game stays where it is."""
    return await _let_in(request, command.words.strip()[:12])


async def _let_in(request: RequestContext, table_id: str) -> Answer:
    if not (touch_board := request.platform.touch_board):
        raise Refusal(_("I have no touch board just now. Play with the buttons in the chat."))
    table = await request.tx.get(TABLE, table_id)
    # A private game is refused in the same words as one that does not exist.
    if not table or not table.log or not await _may_open(request, table):
        raise Refusal(_("That is not one of your games. /games lists them."))
    room = "" if request.chat.private else request.room.id
    screen = touch_board.entrance(request.chat, table.id, request.sender, room)
    return Answer(screen=screen, private=True)


async def _may_open(request: RequestContext, table: Table) -> bool:
    """Admit the players, and anyone to a group's game. The touch board checks who is a member."""
    if table.seat_of(request.sender) is not None:
        return True
    group = await request.tx.get(ROOM, table.watched_from)
    return group is not None and group.chat.platform == request.chat.platform
