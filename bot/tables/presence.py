"""Record that a player has the touch board in front of them, and that it has shown their turn."""

from functools import partial

from bot.chat.intents import Person
from bot.store.transaction import Transaction
from bot.tables import clock
from bot.tables.storage import repaint
from bot.tables.table import TABLE, Stage
from core import Seat


async def set_presence(tx: Transaction, table_id: str, seat: Seat, *, on_touch: bool) -> None:
    """Note where a player is. When they leave the touch board, the chat's board catches up."""
    table = await tx.get(TABLE, table_id)
    if not table or table.stage is not Stage.PLAYING or table.players[seat].on_touch == on_touch:
        return
    tx.put(TABLE, table_id, table.with_player(seat, on_touch=on_touch))
    if not on_touch:
        repaint(tx, [table_id])


async def return_to_chat(tx: Transaction, table_id: str, person: Person) -> None:
    """Note that a person has pressed a button in the chat, where the board may be behind."""
    table = await tx.get(TABLE, table_id)
    if table and (seat := table.seat_of(person)) is not None:
        await set_presence(tx, table_id, seat, on_touch=False)


async def note_shown(tx: Transaction, table_id: str, turn: int) -> None:
    """Start the clock of the player on turn, who has just been shown that turn."""
    table = await tx.get(TABLE, table_id)
    if table and table.stage is Stage.PLAYING and table.turn == turn:
        now = (await clock.awaited_uptime(tx, table)).at(tx.now)
        await clock.set_timer(tx, table, partial(clock.painted, since=now, seen=True), now)
