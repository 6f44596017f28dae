import json
from contextlib import asynccontextmanager

import pytest

from bot.chat.intents import Chat, Press
from bot.chat.platform import RateLimited
from bot.tables import presence
from bot.tables.clock import TIMER, UPTIME, ClockReading, Uptime, read_clock
from bot.tables.storage import repaint
from bot.tables.table import TABLE
from core import Seat
from tests.fakes.club import ANN, BOB, GROUP, IVAN, private
from tests.fakes.positions import MANY

WHITE, BLACK = Seat


@pytest.fixture(autouse=True)
def still(clock):
    """Time passes only when a test says so, so that every figure is exact."""
    clock.stopped_at = float(int(clock()))


class Match:
    """Ann and Bob have both moved, and Ann's turn has just reached the group."""

    def __init__(self, club):
        self.club, self.store = club, club.store

    async def begin(self, words):
        for person in (ANN, BOB):
            await self.club.say(person, "/prefs nopings")
        self.club.messages.clear()
        self.id = (await self.club.table(await self.club.start(words))).id

        async def both_moved(tx):
            table = await tx.need(TABLE, self.id)
            for seat in Seat:
                table = table.with_player(seat, has_moved=True)
            tx.put(TABLE, self.id, table)

        await self.store.transact(both_moved)
        await self.give_turn()
        return self

    @property
    def board(self):
        return [each for each in self.club.messages.values() if each not in self.reminders][-1]

    @property
    def reminders(self):
        return [each for each in self.club.messages.values() if each.text.startswith("⏰")]

    @property
    def figures(self):
        return self.board.screen.scene.clocks

    async def give_turn(self, seat=WHITE, roll="2-1"):
        await self.club.arrange(self.board, MANY, roll, seat)

    async def table(self):
        return await self.store.get(TABLE, self.id)

    async def clocks(self):
        return await read_clock(self.store.reader(), await self.table())

    async def sit(self, seat, on_touch=True):
        await self.store.transact(
            lambda tx: presence.set_presence(tx, self.id, seat, on_touch=on_touch)
        )
        await self.club.settle()

    async def show_on_touch(self):
        turn = (await self.table()).turn
        await self.store.transact(lambda tx: presence.note_shown(tx, self.id, turn))


@pytest.fixture
def begin(club):
    return Match(club).begin


@pytest.fixture
async def match(begin):
    return await begin("blitz")


@pytest.mark.parametrize(
    ("words", "bank", "in_chat", "on_touch"),
    [
        ("blitz", 180, 30, 10),
        ("standard", 180, 32, 12),
        ("blitz 7", 420, 30, 10),
        ("standard 2", 240, 32, 12),
    ],
)
async def test_the_bank_and_the_delays(begin, words, bank, in_chat, on_touch):
    match = await begin(words)
    assert await match.clocks() == ClockReading((bank, bank), in_chat, WHITE)
    await match.sit(WHITE)
    assert (await match.clocks()).delay == in_chat
    await match.give_turn()
    assert await match.clocks() == ClockReading((bank, bank), on_touch, WHITE)


async def test_the_delay_is_free_but_not_saved_and_then_the_bank_runs(club, match, later):
    await later(seconds=20)
    assert await match.clocks() == ClockReading((180, 180), 10, WHITE)
    await club.say(ANN, "/move 1-4")
    assert await match.clocks() == ClockReading((180, 180), 30, BLACK)
    await later(seconds=49)
    assert await match.clocks() == ClockReading((180, 161), 0, BLACK)
    await match.give_turn()
    assert await match.clocks() == ClockReading((180, 161), 30, WHITE)
    assert match.figures == ("3:00", "2:41")
    assert match.board.screen.description.endswith("Time left: White 3:00, Black 2:41.")


async def test_an_empty_bank_loses_the_match_with_its_points(begin, later):
    match = await begin("blitz 3 nocube")
    await later(seconds=130)
    await match.give_turn()
    await later(seconds=108)
    assert match.board.moves
    assert len(match.reminders) == 1
    await later(seconds=3)
    assert "Bob wins the match on time\nThe last game was won on time: 4 points" in match.board.text
    assert match.figures == ("0:00", "3:00")
    assert await match.clocks() == ClockReading((0, 180))
    assert not match.reminders


async def test_the_wait_for_the_next_board_costs_nobody(club, match, later):
    await later(seconds=40)
    club.failure = RateLimited(600)
    await club.say(ANN, "/move 1-4")
    await later(minutes=9)
    await club.say(BOB, "/board")
    assert await match.clocks() == ClockReading((170, 180), 30, None)
    club.failure = None
    await later(minutes=11)
    assert await match.clocks() == ClockReading((170, 180), 30, BLACK)


async def test_the_wait_for_a_part_of_a_turn_is_given_back(club, match, later, clock):
    @asynccontextmanager
    async def slow_line(chat, **how):
        await clock.run(club.store, 13)
        yield

    await later(seconds=40)
    club.slot = slow_line
    await club.tap(ANN, match.board, "1→3")
    assert match.figures == ("2:50", "3:00")
    assert await match.clocks() == ClockReading((170, 180), 0, WHITE)


async def test_the_touch_board_starts_a_turn_that_the_chat_has_not_shown(club, match, later):
    await match.sit(BLACK)
    club.failure = RateLimited(50)
    await club.say(ANN, "/move 1-4")
    await match.show_on_touch()
    club.failure = None
    await later(seconds=60)
    assert match.figures == ("3:00", "2:10")
    assert await match.clocks() == ClockReading((180, 130), 0, BLACK)


async def test_the_touch_board_does_not_start_again_what_the_chat_has_shown(match, later):
    await later(seconds=40)
    await match.sit(WHITE)
    await match.show_on_touch()
    assert await match.clocks() == ClockReading((170, 180), 0, WHITE)


async def test_closing_the_page_stops_no_clock_and_adds_no_delay(match, later):
    await match.sit(WHITE)
    await match.give_turn()
    await later(seconds=5)
    await match.sit(WHITE, on_touch=False)
    await later(seconds=186)
    assert "Bob wins on time" in match.board.text


async def test_downtime_costs_nobody(club, match, later):
    await later(seconds=40)
    await later(hours=5, down=True)
    await later(seconds=10)
    await club.say(ANN, "/move 1-4")
    assert (await match.clocks()).left == (160, 180)


async def test_no_clock_runs_before_the_first_heartbeat_after_downtime(club, match, later, clock):
    await later(seconds=40)
    clock.skip(3600)
    assert await match.clocks() == ClockReading((170, 180), 0, None)
    await club.say(ANN, "/move 1-4")
    assert (await match.clocks()).left == (170, 180)


async def test_a_turn_is_charged_in_the_uptime_of_its_own_platform(club, later):
    async def elsewhere_was_up_for(seconds):
        async def write(tx):
            tx.put(UPTIME, "other", Uptime(tx.now, lost=tx.now - seconds))

        await club.store.transact(write)

    match, elsewhere = Match(club), Chat("other", "bob", private=True)
    await elsewhere_was_up_for(5000)
    await club.say(ANN, "/play blitz", private(ANN))
    await club.say(BOB, f"/join {club.last.code}", elsewhere)
    invitation = club.last
    await club.handle(Press("accept", elsewhere, BOB, invitation.buttons["Accept"]))
    match.id = (await club.table(invitation)).id
    await club.arrange(invitation, MANY, "2-1", BLACK)
    await match.show_on_touch()
    await later(seconds=100)
    await elsewhere_was_up_for(5045)
    await club.arrange(invitation, MANY, "2-1")
    assert await match.clocks() == ClockReading((180, 165), 30, WHITE)


async def test_each_cube_action_is_a_turn_and_the_bank_lasts_the_match(club, begin, later):
    match = await begin("blitz 5 cube")
    await match.give_turn(roll=None)
    await later(seconds=35)
    await club.say(ANN, "/move double")
    await later(seconds=50)
    await club.say(BOB, "/move take")
    assert await match.clocks() == ClockReading((295, 280), 30, WHITE)
    await match.give_turn(BLACK, roll=None)
    await later(seconds=25)
    await club.say(BOB, "/move double")
    await later(seconds=40)
    await club.say(ANN, "/move pass")
    assert (await match.table()).games == 2
    assert (await match.clocks()).left == (285, 280)


async def test_rolling_does_not_start_the_delay_again(club, begin, later):
    match = await begin("blitz 5 cube")
    await match.give_turn(roll=None)
    await later(seconds=25)
    await club.say(ANN, "/move roll")
    assert await match.clocks() == ClockReading((300, 300), 5, WHITE)


async def test_nothing_that_a_player_does_within_a_turn_gains_time(club, match, later):
    await later(seconds=40)
    await club.tap(ANN, match.board, "1→3")
    await later(seconds=10)
    await club.tap(ANN, match.board, "Back")
    await later(seconds=10)
    await club.say(ANN, "/board")
    assert match.figures == ("2:30", "3:00")
    await later(seconds=10)
    await club.say(ANN, "/move 1-4")
    assert match.figures == ("2:20", "3:00")


@pytest.mark.parametrize("theme", ["walnut", "text"])
async def test_time_alone_costs_no_edit(club, begin, later, theme):
    match = await begin(f"blitz {theme}")
    await later(seconds=60)
    sent = club.sent

    async def paint_again(tx):
        repaint(tx, [match.id])

    await club.store.transact(paint_again)
    await club.settle()
    assert club.sent == sent
    await club.say(ANN, "/board")
    assert "Time left: White 2:30, Black 3:00." in match.board.text + match.board.screen.description


async def test_a_player_is_reminded_once_in_a_match(club, match, later):
    await later(seconds=160)
    assert not match.reminders
    await later(seconds=10)
    assert "In 40 seconds your time runs out" in match.reminders[0].text
    for _turn in range(2):
        await match.give_turn()
        await later(seconds=48)
    assert len(match.reminders) == 1
    assert (await match.clocks()).left == (4, 180)


async def test_a_player_on_the_touch_board_is_not_reminded_but_still_loses(match, later):
    await match.sit(WHITE)
    await later(seconds=200)
    assert not match.reminders
    await later(seconds=11)
    assert (await match.table()).timed_out


async def test_the_touch_board_spares_a_ping_until_it_too_is_left_alone(club, begin, later):
    match = await begin("blitz 25 nocube")
    await club.say(BOB, "/prefs pings", private(BOB))
    await match.sit(BLACK)
    await later(minutes=6)
    board = club.last_in(GROUP)
    await club.say(ANN, "/move 1-4")
    assert (club.last_in(GROUP), board.pinged) == (board, [])
    await later(minutes=6)
    assert club.last_in(GROUP).pinged == [BOB]


async def test_the_bot_has_no_clock(club, later):
    await club.say(ANN, "/bot blitz", private(ANN))
    board = club.last
    await club.arrange(board, MANY, "2-1")
    await later(seconds=45)
    await club.say(ANN, "/move 1-4", private(ANN))
    assert board.screen.scene.clocks == ("2:45", "")


@pytest.mark.parametrize(
    ("words", "at_first", "then"),
    [("10min", "10:00", "7:30"), ("slow", "24 h", "24 h"), ("noclock", "", "")],
)
async def test_a_turns_own_clock_is_on_view_too(club, begin, later, words, at_first, then):
    match = await begin(words)
    assert match.figures == (at_first, "")
    await later(seconds=150)
    await club.say(ANN, "/board")
    assert match.figures == (then, "")
    await club.say(ANN, "/move 1-4")
    assert match.figures == ("", at_first)


async def test_a_timer_from_before_the_match_clock_runs_on(begin, later):
    match = await begin("10min")
    timer = await match.store.get(TIMER, match.id)
    fields = {"turn": timer.turn, "progress": timer.progress, "deadline": timer.deadline - 500}
    old = json.dumps({"v": 1, "data": {**fields, "seen": True}}, separators=(",", ":"))

    async def store_old(tx):
        tx.put(TIMER, match.id, TIMER.load(match.id, old.encode()))

    await match.store.transact(store_old)
    assert await match.clocks() == ClockReading((100, None), 0, WHITE)
    await later(minutes=10)
    assert "Bob wins on time" in match.board.text


async def test_the_card_sets_it_and_a_rematch_has_full_banks(club, later):
    await club.say(ANN, "/play 5 live")
    board = club.last
    await club.tap(ANN, board, "3 minutes a turn ▾")
    await club.tap(ANN, board, "Standard clock")
    assert "standard clock: 10 minutes each, 32 s free a turn (12 s on the touch" in board.text
    await club.tap(BOB, board, "Accept")
    assert "match to 5 · standard clock" in board.text
    await later(minutes=11)
    assert "Cancelled, and not rated" in club.last.text
    await club.tap(ANN, club.last, "Rematch")
    await club.tap(BOB, club.last, "Accept")
    assert club.last.screen.scene.clocks == ("10:00", "10:00")


async def test_a_chats_default_in_russian(club):
    await club.say(IVAN, "/settings блиц-часы", private(IVAN))
    assert "блиц-часы: по 3 мин, задержка 30 сек на ход" in club.last.text
    await club.say(IVAN, "/bot текст", private(IVAN))
    assert club.last.text.endswith("Осталось времени: Белые 3:00.")
