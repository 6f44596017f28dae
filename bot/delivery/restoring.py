"""After a restore, the chats may show moves that were made after the backup."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice

from bot.delivery.posted import BOARD
from bot.store.archive import Archive
from bot.store.records import NewerData
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.jobs import Job

_A_SECOND = 10
"""Boards. That leaves most of a platform's rate limit to those who are playing."""
_AT_ONCE = 200


async def redraw_boards(store: Store, archive: Archive) -> None:
    """Only a live table's board is kept with no expiry."""
    prefix = BOARD.key("")
    live = (
        entry.key.removeprefix(prefix)
        for entry in archive
        if entry.key.startswith(prefix) and entry.expires is None
    )
    for ahead in count(step=_AT_ONCE):
        if not (board_ids := list(islice(live, _AT_ONCE))):
            return
        await store.transact(partial(_redraw, board_ids, ahead))


async def _redraw(board_ids: Sequence[str], ahead: int, tx: Transaction) -> None:
    await tx.fetch(*map(BOARD.key, board_ids))
    for place, board_id in enumerate(board_ids, ahead):
        try:
            board = await tx.get(BOARD, board_id)
        except NewerData:
            continue
        if board:
            tx.put(BOARD, board_id, replace(board, digest=""))
            tx.schedule(Job.PAINT.of(board_id), tx.now + place / _A_SECOND)
