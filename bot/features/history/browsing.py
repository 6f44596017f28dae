"""Answer `/history`. All the state is in the words of the command, and so in its buttons:

history [PAGE [OWNER]]
history TABLE [GAME [STEP [WAY]]]
history TABLE list | export | review | gif GAME
"""

import asyncio
import re

from bot.base.language import _
from bot.chat.buttons import BROKEN, ButtonData
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal, Screen
from bot.chat.text import phrase
from bot.features.history import animation, screens
from bot.features.history.replay import moment_scene, moments
from bot.features.history.screens import LEAP, PAGE
from bot.tables.storage import load, past
from bot.tables.table import TABLE, Table
from bot.ui import seats
from bot.ui.aliases import in_english
from bot.ui.context import RequestContext
from bot.ui.guide import only_ones_own
from bot.ui.labels import versus
from core import Seat

_TABLE_ID = re.compile("[0-9a-f]{12}")
_NUMBER = re.compile("[0-9]{1,6}")
_STRIDES = {"back": -1, "next": 1, "rewind": -LEAP, "skip": LEAP}


async def history(request: RequestContext, command: Command) -> Answer:
    only_ones_own(command)
    match re.findall(r"[^\s,.\ufeff]+", command.words.lower()):
        case [table_id, *words] if _TABLE_ID.fullmatch(table_id):
            return await _of_match(request, await _past_match(request, table_id), words, command)
        case []:
            return await _list(request, 1, command)
        case [page] if _NUMBER.fullmatch(page):
            return await _list(request, int(page), command)
        case [word, page] if in_english(word) == "page" and _NUMBER.fullmatch(page):
            return await _list(request, int(page), command)
        case [page, owner] if command.pressed and _NUMBER.fullmatch(page):
            if owner != screens.owner_mark(request.sender):
                raise Refusal(_("That list is somebody else's. Send /history for your own."))
            return await _list(request, int(page), command)
    raise Refusal(_("Send /history for your past matches, or /history 2 for their second page."))


def _index(request: RequestContext) -> str:
    return past(None if request.chat.private else request.room.club, request.sender)


async def _list(request: RequestContext, page: int, command: Command) -> Answer:
    index = _index(request)
    pages = -(-await request.store.size(index) // PAGE)
    if not pages and command.pressed:
        # The button may be under a match that others are looking at.
        raise Refusal(_("You have no past matches here."))
    if not pages:
        return Answer(
            screen=screens.no_matches(request.chat.private, request.room.defaults.rules.variant)
        )
    page = min(max(page, 1), pages)
    ids = await request.store.ranked(index, (page - 1) * PAGE, PAGE)
    seated = [(table, table.seat_of(request.sender)) for table in await load(request.tx, ids)]
    matches = [(table, seat) for table, seat in seated if seat is not None]
    return Answer(screen=screens.match_list(request.sender, matches, page, pages))


async def _past_match(request: RequestContext, table_id: str) -> Table:
    """Load a past match. Its players may open it anywhere, and others only in its group."""
    table = await request.tx.get(TABLE, table_id)
    group = None if request.chat.private else request.room.club
    if not table or (table.room != group and table.seat_of(request.sender) is None):
        if request.chat.private:
            text = _("You have no such match in /history. Watch other people's in their group.")
            raise Refusal(text)
        raise Refusal(_("There is no such match among yours or this chat's. See /history."))
    if table.is_live:
        raise Refusal(_("That match is not over yet."))
    if not table.log:
        raise Refusal(_("That match never began."))
    return table


async def _of_match(
    request: RequestContext, table: Table, words: list[str], command: Command
) -> Answer:
    seat = table.seat_of(request.sender)
    seen_from = seat if seat is not None and request.chat.private else Seat.WHITE
    match words:
        case ["list"]:
            place = await request.store.place(_index(request), table.id)
            return await _list(request, (place or 0) // PAGE + 1, command)
        case ["export" | "review"] if seat is None:
            raise Refusal(_("Only its players can export or review a match."))
        case ["export" | "review" as name]:
            return await request.table_commands[name](request, table)
        case ["gif", game]:
            return await animation.order(request, table, _number(game, 1, table.games), seen_from)
    return await _step(request, table, words, seen_from)


async def _step(request: RequestContext, table: Table, words: list[str], seen_from: Seat) -> Answer:
    game = _number(words[0], 1, table.games) if words else 1
    shown = await asyncio.to_thread(moments, table, game)
    step = _number(words[1], 0, len(shown) - 1) if words[1:] else 0
    if way := " ".join(words[2:]):
        to = _moved(step, len(shown) - 1, way)
        if to == step:
            game = _neighbour(table, game, way, at_start=not step)
            shown = await asyncio.to_thread(moments, table, game)
            to = len(shown) - 1 if not step else 0
        step = to
    # A group's few edits a minute are better spent on its live boards.
    rationed = not request.chat.private and request.platform.most_active_boards is not None
    link = request.platform.link(f"history_{table.id}") if rationed else ""
    screen = await asyncio.to_thread(screens.step_screen, table, game, shown, step, seen_from, link)
    echo = screens.whereabouts(table, game, step, len(shown) - 1) if rationed and way else ""
    return Answer(echo=echo, screen=screen)


def _moved(step: int, last: int, way: str) -> int:
    strides = {**_STRIDES, "first": -last, "last": last}
    if way not in strides:
        raise _no_such_step()
    return min(max(step + strides[way], 0), last)


def _neighbour(table: Table, game: int, way: str, at_start: bool) -> int:
    """Return the game past either end of this one. With none, refuse, which costs no edit."""
    to = game - 1 if at_start else game + 1
    if way not in _STRIDES or not 1 <= to <= table.games:
        raise Refusal(_("This is the start of the game.") if at_start else _("The game ends here."))
    return to


def _number(word: str, least: int, most: int) -> int:
    if not _NUMBER.fullmatch(word) or not least <= int(word) <= most:
        raise _no_such_step()
    return int(word)


def _no_such_step() -> Refusal:
    return Refusal(_("That match has no such game or step. Open it again from /history."))


async def last_position(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    """Show how a game ended. The button has the game's number in place of a turn."""
    seat = seats.player(request, table)
    if not 1 <= data.turn <= table.games_finished:
        raise Refusal(_(BROKEN))
    end = (await asyncio.to_thread(moments, table, data.turn))[-1]
    if table.players[seat].view:
        scene = moment_scene(seats.numbered(table, request.profile), end, seat)
    else:
        scene = moment_scene(table, end, Seat.WHITE)
    caption = phrase(_("{players}\nHow game {n} ended"), players=versus(table), n=data.turn)
    screen = Screen(caption, scene=scene).themed(request.profile.theme or table.terms.theme)
    return Answer(screen=screen, private=True)
