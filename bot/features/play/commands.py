"""Commands about one table, and working out which table a person means."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.base.language import _, mark
from bot.chat.buttons import BROKEN, Tap
from bot.chat.intents import Command, Reply
from bot.chat.refusal import Refusal
from bot.chat.screen import Answer
from bot.delivery.posted import TABLE_ID, message_key
from bot.features.history import exporting
from bot.features.play import coaching, games, questions, resigning, turns
from bot.features.play.cube_words import calls_in
from bot.features.review import asking
from bot.tables.storage import live_ids, load, past, save, tables_of
from bot.tables.table import Stage, Table
from bot.ui import guide
from bot.ui.visit import Visit
from core import NardyError
from core.notation import begins_like_a_move

_MOST_LOADED = 20
_NO_GAME = mark("You have no game here. Start one with /play or /bot.")


async def move(visit: Visit, typed: Command | Reply) -> Answer:
    """With several games to choose from, the move goes to the only one in which it is legal."""
    tables = await _meant(visit, typed.reply_to)
    if not tables:
        raise Refusal(_(_NO_GAME))
    on_turn = [table for table in tables if games.awaits(visit, table)] or tables[:1]
    moved: list[Table] = []
    faults: list[Exception] = []
    for table in on_turn:
        try:
            moved.append(turns.typed(visit, table, typed.words))
        except (NardyError, Refusal) as fault:
            faults.append(fault)
    if not moved:
        raise faults[0]
    if len(moved) > 1:
        raise Refusal(
            _("That move fits more than one of your games. Use the buttons of its board.")
        )
    await save(visit.tx, moved[0])
    return Answer(played=True)


async def reply(visit: Visit, reply: Reply) -> Answer:
    """People also reply to a board just to talk, and that gets no answer."""
    tables = await _meant(visit, reply.reply_to)
    playing = any(
        table.stage is Stage.PLAYING and table.seat_of(visit.sender) is not None for table in tables
    )
    calling = any(games.awaits(visit, table) and calls_in(table, reply.words) for table in tables)
    if calling or (playing and begins_like_a_move(reply.words)):
        return await move(visit, reply)
    if visit.chat.private and not playing:
        return Answer(screen=guide.welcome(visit.chat.private, visit.platform.group_link()))
    return Answer()


async def board(visit: Visit, command: Command) -> Answer:
    tables = await _meant(visit, command.reply_to)
    if not tables:
        others = await load(visit.tx, (await live_ids(visit.store, visit.room.id))[:_MOST_LOADED])
        here = [table for table in others if _is_in_this_thread(visit, table)]
        own = [table for table in here if table.seat_of(visit.sender) is not None]
        tables = (own or [table for table in here if table.stage is Stage.PLAYING])[:1]
    if not tables:
        raise Refusal(_("No game is on here. Start one with /play or /bot."))
    return await _on_one(visit, "board", tables)


async def resign(visit: Visit, command: Command) -> Answer:
    return await _on_one(visit, "resign", await _meant(visit, command.reply_to))


async def hint(visit: Visit, command: Command) -> Answer:
    tables = await _meant(visit, command.reply_to)
    on_turn = [table for table in tables if table.allows_hints and games.awaits(visit, table)]
    return await _on_one(visit, "hint", on_turn or tables[:1])


async def export(visit: Visit, command: Command) -> Answer:
    tables = await _meant(visit, command.reply_to)
    return await _on_one(visit, "export", tables or await _last_played(visit))


async def review(visit: Visit, command: Command) -> Answer:
    if command.file:
        return await asking.of_file(visit, command.file)
    tables = [table for table in await _meant(visit, command.reply_to) if table.games_finished]
    tables = tables or await _last_played(visit)
    if not tables:
        raise Refusal(_("You have no finished game here. To review a .mat file, send it to me."))
    return await _on_one(visit, "review", tables)


async def choose(visit: Visit, tap: Tap, table: Table) -> Answer:
    """The answer to "Which game?"."""
    name, _space, seat = tap.detail.partition(" ")
    if name not in _ON_A_TABLE:
        raise Refusal(_(BROKEN))
    if str(table.seat_of(visit.sender)) != seat:
        raise Refusal(_("This question is for someone else."))
    answer = await _ON_A_TABLE[name](visit, table)
    return replace(answer, replaces=name == "resign")


_ON_A_TABLE: dict[str, Callable[[Visit, Table], Awaitable[Answer]]] = {
    "board": games.fetch_board,
    "resign": resigning.ask,
    "hint": coaching.hint,
    "export": exporting.send,
    "review": asking.of_table,
}


async def _on_one(visit: Visit, name: str, tables: list[Table]) -> Answer:
    if not tables:
        raise Refusal(_(_NO_GAME))
    tables = [table for table in tables if _is_in_this_thread(visit, table)] or tables
    if len(tables) > 1:
        return Answer(screen=questions.which_game(visit.sender, name, tables), private=True)
    return await _ON_A_TABLE[name](visit, tables[0])


async def _meant(visit: Visit, reply_to: str) -> list[Table]:
    """The table whose board was replied to, or else the sender's matches in this room."""
    if reply_to and (shown := await visit.tx.get(TABLE_ID, message_key(visit.room, reply_to))):
        return await load(visit.tx, [shown])
    return await tables_of(visit.store, visit.tx, visit.room.id, visit.sender)


async def _last_played(visit: Visit) -> list[Table]:
    index = past(None if visit.chat.private else visit.room.id, visit.sender)
    return await load(visit.tx, await visit.store.ranked(index, count=1))


def _is_in_this_thread(visit: Visit, table: Table) -> bool:
    here = visit.room.id, visit.chat.thread
    return any((view.room, view.thread) == here for view in table.views.values())
