"""`/games`, and bringing a board to where its player is."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.intents import Command
from bot.chat.refusal import Refusal
from bot.chat.screen import Answer
from bot.delivery.posted import BOARD
from bot.features.play import open_games
from bot.tables.storage import is_shown_in, live_ids, load, repaint, reseat, save
from bot.tables.table import TABLE, Stage, Table
from bot.ui.visit import Visit


async def games(visit: Visit, command: Command) -> Answer:
    """With a table's id, as buttons and links give it, the board is fetched."""
    if table_id := command.words.strip():
        table = await visit.tx.get(TABLE, table_id[:12])
        if not table or table.seat_of(visit.sender) is None:
            raise Refusal(_("That is not one of your games. /games lists them."))
        return await fetch_board(visit, table)
    tables = await load(visit.tx, await live_ids(visit.store, visit.sender.id))
    # A group is not told whom its members play elsewhere.
    listed = [table for table in tables if visit.chat.private or is_shown_in(table, visit.room.id)]
    if visit.chat.private:
        # An invitation from inline mode may have been accepted before we could write here.
        repaint(visit.tx, [table.id for table in listed if is_shown_in(table, visit.room.id)])
    listed.sort(key=lambda table: (not awaits(visit, table), table.stage is Stage.OPEN))
    screen = open_games.listing(visit.sender, listed, elsewhere=len(tables) - len(listed))
    return Answer(screen=screen, private=True)


async def fetch_board(visit: Visit, table: Table) -> Answer:
    """In private, a player gets a board of their own. In its group, they return to the shared."""
    seat, shared = table.seat_of(visit.sender), table.shared
    own = None if seat is None else table.players[seat].view
    if shared and shared.room == visit.room.id:
        if seat is not None and table.stage is Stage.PLAYING:
            table = reseat(visit.tx, table, seat, None)
        shown = await visit.store.get(BOARD, table.id)
        if shown and shown.shut_out and seat is not None:
            shared = replace(shared, thread=visit.chat.thread)
        await save(visit.tx, replace(table, shared=shared.anew()))
        if shared.thread != visit.chat.thread:
            return Answer(_("Your board is posted again where the game began."))
        return Answer()
    if seat is None or not (visit.chat.private or (own and own.room == visit.room.id)):
        raise Refusal(_("That game is not on here. /games lists yours."))
    if not own and table.stage is not Stage.PLAYING:
        raise Refusal(_("Only a game that is being played can move to a private board."))
    view = replace(visit.view, postings=own.postings + 1 if own else 1)
    await save(visit.tx, reseat(visit.tx, table, seat, view))
    return Answer()


def awaits(visit: Visit, table: Table) -> bool:
    return table.stage is Stage.PLAYING and table.seat_of(visit.sender) is table.game.actor
