import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import pytest

from bot.app.features import HOOKS, PLANNERS
from bot.chat.intents import Command, Migration, Press
from bot.chat.platform import ChatForbidden, Outage, RateLimited
from bot.delivery.delivery_state import LATE_EDITS_LAND_IN, record
from bot.delivery.painter import paint, plan_message
from bot.delivery.posted import POSTED
from bot.features.lobby.searches import MESSAGE as SEARCH_MESSAGE
from bot.store.job_queue import LEASE
from bot.store.transaction import Transaction
from bot.tables.clock import CLOCK, TIMER, painted
from bot.tables.storage import PAINT
from bot.ui.context import JobContext
from tests.fakes.club import ANN, BOB, GROUP, Club, private, running
from tests.fakes.positions import FEW, MANY


@pytest.fixture
async def board(club):
    board = await club.start()
    await club.arrange(board, FEW, "2-1")
    return board


async def test_no_planner_reads_for_a_message_that_is_not_its_own(club, board, monkeypatch):
    table_id, kinds, get = (await club.table(board)).id, set(), Transaction.get

    async def noting(tx, kind, record_id):
        if tx is reader:
            kinds.add(kind.name)
        return await get(tx, kind, record_id)

    monkeypatch.setattr(Transaction, "get", noting)
    context, reader = JobContext(club.store, {club.name: club}, HOOKS), club.store.reader()
    assert await plan_message(PLANNERS, context, table_id, reader)
    assert kinds == {"table", "room", "board", "profile"}

    await club.say(ANN, "/find", private(ANN))
    [search] = await club.store._redis.keys(POSTED.key(f"{SEARCH_MESSAGE}*"))
    kinds.clear()
    reader = club.store.reader()
    assert await plan_message(PLANNERS, context, search.decode().split(":")[-1], reader)
    assert kinds == {"search", "room", "board"}


async def test_only_the_newest_of_the_unsent_boards_is_sent(club, board):
    await club.arrange(board, MANY, "2-1")
    opened = asyncio.Event()

    @asynccontextmanager
    async def line(chat, **how):
        await opened.wait()
        yield

    club.slot, sent = line, club.sent
    for label in ("1→3", "2→4", "3→5", "4→6"):
        await club.handle(Press(label, GROUP, ANN, board.buttons[label]))
    await asyncio.sleep(0.05)
    opened.set()
    await club.settle()
    assert "So far 4→6" in board.text
    assert club.sent == sent + 1


@pytest.mark.parametrize("failure", [RateLimited(30), ConnectionError()])
async def test_a_move_outlives_a_failed_delivery(club, board, later, failure):
    club.failure = failure
    await club.handle(Press("tap", GROUP, ANN, board.buttons["1→4"]))
    await later(seconds=1, settle=False)
    assert board.screen.awaits == ANN
    club.failure = None
    await later(seconds=31)
    assert board.screen.awaits == BOB


async def test_a_deleted_board_is_posted_anew(club, board):
    del club.messages[board.id]
    await club.tap(ANN, board, "1→4")
    assert club.last.screen.awaits == BOB


async def test_a_board_comes_back_when_the_bot_is_let_in_again(club, board):
    club.failure = ChatForbidden("kicked")
    await club.tap(ANN, board, "1→4")
    club.failure = None
    await club.say(BOB, "/start")
    assert board.screen.awaits == BOB


async def test_a_board_that_cannot_be_shown_in_its_thread_comes_to_its_player(club, board):
    club.failure = ChatForbidden("no right to post")
    await club.tap(ANN, board, "1→4")
    club.failure = None
    await club.say(BOB, "/board", replace(GROUP, thread="open"))
    assert (club.last.chat.thread, club.last.screen.awaits) == ("open", BOB)


async def test_games_settings_and_the_leaderboard_follow_a_migration(club, board):
    await club.finish(await club.start())
    await club.say(ANN, "/settings live")
    new = replace(GROUP, id="supergroup")
    await club.say(BOB, "/top", new)
    for _ in range(2):
        await club.send(Migration(GROUP, new.id))
    assert (club.last.chat, club.last.screen) == (new, board.screen)
    assert await club.tap(ANN, club.last, "1→4") == ""
    await club.say(BOB, "/top", new)
    assert "Ann" in club.last.text
    await club.say(BOB, "/play", new)
    assert "3 minutes a turn" in club.last.text


async def test_work_left_by_a_stopped_process_is_done_by_the_next(store):
    async with running(Club(store)) as club:
        await club.say(ANN, "/bot")
        board = club.last
        await club.arrange(board, FEW, "2-1")
    await club.handle(Press("tap", GROUP, ANN, board.buttons["1→4"]))
    assert "Nardy played" not in board.text
    async with running(club):
        await club.settle()
    assert "Nardy played" in board.text


async def test_back_undoes_an_edit_that_a_killed_process_sent_but_never_noted(store, clock):
    async with running(Club(store)) as club:
        board = await club.start()
        await club.arrange(board, MANY, "2-1")
        whole_turn, name = board.screen, (await club.table(board)).id
        noted = await store.get(POSTED, name)
        await club.tap(ANN, board, board.moves[0])

    async def lose_the_note(tx):
        tx.put(POSTED, name, noted)
        tx.schedule(PAINT.of(name))

    await store.transact(lose_the_note)
    await store.jobs.lease({PAINT: 1})
    await club.handle(Press("tap", GROUP, ANN, board.buttons["Back"]))
    clock.skip(LEASE + 1)
    async with running(club):
        await club.settle()
    assert board.screen == whole_turn


async def test_an_edit_that_timed_out_and_lands_late_is_drawn_over(club, board, later):
    stale, club.failure = board.screen, Outage("timed out")
    await club.handle(Press("tap", GROUP, ANN, board.buttons["1→4"]))
    await club.refused.wait()
    club.failure = None
    await later(seconds=2)
    newest, board.screen = board.screen, stale
    await later(seconds=LATE_EDITS_LAND_IN)
    assert board.screen == newest != stale


@pytest.mark.parametrize("noticed", [True, False], ids=["after a heartbeat", "before one"])
async def test_a_step_of_the_clock_does_not_cut_short_the_wait_for_a_late_edit(
    club, board, later, clock, noticed
):
    stale, club.failure = board.screen, Outage("timed out")
    await club.handle(Press("tap", GROUP, ANN, board.buttons["1→4"]))
    await club.refused.wait()
    club.failure = None
    await later(seconds=2)
    if noticed:
        await later(seconds=100, down=True)
    else:
        clock.skip(100)
        club.store.jobs.changed.set()
        await club.settle()
    newest, board.screen = board.screen, stale
    await later(seconds=LATE_EDITS_LAND_IN)
    assert board.screen == newest != stale


async def test_a_late_edit_is_still_drawn_over_after_the_bot_was_shut_out(club, board, later):
    stale, club.failure = board.screen, Outage("timed out")
    await club.handle(Press("tap", GROUP, ANN, board.buttons["1→4"]))
    await club.refused.wait()
    club.failure = ChatForbidden("kicked")
    await later(seconds=2)
    club.failure = None
    await club.say(BOB, "/start")
    newest, board.screen = board.screen, stale
    await later(seconds=LATE_EDITS_LAND_IN)
    assert board.screen == newest != stale


async def test_a_late_edit_is_drawn_over_though_redis_could_not_note_it(club, board, later):
    stale, redis = board.screen, club.store._redis

    async def time_out_as_redis_fills(chat, message, screen):
        del club.edit
        await redis.config_set("maxmemory", 1)
        club.refused.set()
        raise Outage("timed out")

    club.edit = time_out_as_redis_fills
    try:
        await club.handle(Press("tap", GROUP, ANN, board.buttons["1→4"]))
        await club.refused.wait()
        while not await redis.hlen("nardy:jobs:failures"):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    finally:
        await redis.config_set("maxmemory", 0)
    await later(seconds=2)
    newest, board.screen = board.screen, stale
    await later(seconds=LATE_EDITS_LAND_IN)
    assert board.screen == newest != stale


async def test_a_late_edit_is_drawn_over_though_a_slower_painter_notes_last(club, board, later):
    stale, name = board.screen, (await club.table(board)).id
    slower = await plan_message(PLANNERS, JobContext(club.store, {club.name: club}, HOOKS), name)
    club.failure = Outage("timed out")
    await club.handle(Press("tap", GROUP, ANN, board.buttons["1→4"]))
    await club.refused.wait()
    club.failure = None
    await later(seconds=2)
    await record(club.store, name, slower, slower.posted, partial(painted, waited=0, seen=True))
    await later(seconds=2)
    newest, board.screen = board.screen, stale
    await later(seconds=LATE_EDITS_LAND_IN)
    assert board.screen == newest != stale


async def test_a_late_edit_is_drawn_over_though_its_time_came_during_another(
    club, board, later, clock
):
    stale, club.failure, edit = board.screen, Outage("timed out"), club.edit

    async def overtaken(chat, message, screen):
        del club.edit
        await edit(chat, message, screen)
        board.screen = stale
        clock.skip(LATE_EDITS_LAND_IN)

    await club.handle(Press("tap", GROUP, ANN, board.buttons["1→4"]))
    await club.refused.wait()
    club.failure = None
    await later(seconds=2)
    club.edit = overtaken
    await club.tap(BOB, board, board.moves[0])
    assert board.screen != stale


async def test_a_press_that_is_delivered_again_does_not_undo_a_later_one(club, board):
    await club.arrange(board, MANY, "2-2")
    first = Press("first", GROUP, ANN, board.buttons[board.moves[0]])
    await club.send(first)
    await club.tap(ANN, board, board.moves[0])
    before = await club.table(board)
    await club.send(first)
    assert await club.table(board) == before
    assert before.draft.count("-") == 2


@asynccontextmanager
async def full_after_a_delivery(club):
    """Redis fills between the next message and the note of it."""
    redis, full = club.store._redis, asyncio.Event()

    @asynccontextmanager
    async def line(chat, **how):
        yield
        del club.slot
        await redis.config_set("maxmemory", 1)
        full.set()

    async def refused():
        await full.wait()
        await redis.config_resetstat()
        while "errorstat_OOM" not in await redis.info("errorstats"):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)

    club.slot = line
    try:
        yield refused
    finally:
        await redis.config_set("maxmemory", 0)


async def test_back_undoes_an_edit_that_a_full_redis_kept_from_being_noted(club, board, later):
    await club.arrange(board, MANY, "2-1")
    whole_turn = board.screen
    async with full_after_a_delivery(club) as refused:
        await club.handle(Press("tap", GROUP, ANN, board.buttons[board.moves[0]]))
        await refused()
    await club.handle(Press("back", GROUP, ANN, board.buttons["Back"]))
    await later(seconds=2)
    assert board.screen == whole_turn


async def test_a_board_posted_as_redis_fills_gets_no_twin(club, later):
    async with full_after_a_delivery(club) as refused:
        await club.handle(Command("play", GROUP, ANN, "play"))
        await refused()
    await later(seconds=2)
    assert len(club.messages) == 1


async def test_of_two_painters_that_both_post_one_board_is_left(store):
    async with running(club := Club(store)):
        handle = club.handle
    await handle(Command("play", GROUP, ANN, "play"))
    [lease], _ = await store.jobs.lease({PAINT: 1})
    context, both, post = JobContext(store, {club.name: club}, HOOKS), asyncio.Barrier(2), club.post

    async def together(chat, screen):
        await both.wait()
        return await post(chat, screen)

    club.post = together
    await asyncio.gather(
        paint(PLANNERS, context, lease.subject), paint(PLANNERS, context, lease.subject)
    )
    assert len(club.messages) == 2
    await store.jobs.release(lease)
    async with running(club):
        await club.settle()
    assert list(club.messages) == [(await store.get(POSTED, lease.subject)).message]


async def test_an_edit_that_a_killed_process_sent_and_that_lands_late_is_drawn_over(store, clock):
    async with running(Club(store)) as club:
        board = await club.start()
        await club.arrange(board, FEW, "2-1")
    stale = board.screen
    await club.handle(Press("tap", GROUP, ANN, board.buttons["1→4"]))
    await store.jobs.lease({PAINT: 1})
    clock.skip(LEASE + 1)
    async with running(club):
        await club.settle()
    newest, board.screen = board.screen, stale
    clock.skip(LATE_EDITS_LAND_IN)
    async with running(club):
        await club.settle()
    assert board.screen == newest != stale


async def test_a_result_is_shown_when_the_bot_is_let_in_again(club, board):
    club.failure = ChatForbidden("kicked")
    await club.finish(board)
    assert "Rematch" not in board.buttons
    club.failure = None
    await club.say(BOB, "/start")
    assert "Rematch" in board.buttons


async def test_the_wait_for_an_edit_that_times_out_is_not_the_players(club, board, clock, later):
    await club.arrange(board, MANY, "2-1")
    table = await club.table(board)
    before = await club.store.get(TIMER, table.id)

    async def hang(chat, message, screen):
        del club.edit
        await clock.run(club.store, 30)
        club.refused.set()
        raise Outage("timed out")

    club.online, club.edit = False, hang
    await club.handle(Press("tap", GROUP, ANN, board.buttons[board.moves[0]]))
    await club.refused.wait()
    await later(seconds=2)
    assert (await club.store.get(TIMER, table.id)).deadline >= before.deadline + 30


async def test_a_note_that_comes_after_the_end_starts_no_clock(club, board):
    table_id = (await club.table(board)).id
    stale = await plan_message(PLANNERS, JobContext(club.store, {club.name: club}, HOOKS), table_id)
    await club.finish(board)
    stale = replace(stale, posted=await club.store.get(POSTED, table_id))
    await record(club.store, table_id, stale, stale.posted, partial(painted, waited=0, seen=True))
    assert not await club.store.get(TIMER, table_id)
    assert not await club.store.jobs.is_waiting(CLOCK.of(table_id))
