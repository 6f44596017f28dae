"""A post whose reply was lost is posted again, and we learn of the first only from a press."""

from bot.play.boards import BOARD, board_id
from bot.play.jobs import Job
from bot.play.table import TABLE
from bot.play.taps import Tap
from bot.play.visit import Visit


async def sweep_if_stray(visit: Visit, tap: Tap, message: str) -> None:
    """A message with this turn's buttons may be a board that its painter has yet to note."""
    table = await visit.tx.get(TABLE, tap.table)
    if not table or tap.turn >= table.turn:
        return
    boards = [await visit.store.get(BOARD, board_id(table.id, viewer)) for viewer in table.views]
    here = [board.message for board in boards if board and board.chat_id == visit.chat.id]
    if here and message not in here:
        visit.tx.schedule(Job.SWEEP.of(f"{message} {visit.room.id} {visit.chat.thread}"))
