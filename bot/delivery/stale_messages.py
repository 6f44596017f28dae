"""Deleting the messages that are no longer a table's board."""

from bot.chat.buttons import Tap
from bot.delivery.posted import BOARD, board_id
from bot.rooms.rooms import ROOM, Room
from bot.store.transaction import Transaction
from bot.tables.jobs import Job
from bot.tables.table import TABLE
from bot.ui.context import Desk
from bot.ui.visit import Visit


def order_sweep(tx: Transaction, room: Room, thread: str, message: str) -> None:
    tx.schedule(Job.SWEEP.of(f"{message} {room.id} {thread}"))


async def sweep(desk: Desk, subject: str) -> None:
    message, room_id, thread = subject.split(" ", 2)
    if room := await desk.store.get(ROOM, room_id):
        platform, chat = desk.place(room, thread)
        async with desk.slot(platform, chat):
            await platform.delete(chat, message)


async def sweep_if_stray(visit: Visit, tap: Tap, message: str) -> None:
    """A post whose reply was lost is posted again, and we learn of the first only from a press."""
    table = await visit.tx.get(TABLE, tap.table)
    # A message with this turn's buttons may be a board that its painter has yet to note.
    if not table or tap.turn >= table.turn:
        return
    boards = [await visit.store.get(BOARD, board_id(table.id, viewer)) for viewer in table.views]
    here = [board.message for board in boards if board and board.chat_id == visit.chat.id]
    if here and message not in here:
        order_sweep(visit.tx, visit.room, visit.chat.thread, message)
