"""Offer the touch board under a chat's board, and give a person their own way into it."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import MOST_BUTTONS, Button, ButtonData
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal, Screen
from bot.rooms.rooms import ROOM
from bot.tables.table import TABLE, Table
from bot.ui.context import RequestContext


def with_button(screen: Screen, table: Table, button: Button, *, crowded: bool) -> Screen:
    """Add Open board to a live board, and say so if the picture lags or the group is slow."""
    if table.on_touch:
        note = _("This game is being played on the touch board, so this picture may be behind.")
        screen = replace(screen, caption=(*screen.caption, "\n", note))
    elif crowded:
        note = _("Boards are slow in a busy group. Tap Open board to play with no waiting.")
        screen = replace(screen, caption=(*screen.caption, "\n", note))
    if sum(map(len, screen.buttons)) >= MOST_BUTTONS:
        return screen
    return replace(screen, buttons=(*screen.buttons, (button,)))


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
