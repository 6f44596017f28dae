"""The touch board and the chat's board are one table, with one clock."""

import pytest

from bot.adapters.touch.watching import SHOWN_WITHIN
from bot.rooms.terms import MatchClock
from bot.tables.storage import FOLLOW_TOUCH_EVERY
from tests.fakes import touch
from tests.fakes.touch_socket import play_turn

BEHIND = "this picture may be behind"
BANK, DELAY = MatchClock.BLITZ.bank(1), MatchClock.BLITZ.delay(on_touch=True)
CHAT_DELAY = MatchClock.BLITZ.delay(on_touch=False)


async def shown_turn(group):
    """Give the turn to which the move buttons in the chat belong."""
    board = await group.board()
    return int(board.data(board.moves[0]).split(":")[3])


def name_of(page):
    return page.view["players"][page.view["seat"]]["name"]


def mover_first(pages):
    return sorted(pages, key=lambda page: not page.view["graph"])


async def under_way(group, sockets, table_id):
    """Play on touch boards until the chat is behind. The mover's socket comes first."""
    pages = await sockets.players(table_id)
    for _ in range(2):
        await play_turn(group, pages)
        await group.settle()
    table = await play_turn(group, pages)
    assert await shown_turn(group) < table.turn
    return mover_first(pages)


@pytest.fixture
async def pages(group, sockets, table_id):
    return await under_way(group, sockets, table_id)


async def test_the_chat_follows_only_now_and_then_and_always_at_the_end(group, pages, clock):
    edits = group.api.calls.count("editMessageMedia")
    for _ in range(4):
        table = await play_turn(group, pages)
    await touch.pass_time(group, clock, FOLLOW_TOUCH_EVERY - 10)
    assert group.api.calls.count("editMessageMedia") == edits
    await touch.pass_time(group, clock, 10)
    assert group.api.calls.count("editMessageMedia") == edits + 1
    assert await shown_turn(group) == table.turn
    assert BEHIND in (await group.board()).text
    await play_turn(group, pages)
    await pages[0].resign()
    board = await group.board()
    assert "Rematch" in board.labels
    assert BEHIND not in board.text


async def hide(group, page):
    await page.send("visible", visible=False)


async def close(group, page):
    await page.close()


async def press_a_stale_button(group, page):
    assert await group.tap(name_of(page), (await group.board()).moves[0])


async def ask_for_the_board(group, page):
    await group.say(name_of(page), "/board")


@pytest.mark.parametrize("leave", [hide, close, press_a_stale_button, ask_for_the_board])
async def test_the_chat_catches_up_as_soon_as_a_player_goes_back_to_it(group, pages, leave):
    leaver, stayer = pages
    await leave(group, leaver)
    await stayer.until(lambda: not stayer.view["players"][leaver.view["seat"]]["present"])
    assert await shown_turn(group) == stayer.view["turn"]
    assert BEHIND not in (await group.board()).text


@pytest.mark.parametrize("leave", [hide, close])
async def test_a_player_with_another_board_in_view_has_not_left(
    group, sockets, table_id, pages, leave
):
    spare = await sockets.open(name_of(pages[0]), table_id)
    await leave(group, spare)
    await (spare if leave is hide else pages[0]).flush()
    await group.settle()
    assert (await touch.stored(group, table_id)).on_touch


async def test_a_spectators_board_command_brings_the_chat_up_to_date(group, table_id, pages):
    await group.say("Eve", "/board")
    assert await shown_turn(group) == pages[0].view["turn"]
    assert (await touch.stored(group, table_id)).on_touch


async def test_a_move_in_the_chat_reaches_the_sockets_and_the_answer_reaches_the_chat(
    group, sockets, table_id
):
    mover, waiter = pages = await sockets.players(table_id)
    table = await touch.play_in_the_chat(group, table_id)
    for page in pages:
        await page.shows(table)
    assert waiter.view["graph"]
    assert waiter.view["events"][-1]["play"]["seat"] == mover.view["seat"]
    assert (await play_turn(group, pages)).turn == await shown_turn(group)


async def test_a_turns_clock_starts_when_its_players_page_has_shown_it(group, sockets, clock):
    pages = await under_way(group, sockets, await touch.begin(group, "short blitz"))
    last, next_ = pages
    next_.reports = False
    table = await play_turn(group, pages)
    await next_.until(lambda: next_.clock["report"] == table.turn)
    await last.send("shown", turn=table.turn)
    await next_.send("shown", turn=table.turn - 1)
    for page in pages:
        await page.flush()
    await touch.pass_time(group, clock, SHOWN_WITHIN - 1)
    assert next_.clock["running"] is None
    await next_.send("shown", turn=table.turn)
    await last.until(lambda: last.clock["running"] == table.game.actor)
    assert (last.clock["left"], last.clock["delay"]) == ([BANK, BANK], DELAY)


async def test_a_page_that_never_reports_its_turn_cannot_stop_the_clock(group, sockets, clock):
    pages = await under_way(group, sockets, await touch.begin(group, "short blitz"))
    honest, silent = pages
    silent.reports = False
    table = await play_turn(group, pages)
    await silent.until(lambda: silent.clock["report"] == table.turn)
    await touch.pass_time(group, clock, SHOWN_WITHIN)
    await silent.send("ping")
    await honest.until(lambda: honest.clock["running"] == table.game.actor)
    assert await shown_turn(group) == table.turn
    await silent.send("visible", visible=True)
    await touch.pass_time(group, clock, BANK + CHAT_DELAY)
    await honest.until(lambda: honest.view["over"])
    assert honest.view["winner"] == honest.view["seat"]


async def test_closing_the_page_stops_no_clock_and_opening_it_again_gives_no_time(
    group, sockets, clock
):
    table_id = await touch.begin(group, "short blitz")
    leaver, stayer = await under_way(group, sockets, table_id)
    seat = leaver.view["seat"]
    await leaver.until(lambda: leaver.clock["running"] == seat and not leaver.clock["report"])
    await leaver.close()
    await stayer.until(lambda: not stayer.view["players"][seat]["present"])
    await group.settle()
    await touch.pass_time(group, clock, DELAY + 60)
    back = await sockets.open(name_of(leaver), table_id)
    assert (back.clock["left"][seat], back.clock["running"]) == (BANK - 60, seat)
    await back.close()
    await touch.pass_time(group, clock, BANK - 60)
    await stayer.until(lambda: stayer.view["over"])
    assert stayer.view["winner"] == stayer.view["seat"]
    assert (await touch.stored(group, table_id)).timed_out
