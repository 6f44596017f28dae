"""React to a private chat that refuses a board."""

from bot.delivery import stale_messages
from bot.delivery.posted import POSTED, MessagePlan
from bot.rooms.rooms import ROOM, close_room
from bot.store.transaction import Transaction
from bot.tables.storage import PAINT, board_id, parse_board_id, return_to_group
from bot.tables.table import TABLE


async def note_refusal(plan: MessagePlan, tx: Transaction) -> None:
    """Close the chat's room, and send a game that has just begun there back to its group."""
    await close_room(tx, plan.room.chat)
    if plan.if_refused:
        tx.schedule(PAINT.of(plan.if_refused))
    table = await tx.get(TABLE, plan.table.id) if plan.table else None
    if not table or not table.is_live or plan.posted.message:
        return
    if not table.began_in_private or not table.shared:
        return
    for viewer, view in table.placements.items():
        own = None if viewer is None else await tx.get(POSTED, board_id(table.id, viewer))
        if own and own.message and (room := await tx.get(ROOM, view.room)):
            stale_messages.schedule_deletion(tx, room, view.thread, own.message)
            tx.drop(POSTED, board_id(table.id, viewer))
    await return_to_group(tx, table)


async def is_withdrawn(tx: Transaction, board: str, plan: MessagePlan) -> bool:
    """Say whether a private board's game went back to its group while the board was on its way."""
    if not plan.table or not plan.table.began_in_private or plan.posted.message:
        return False
    table = await tx.get(TABLE, plan.table.id)
    return table is not None and parse_board_id(board)[1] not in table.placements
