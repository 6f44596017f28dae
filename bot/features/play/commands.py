"""Handle what is typed at a table: moves, `/board`, `/resign`, `/hint` and `/undo`."""

from bot.base.language import _
from bot.chat.intents import Command, Reply
from bot.chat.screen import Answer, Refusal, Screen
from bot.chat.text import Text, lines, phrase
from bot.features.play import coaching, games, invitations, tips, turns
from bot.features.play.cube_words import calls_in
from bot.tables.seat_options import seat_options
from bot.tables.storage import load
from bot.tables.table import Stage, Table
from bot.ui import seats, which_table
from bot.ui.context import RequestContext
from bot.ui.guide import show_the_board
from core import NardyError
from core.notation import begins_like_a_move
from core.position_ids import holds_position


async def move(request: RequestContext, typed: Command | Reply) -> Answer:
    """Play a typed move. Among several games, it goes to the only one in which it is legal."""
    tables = await which_table.meant(request, typed.reply_to)
    if not tables:
        raise Refusal(_(which_table.NO_GAME))
    on_turn = [table for table in tables if games.awaits(request, table)] or tables[:1]
    moved: list[tuple[Table, Table]] = []
    faults: list[Exception] = []
    for table in on_turn:
        try:
            moved.append((table, turns.typed(request, table, typed.words)))
        except (NardyError, Refusal) as fault:
            faults.append(fault)
    if not moved:
        raise faults[0]
    if len(moved) > 1:
        raise Refusal(
            _("That move fits more than one of your games. Use the buttons of its board.")
        )
    [(before, after)] = moved
    tips.learn(request, before, after)
    await request.save(_in_sight(request, after) if isinstance(typed, Reply) else after)
    return Answer(played=True)


async def reply(request: RequestContext, reply: Reply) -> Answer | None:
    """Take plain text as an invitation's code or a move. Talk is answered only in private."""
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
    if not playing:
        return None
    return Answer(screen=_what_i_understand(request, tables)) if request.chat.private else Answer()


def _what_i_understand(request: RequestContext, tables: list[Table]) -> Screen:
    text: list[Text | str] = [_("I didn't understand that.")]
    for table in tables:
        seat = table.seat_of(request.sender)
        if seat is not None and table.is_live and (turn := seat_options(table, seat).turn):
            how = _(
                "To move, tap a button under the board, or type a play like <code>{play}</code>"
            )
            text.append(phrase(how, play=turns.example(turn, seats.notation(request, table, seat))))
            break
    words = _(
        "You can type <code>help</code>, <code>hint</code>, <code>undo</code> or"
        " <code>resign</code>."
    )
    return Screen(lines([*text, phrase(words)]), ((show_the_board(),),))


def _in_sight(request: RequestContext, table: Table) -> Table:
    """Bring a private board below what was typed, where an edit might go unseen."""
    for viewer, view in table.placements.items():
        if request.chat.private and view.room == request.room.id:
            return table.with_placement(viewer, view.anew())
    return table


async def board(request: RequestContext, command: Command) -> Answer:
    tables = await which_table.meant(request, command.reply_to)
    if not tables:
        others = await which_table.live_here(request)
        here = [table for table in others if which_table.is_in_this_thread(request, table)]
        own = [table for table in here if table.seat_of(request.sender) is not None]
        found = own or [table for table in here if table.stage is Stage.PLAYING]
        tables = await load(request.tx, [table.id for table in found[:1]])
    if not tables:
        raise Refusal(_("No game is on here. Start one with /play or /bot."))
    return await which_table.run_on_one(request, "board", tables)


async def resign(request: RequestContext, command: Command) -> Answer:
    return await which_table.run_on_one(
        request, "resign", await which_table.meant(request, command.reply_to)
    )


async def hint(request: RequestContext, command: Command) -> Answer:
    if holds_position(command.words):
        raise Refusal(_("/hint is for your own game. For any other position, use /position."))
    tables = await which_table.meant(request, command.reply_to)
    on_turn = [table for table in tables if table.allows_hints and games.awaits(request, table)]
    return await which_table.run_on_one(request, "hint", on_turn or tables[:1])


async def hint_at(request: RequestContext, table: Table) -> Answer:
    return await coaching.hint(request, _in_sight(request, table))


async def undo(request: RequestContext, command: Command) -> Answer:
    tables = await which_table.meant(request, command.reply_to)
    begun = [
        table
        for table in tables
        if games.awaits(request, table) and (table.draft or table.coaching.stopped)
    ]
    return await which_table.run_on_one(request, "undo", begun or tables[:1])


async def undo_at(request: RequestContext, table: Table) -> Answer:
    await request.save(_in_sight(request, turns.undone(request, table)))
    return Answer()
