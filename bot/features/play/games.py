"""Answer `/games`, and bring a board to where its player is."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal
from bot.delivery.posted import POSTED
from bot.features.play import board
from bot.features.play.listings import listing
from bot.tables.storage import is_shown_in, live_ids, load, repaint, reseat
from bot.tables.table import TABLE, Stage, Table
from bot.ui import quotas
from bot.ui.context import RequestContext
from bot.ui.which_table import MOST_LISTED, likely_terms, live_here


async def games(request: RequestContext, command: Command) -> Answer:
    """List open games, or fetch the board whose id a button or a link gives."""
    if table_id := command.words.strip():
        return await _go_to(request, await request.tx.get(TABLE, table_id[:12]))
    tables = await load(request.tx, await live_ids(request.store, request.sender.id))
    # A group is not told whom its members play elsewhere.
    own = [table for table in tables if request.chat.private or is_shown_in(table, request.room.id)]
    elsewhere, others = len(tables) - len(own), []
    if request.chat.private:
        # An invitation from inline mode may have been accepted before we could write here.
        repaint(request.tx, [table.id for table in own if is_shown_in(table, request.room.id)])
    else:
        seen = {table.id for table in own}
        others = [table for table in await live_here(request) if table.id not in seen]
    listed = sorted(
        own + others,
        key=lambda table: (
            table.seat_of(request.sender) is None,
            not awaits(request, table),
            table.stage is Stage.OPEN,
        ),
    )
    links = await _links(request, listed[:MOST_LISTED])
    usual_game = (await likely_terms(request)).rules.variant
    return Answer(
        screen=listing(request.sender, listed, links, elsewhere, usual_game), private=True
    )


async def _links(request: RequestContext, tables: list[Table]) -> dict[str, str]:
    """Link to others' boards where they are, which costs the group no message."""
    reader, links = request.store.reader(), {}
    await reader.fetch(*(POSTED.key(table.id) for table in tables))
    for table in tables:
        if table.shared and table.seat_of(request.sender) is None and not _is_apart(table):
            posted = await reader.get(POSTED, table.id)
            if posted and posted.message and posted.chat_id == request.chat.id:
                chat = replace(request.chat, thread=table.shared.thread)
                links[table.id] = request.platform.message_link(chat, posted.message)
    return links


def _is_apart(table: Table) -> bool:
    """Say whether a game that its group may watch is shown only on private boards."""
    boardless = table.stage is Stage.PLAYING or (bool(table.log) and not table.shared)
    return boardless and table.in_private and bool(table.watched_from)


async def _go_to(request: RequestContext, table: Table | None) -> Answer:
    here = table and request.room.id in (table.watched_from, table.shared and table.shared.room)
    if not table or not (here or table.seat_of(request.sender) is not None):
        raise Refusal(_("That is not one of your games. /games lists them."))
    if here and _is_apart(table):
        return Answer(screen=board.snapshot(table), private=True)
    return await fetch_board(request, table)


async def fetch_board(request: RequestContext, table: Table) -> Answer:
    """Give a player their own board in private, or return them to the shared one in its group."""
    seat, shared = table.seat_of(request.sender), table.shared
    own = None if seat is None else table.players[seat].view
    if shared and shared.room == request.room.id:
        await quotas.spend(request, quotas.OTHERS_BOARDS if seat is None else quotas.OWN_BOARDS)
        if seat is not None and own and table.stage is Stage.PLAYING:
            await quotas.check_boards(request)
            table = reseat(request.tx, table, seat, None)
        shown = await request.store.get(POSTED, table.id)
        if shown and shown.shut_out and seat is not None:
            shared = replace(shared, thread=request.chat.thread)
        await request.save(replace(table, shared=shared.anew()))
        if shared.thread != request.chat.thread:
            return Answer(_("Your board is posted again where the game began."))
        return Answer()
    if seat is None or not (request.chat.private or (own and own.room == request.room.id)):
        raise Refusal(_("That game is not on here. /games lists yours."))
    if not own and table.stage is not Stage.PLAYING:
        raise Refusal(_("Only a game that is being played can move to a private board."))
    view = replace(request.placement, postings=own.postings + 1 if own else 1)
    await request.save(reseat(request.tx, table, seat, view))
    return Answer()


def awaits(request: RequestContext, table: Table) -> bool:
    return table.stage is Stage.PLAYING and table.seat_of(request.sender) is table.game.actor
