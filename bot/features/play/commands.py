"""Commands about one table, and working out which table a person means."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.base.language import _, mark
from bot.chat.buttons import BROKEN, ButtonData
from bot.chat.intents import Command, Reply
from bot.chat.screen import Answer, Refusal
from bot.features.account.guide import welcome
from bot.features.history import exporting
from bot.features.play import coaching, games, resigning, turns
from bot.features.play.cube_words import calls_in
from bot.features.review import asking
from bot.tables.storage import TABLE_ID, live_ids, load, message_key, past, save, tables_of
from bot.tables.table import Stage, Table
from bot.ui.context import RequestContext
from bot.ui.which_table import which_game
from core import NardyError
from core.notation import begins_like_a_move

_MOST_LOADED = 20
_NO_GAME = mark("You have no game here. Start one with /play or /bot.")


async def move(request: RequestContext, typed: Command | Reply) -> Answer:
    """With several games to choose from, the move goes to the only one in which it is legal."""
    tables = await _meant(request, typed.reply_to)
    if not tables:
        raise Refusal(_(_NO_GAME))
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
    await save(request.tx, moved[0])
    return Answer(played=True)


async def reply(request: RequestContext, reply: Reply) -> Answer:
    """People also reply to a board just to talk, and that gets no answer."""
    tables = await _meant(request, reply.reply_to)
    playing = any(
        table.stage is Stage.PLAYING and table.seat_of(request.sender) is not None
        for table in tables
    )
    calling = any(games.awaits(request, table) and calls_in(table, reply.words) for table in tables)
    if calling or (playing and begins_like_a_move(reply.words)):
        return await move(request, reply)
    if request.chat.private and not playing:
        return Answer(screen=welcome(request.chat.private, request.platform.group_link()))
    return Answer()


async def board(request: RequestContext, command: Command) -> Answer:
    tables = await _meant(request, command.reply_to)
    if not tables:
        others = await load(
            request.tx, (await live_ids(request.store, request.room.id))[:_MOST_LOADED]
        )
        here = [table for table in others if _is_in_this_thread(request, table)]
        own = [table for table in here if table.seat_of(request.sender) is not None]
        tables = (own or [table for table in here if table.stage is Stage.PLAYING])[:1]
    if not tables:
        raise Refusal(_("No game is on here. Start one with /play or /bot."))
    return await _on_one(request, "board", tables)


async def resign(request: RequestContext, command: Command) -> Answer:
    return await _on_one(request, "resign", await _meant(request, command.reply_to))


async def hint(request: RequestContext, command: Command) -> Answer:
    tables = await _meant(request, command.reply_to)
    on_turn = [table for table in tables if table.allows_hints and games.awaits(request, table)]
    return await _on_one(request, "hint", on_turn or tables[:1])


async def export(request: RequestContext, command: Command) -> Answer:
    tables = await _meant(request, command.reply_to)
    return await _on_one(request, "export", tables or await _last_played(request))


async def review(request: RequestContext, command: Command) -> Answer:
    if command.file:
        return await asking.of_file(request, command.file)
    tables = [table for table in await _meant(request, command.reply_to) if table.games_finished]
    tables = tables or await _last_played(request)
    if not tables:
        raise Refusal(_("You have no finished game here. To review a .mat file, send it to me."))
    return await _on_one(request, "review", tables)


async def choose(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    """The answer to "Which game?"."""
    name, _space, seat = data.detail.partition(" ")
    if name not in _ON_A_TABLE:
        raise Refusal(_(BROKEN))
    if str(table.seat_of(request.sender)) != seat:
        raise Refusal(_("This question is for someone else."))
    answer = await _ON_A_TABLE[name](request, table)
    return replace(answer, replaces=name == "resign")


_ON_A_TABLE: dict[str, Callable[[RequestContext, Table], Awaitable[Answer]]] = {
    "board": games.fetch_board,
    "resign": resigning.ask,
    "hint": coaching.hint,
    "export": exporting.send,
    "review": asking.of_table,
}


async def _on_one(request: RequestContext, name: str, tables: list[Table]) -> Answer:
    if not tables:
        raise Refusal(_(_NO_GAME))
    tables = [table for table in tables if _is_in_this_thread(request, table)] or tables
    if len(tables) > 1:
        return Answer(screen=which_game(request.sender, name, tables), private=True)
    return await _ON_A_TABLE[name](request, tables[0])


async def _meant(request: RequestContext, reply_to: str) -> list[Table]:
    """The table whose board was replied to, or else the sender's matches in this room."""
    if reply_to and (shown := await request.tx.get(TABLE_ID, message_key(request.room, reply_to))):
        return await load(request.tx, [shown])
    return await tables_of(request.store, request.tx, request.room.id, request.sender)


async def _last_played(request: RequestContext) -> list[Table]:
    index = past(None if request.chat.private else request.room.id, request.sender)
    return await load(request.tx, await request.store.ranked(index, count=1))


def _is_in_this_thread(request: RequestContext, table: Table) -> bool:
    here = request.room.id, request.chat.thread
    return any((view.room, view.thread) == here for view in table.placements.values())
