"""Delete the messages that are no longer a table's board."""

from bot.chat.buttons import ButtonData
from bot.delivery.posted import POSTED
from bot.rooms.rooms import ROOM, Room
from bot.store.job_queue import JobKind
from bot.store.transaction import Transaction
from bot.tables.storage import board_id
from bot.tables.table import TABLE
from bot.ui.context import JobContext, RequestContext

SWEEP = JobKind("sweep")


def schedule_deletion(tx: Transaction, room: Room, thread: str, message: str) -> None:
    tx.schedule(SWEEP.of(f"{message} {room.id} {thread}"))


async def delete(context: JobContext, subject: str) -> None:
    message, room_id, thread = subject.split(" ", 2)
    if room := await context.store.get(ROOM, room_id):
        platform, chat = context.locate(room, thread)
        async with context.slot(platform, chat):
            await platform.delete(chat, message)


async def delete_if_stale(request: RequestContext, data: ButtonData, message: str) -> None:
    """Delete a pressed message that duplicates the board.

    A post whose reply was lost is posted again, and we learn of the first one only from a press.
    """
    table = await request.tx.get(TABLE, data.table)
    # A message with this turn's buttons may be a board that its painter has yet to note.
    if not table or data.turn >= table.turn:
        return
    boards = [
        await request.store.get(POSTED, board_id(table.id, viewer)) for viewer in table.placements
    ]
    here = [board.message for board in boards if board and board.chat_id == request.chat.id]
    if here and message not in here:
        schedule_deletion(request.tx, request.room, request.chat.thread, message)
