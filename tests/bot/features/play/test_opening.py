"""Open board among a board's other buttons. The adapters' tests follow it to the page."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.chat.buttons import MOST_BUTTONS, Button, ButtonData, Verb
from bot.features.play import board as boards
from core import Seat
from tests.fakes.club import ANN, BOB, plain, private

OPEN = Button("Open board", "", url="https://club.invalid/board")


@pytest.fixture
def touch_board(club):
    club.touch_board = SimpleNamespace(button=lambda chat, table_id: OPEN)


async def test_it_stays_while_the_bot_thinks(club):
    await club.say(ANN, "/bot")
    table = await club.table(club.last)
    table = replace(table, match=replace(table.match, game=replace(table.game, turn=Seat.BLACK)))
    screen = boards._screen(table, boards.Audience(open_board=lambda: OPEN))
    assert "Nardy is thinking" in plain(screen.caption)
    assert screen.buttons == ((OPEN,),)


async def test_a_full_keyboard_gives_up_its_least_useful_button(club, touch_board):
    board = await club.start("short 5 named")
    await club.say(BOB, "/resign")
    await club.tap(BOB, club.last, club.last.resign)
    await club.say(BOB, "/resign")
    await club.tap(BOB, club.last, "Offer 1 point")
    assert len(board.buttons) == MOST_BUTTONS
    assert {"Take the win (Ann)", "Play on (Ann)", "Review", OPEN.label} <= set(board.buttons)
    assert "Last position" not in board.buttons


async def test_a_button_that_outlives_the_address_says_so(club):
    await club.say(ANN, "/bot", private(ANN))
    data = ButtonData(Verb.OPEN, (await club.table(club.last)).id)
    assert "no touch board" in await club.press(ANN, club.last, str(data))
