import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.chat.intents import Chat, Command, Press
from bot.chat.platform import ChatForbidden, Outage, RateLimited
from bot.tables.clock import beat
from bot.tables.table import TABLE
from tests.fakes.club import ANN, BOB, GROUP, private
from tests.fakes.positions import MANY


@pytest.fixture(autouse=True)
async def no_pings(club):
    """A ping posts the board anew, and these tests watch one message."""
    for person in (ANN, BOB):
        await club.say(person, "/prefs nopings")
    club.messages.clear()


async def begun(club, words):
    """A game in which both have moved, and Ann's clock has just started."""
    board = await club.start(words)
    while not all(player.has_moved for player in (await club.table(board)).players):
        await club.tap(board.screen.awaits, board, board.moves[0])
    await club.arrange(board, MANY, "2-1")
    return board


@pytest.fixture
async def board(club):
    return await begun(club, "10min")


@pytest.mark.parametrize(("words", "hours"), [("", 24), ("3days", 72), ("60min", 1)])
async def test_one_reminder_comes_and_then_time_forfeits_the_match(club, later, words, hours):
    board = await begun(club, f"25 {words}")
    await later(hours=hours * 0.7)
    assert club.last is board
    await later(hours=hours * 0.1)
    assert "Ann, it is your turn against Bob" in club.last.text
    assert [span.person for span in club.last.screen.caption if getattr(span, "ping", 0)] == [ANN]
    await later(hours=hours * 0.15)
    assert (len(club.messages), bool(board.moves)) == (2, True)
    await later(hours=hours * 0.1)
    assert board.text.startswith("🏆 Bob wins the match on time")
    assert "rating" in board.text


async def test_each_turn_has_its_own_time(club, board, later):
    await later(minutes=9)
    await club.say(ANN, "/move 1-4")
    await later(minutes=9)
    assert board.screen.awaits == BOB
    await later(minutes=2)
    assert "Ann wins on time" in board.text


async def test_the_clock_stands_still_while_the_bot_is_down(club, board, later):
    await later(minutes=5)
    await later(hours=5, down=True)
    await later(minutes=4)
    assert board.moves
    await later(minutes=2)
    assert "Bob wins on time" in board.text


async def test_a_turn_starts_only_when_its_board_gets_through(club, board, later):
    club.failure = RateLimited(1200)
    await club.say(ANN, "/move 1-4")
    await later(minutes=19)
    club.failure = None
    await later(minutes=2)
    await later(minutes=9)
    assert board.screen.awaits == BOB


async def test_the_clock_stands_still_while_a_part_of_a_turn_is_held(club, board, later):
    await later(minutes=5)
    club.failure = RateLimited(1200)
    await club.tap(ANN, board, "1→3")
    await later(minutes=19)
    club.failure = None
    await later(minutes=2)
    await later(minutes=4)
    assert "So far 1→3" in board.text
    await later(minutes=2)
    assert "Bob wins on time" in board.text


async def test_a_player_cannot_buy_time_by_filling_the_rate_limit(club, board, later, clock):
    await club.tap(ANN, board, "1→3")

    @asynccontextmanager
    async def slow_line(chat, **how):
        await clock.run(club.store, 3 * 60)
        yield

    quick_line, club.slot = club.slot, slow_line
    await club.tap(ANN, board, "Back")
    await club.tap(ANN, board, "1→3")
    club.slot = quick_line
    await club.say(ANN, "/board")
    board = club.last
    await later(minutes=4.5)
    assert "Bob wins on time" in board.text


async def test_offering_to_resign_buys_no_time(club, board, later):
    await later(minutes=9)
    await club.say(ANN, "/resign")
    await club.tap(ANN, club.last, "Offer 1 point")
    await club.tap(BOB, board, "Play on (Bob)")
    await later(minutes=2)
    assert "Bob wins on time" in board.text


async def test_blocking_the_bot_does_not_stop_ones_clock(club, later):
    private = Chat("club", "ann", private=True)
    await club.say(ANN, "/bot 10min", private)
    board = club.last
    await club.arrange(board, MANY, "2-1")
    club.failure = ChatForbidden("blocked")
    await club.say(ANN, "/move 1-4", private)
    await later(minutes=11)
    assert (await club.table(board)).timed_out


async def test_a_match_in_which_a_player_never_moved_is_cancelled_unrated(club, later):
    board = await club.start("live")
    await later(minutes=4)
    assert "Cancelled, and not rated" in board.text
    await club.say(ANN, "/top")
    assert "Nobody is on it" in club.last.text


async def test_with_no_clock_walking_away_still_loses_a_rated_match(club, later):
    board = await begun(club, "noclock")
    await later(days=29)
    assert board.moves
    await later(days=2)
    assert "Bob wins on time" in board.text
    assert "Ann: rating 1490" in board.text


async def test_with_no_clock_an_abandoned_unrated_match_has_no_result(club, later):
    board = await begun(club, "noclock hints")
    await later(days=29)
    assert board.moves
    await later(days=2)
    assert "Nobody moved for 30 days" in board.text
    assert "no game" in await club.say(ANN, "/resign")


async def test_going_back_while_the_alarm_rings_does_not_stop_the_clock(club, board, later):
    await club.arrange(board, MANY, "1-1")
    await club.tap(ANN, board, "1→2")
    shown, deeper = board.screen, board.buttons["2→3"]
    opened = asyncio.Event()

    @asynccontextmanager
    async def line(chat, **how):
        await opened.wait()
        yield

    club.slot = line
    await club.handle(Press("deeper", GROUP, ANN, deeper))
    await later(minutes=8, settle=False)
    await club.handle(Press("back", GROUP, ANN, deeper.removesuffix("xw-")))
    opened.set()
    await later(minutes=1)
    as_before = replace(board.screen.scene, clocks=shown.scene.clocks)
    assert replace(board.screen, scene=as_before) == shown
    await later(minutes=2)
    assert "Bob wins on time" in board.text


async def test_nobody_loses_a_turn_that_their_group_was_never_shown(club, board, later):
    club.failure = ChatForbidden("muted")
    await club.say(ANN, "/move 1-4")
    await later(minutes=11)
    club.failure = None
    await club.say(BOB, "/board", reply_to=board)
    assert "could not post here. Cancelled, and not rated" in club.last.text


async def test_shutting_the_bot_out_of_a_turn_that_one_has_seen_saves_nobody(club, board, later):
    club.failure = ChatForbidden("muted")
    await club.tap(ANN, board, "1→3")
    await later(minutes=11)
    assert (await club.table(board)).timed_out


async def test_a_match_with_a_result_is_forfeited_even_by_one_who_never_moved(club, later):
    board = await club.start("short 5 live named")
    await club.say(board.screen.awaits, "/resign")
    await club.tap(board.screen.awaits, club.last, club.last.resign)
    await later(minutes=4)
    assert "wins the match on time" in board.text


@pytest.mark.parametrize("failure", [RateLimited(5), Outage("502")])
async def test_a_board_asked_for_again_and_held_back_stops_no_clock(club, board, later, failure):
    table = await club.table(board)
    club.failure = failure
    await club.handle(Command("again", GROUP, ANN, "board"))
    await club.refused.wait()
    await later(minutes=11, settle=False)
    await until_over(club, table)


async def test_a_reminder_that_cannot_be_sent_delays_no_forfeit(club, board, later):
    table = await club.table(board)
    club.failure = RateLimited(3600)
    await later(minutes=8)
    await later(minutes=3)
    assert (await club.store.get(TABLE, table.id)).timed_out


async def test_a_reminder_that_waits_in_the_queue_delays_no_forfeit(
    club, later, clock, monkeypatch
):
    monkeypatch.setattr("bot.app.worker._DRAIN", 0)  # the reminder would be waited for at the end
    clock.stopped_at = clock()
    board = await begun(club, "10min")
    table, queued = await club.table(board), asyncio.Event()

    @asynccontextmanager
    async def endless_line(chat, **how):
        queued.set()
        await asyncio.Future()
        yield

    club.slot = endless_line
    await later(minutes=9, seconds=59, settle=False)
    await queued.wait()
    await later(minutes=1, settle=False)
    await until_over(club, table)


async def until_over(club, table):
    while not (await club.store.get(TABLE, table.id)).timed_out:  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def test_a_step_forward_while_a_board_waits_gives_no_time(club, board, later, clock):
    @asynccontextmanager
    async def stepping_line(chat, **how):
        clock.skip(300)
        await club.store.transact(lambda tx: beat(tx, club.name))
        yield

    quick_line, club.slot = club.slot, stepping_line
    await club.tap(ANN, board, "1→3")
    club.slot = quick_line
    await later(minutes=11)
    assert "Bob wins on time" in board.text


async def test_a_guest_who_removes_the_bot_from_their_own_group_loses_on_time(club, later):
    await club.say(ANN, "/play 10min", private(ANN))
    await club.say(BOB, f"/join {club.last.code}", GROUP)
    await club.press(BOB, club.last, *club.last.buttons.values())
    boards = {ANN: club.last_in(private(ANN)), BOB: club.last_in(GROUP)}
    while not all(player.has_moved for player in (await club.table_of(ANN)).players):
        mover, board = next(each for each in boards.items() if each[1].moves)
        await club.tap(mover, board, board.moves[0])
    await club.arrange(next(each for each in boards.values() if each.moves), MANY, "2-1")
    edit = club.edit

    async def edit_outside_the_group(chat, message, screen):
        if chat == GROUP:
            raise ChatForbidden("kicked")
        await edit(chat, message, screen)

    club.edit = edit_outside_the_group
    await club.say(ANN, "/move 1-4", private(ANN))
    await later(minutes=11)
    assert "Ann wins on time" in boards[ANN].text
    assert "Bob: rating 1490" in boards[ANN].text


async def test_a_loss_on_time_has_one_name_and_its_points_everywhere(club, board, later):
    await later(minutes=11)
    assert board.text.startswith("🏆 Bob wins on time: 4 points")
    assert board.screen.scene.subtitle == "On time · 4 points"
    await club.say(ANN, "/history")
    assert "Lost on time, 4 points" in club.last.text
    await club.say(BOB, "/stats")
    assert "Games won: on time ×1\n" in club.last.text


async def test_time_that_runs_out_after_only_forced_plays_gives_a_true_reason(club, later):
    board = await club.start("live")
    await club.arrange(board, "24:15/24:15", "6-5")
    assert (await club.table(board)).game.turns_played > 1
    await later(minutes=4)
    assert "before each player had chosen a move" in board.text
