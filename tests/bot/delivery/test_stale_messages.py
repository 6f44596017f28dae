import pytest

from bot.chat.intents import Press
from tests.fakes.club import ANN, GROUP
from tests.fakes.positions import FEW


@pytest.fixture
async def board(club):
    board = await club.start()
    await club.arrange(board, FEW, "2-1")
    return board


async def test_a_twin_of_a_board_is_deleted_when_it_is_pressed_out_of_date(club, board):
    twin, buttons = await club.post(GROUP, board.screen), board.buttons
    await club.send(Press("first", GROUP, ANN, buttons["1→4"], twin))
    assert twin in club.messages
    await club.send(Press("second", GROUP, ANN, buttons["1→4"], twin))
    assert list(club.messages) == [board.id]


async def test_an_old_button_of_the_board_itself_deletes_nothing(club, board):
    data = board.buttons["1→4"]
    for press in ("first", "second"):
        await club.send(Press(press, GROUP, ANN, data, board.id))
    assert list(club.messages) == [board.id]
