"""Take a position by `/position` or pasted in private, and the presses under its answer."""

import re
import secrets
from dataclasses import replace

from bot.base.language import _, mark
from bot.base.time import DAY
from bot.chat.buttons import BROKEN, ButtonData
from bot.chat.intents import NARDY, Command, Reply
from bot.chat.screen import Answer, Refusal
from bot.features.position import screens
from bot.features.position.problem import ANALYSE, PROBLEM, Problem, note_part, save
from bot.tables.rated_positions import bears_on_game_in
from bot.tables.storage import tables_of
from bot.ui import hosting, newcomers, quotas
from bot.ui.aliases import in_english
from bot.ui.context import RequestContext
from bot.ui.fair_play import check_may_analyse
from core import Game, Seat
from core.games import GAME_SPECS
from core.position_ids import holds_position, read_position, write_text

NEW_POSITIONS = quotas.Quota(
    "positions",
    500,
    DAY,
    mark("You have reached the limit of {most} positions a day. Ask tomorrow."),
)
_ENGINE_PATIENCE = 3.0
"""The message waits this many seconds for its analysis, so that both usually cost one post."""
_DOUBLE_TAP = 5
_NOT_LATIN = re.compile(r"[^\W\x00-\x7f]+")


async def ask(request: RequestContext, command: Command) -> Answer:
    if not command.words.strip():
        return Answer(screen=screens.how_to(), private=True)
    return await _pose(request, command.words)


async def reply(request: RequestContext, reply: Reply) -> Answer | None:
    if request.chat.private and holds_position(reply.words):
        return await _pose(request, reply.words)
    return None


async def _pose(request: RequestContext, words: str) -> Answer:
    defaults, private = request.room.defaults, request.chat.private
    # An id's letters have a case, so only a word such as a game's Russian name is translated.
    words = _NOT_LATIN.sub(lambda word: in_english(word[0].lower()), words)
    snapshot = read_position(words, defaults.rules.variant)
    await quotas.spend(request, NEW_POSITIONS)
    await check_fair(request, snapshot.game)
    numbers = (request.profile.numbers if private else None) or defaults.numbers
    problem = Problem(
        secrets.token_hex(6),
        write_text(snapshot),
        request.placement,
        GAME_SPECS[snapshot.game.rules.variant].numbering(numbers),
        request.sender.id,
        request.tx.now,
        hidden=not private,
    )
    await quotas.join_the_queue(request, ANALYSE, problem.id)
    await note_part(request.tx, request.sender, problem)
    save(request.tx, problem, _ENGINE_PATIENCE)
    request.tx.schedule(ANALYSE.of(problem.id))
    return Answer(echo=_("Let me look…"))


async def check_fair(request: RequestContext, game: Game) -> None:
    """Refuse to show what would help the sender, or this group's players, in a rated game."""
    await check_may_analyse(request, game)
    if not request.chat.private and await bears_on_game_in(request.store, request.room.id, game):
        raise Refusal(_("That position stands in a rated game here. Ask again later."))


async def pressed(request: RequestContext, data: ButtonData) -> Problem:
    problem = await request.tx.get(PROBLEM, data.table)
    if not problem or problem.view.room != request.room.id:
        raise Refusal(_("That position is no longer kept. Send its id again with /position."))
    return problem


async def show(request: RequestContext, data: ButtonData) -> Answer:
    """Picture the play whose number is the button's turn, or none, with or without the figures."""
    problem = await pressed(request, data)
    if problem.hidden or not problem.analysis or data.turn > len(problem.analysis.plays):
        raise Refusal(_(BROKEN))
    await check_fair(request, problem.snapshot.game)
    pictured = data.turn - 1 if data.turn else None
    shown = replace(problem, pictured=pictured, figures=data.detail == screens.FIGURES)
    if shown != problem:
        save(request.tx, shown)
    return Answer()


async def play_on(request: RequestContext, data: ButtonData) -> Answer:
    """Start a game from the position. The presser has the side that must decide, as White."""
    snapshot = (await pressed(request, data)).snapshot
    await check_fair(request, snapshot.game)
    if snapshot.game.actor is not Seat.WHITE:
        snapshot = snapshot.with_seats_swapped()
    start = write_text(snapshot._replace(jacoby=False))
    begun = await tables_of(request.store, request.tx, request.room.id, request.sender)
    if any(each.start == start and request.tx.now < each.created + _DOUBLE_TAP for each in begun):
        return Answer()
    table = hosting.new_table(request, request.room.defaults, NARDY).starting_from(start)
    await hosting.begin_with_the_bot(request, table, await newcomers.met(request, request.sender))
    if snapshot.jacoby and snapshot.game.cube and snapshot.game.cube.owner is None:
        return Answer(_("Game on! I play without the Jacoby rule, so gammons count."))
    return Answer(echo=_("Game on!"))
