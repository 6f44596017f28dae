"""Handle what is typed at a table: moves, `/board`, `/resign` and `/hint`."""

from bot.base.language import _
from bot.chat.intents import Command, Reply
from bot.chat.screen import Answer, Refusal
from bot.features.play import games, invitations, turns
from bot.features.play.cube_words import calls_in
from bot.tables.storage import live_ids, load
from bot.tables.table import Stage, Table
from bot.ui import which_table
from bot.ui.context import RequestContext
from core import NardyError
from core.notation import begins_like_a_move

_MOST_LOADED = 20


async def move(request: RequestContext, typed: Command | Reply) -> Answer:
    """Play a typed move. Among several games, it goes to the only one in which it is legal."""
    tables = await which_table.meant(request, typed.reply_to)
    if not tables:
        raise Refusal(_(which_table.NO_GAME))
    on_turn = [table for table in tables if games.awaits(request, table)] or tables[:1]
    moved: list[Table] = []
    faults: list[Exception] = []
    for table in on_turn:
        try:
            moved.append(turns.typed(request, table, typed.words))
        except (NardyError, Refusal) as fault:
            faults.append(fault)
    if not moved:
        raise faults[0]
    if len(moved) > 1:
        raise Refusal(
            _("That move fits more than one of your games. Use the buttons of its board.")
        )
    await request.save(moved[0])
    return Answer(played=True)


async def reply(request: RequestContext, reply: Reply) -> Answer | None:
    """Take plain text as an invitation's code or a move. A player's talk gets no answer."""
    if request.chat.private and invitations.is_a_code(reply.words):
        return await invitations.join(request, reply)
    tables = await which_table.meant(request, reply.reply_to)
    playing = any(
        table.stage is Stage.PLAYING and table.seat_of(request.sender) is not None
        for table in tables
    )
    calling = any(games.awaits(request, table) and calls_in(table, reply.words) for table in tables)
    if calling or (playing and begins_like_a_move(reply.words)):
        return await move(request, reply)
    return Answer() if playing else None


async def board(request: RequestContext, command: Command) -> Answer:
    tables = await which_table.meant(request, command.reply_to)
    if not tables:
        others = await load(
            request.tx, (await live_ids(request.store, request.room.id))[:_MOST_LOADED]
        )
        here = [table for table in others if which_table.is_in_this_thread(request, table)]
        own = [table for table in here if table.seat_of(request.sender) is not None]
        tables = (own or [table for table in here if table.stage is Stage.PLAYING])[:1]
    if not tables:
        raise Refusal(_("No game is on here. Start one with /play or /bot."))
    return await which_table.run_on_one(request, "board", tables)


async def resign(request: RequestContext, command: Command) -> Answer:
    return await which_table.run_on_one(
        request, "resign", await which_table.meant(request, command.reply_to)
    )


async def hint(request: RequestContext, command: Command) -> Answer:
    tables = await which_table.meant(request, command.reply_to)
    on_turn = [table for table in tables if table.allows_hints and games.awaits(request, table)]
    return await which_table.run_on_one(request, "hint", on_turn or tables[:1])
