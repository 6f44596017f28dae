import pytest

from bot.chat.buttons import ButtonData
from core import Seat
from renderer import CubeFace, Score
from tests.fakes.club import ANN, BOB

EVEN = "24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5"


@pytest.fixture
async def board(club):
    board = await club.start("short 5")
    await club.arrange(board, EVEN)
    return board


async def test_a_double_is_offered_taken_and_drawn(club, board):
    assert list(board.buttons) == ["Roll", "Double to 2", "Ask to double: on"]
    await club.tap(ANN, board, "Double to 2")
    assert board.screen.scene.cube == CubeFace(2, None, offered=True)
    assert "not your turn" in await club.tap(ANN, board, "Take")
    assert "Take or Pass" in await club.say(BOB, "/move 24-18")
    await club.tap(BOB, board, "Take")
    assert board.screen.scene.cube == CubeFace(2, Seat.BLACK)
    assert board.text.startswith("⚪ Ann to play")


async def test_no_single_or_repeated_tap_passes_the_cube(club, board):
    await club.tap(ANN, board, "Double to 2")
    for place in (1, 1, 1, 1):
        await club.press(BOB, board, board.screen.buttons[0][place].data)
    assert board.screen.scene.score == Score(0, 0, 5)
    await club.tap(BOB, board, "Pass")
    await club.tap(BOB, board, "Yes, pass")
    assert board.screen.scene.score == Score(1, 0, 5)
    assert "Ann won the game as the double was passed: 1 point" in board.text


@pytest.mark.parametrize(
    ("double", "take", "drop"), [("Double!", " TAKE ", "drop"), ("удваиваю", "беру", "Пас.")]
)
async def test_the_cube_can_be_turned_by_typing(club, board, double, take, drop):
    for person, talk in ((BOB, double), (ANN, take), (ANN, f"{double} or not?")):
        assert not await club.say(person, talk, reply_to=board)
    assert board.screen.scene.cube == CubeFace(1, None)
    await club.say(ANN, double, reply_to=board)
    await club.say(BOB, take, reply_to=board)
    assert board.screen.scene.cube == CubeFace(2, Seat.BLACK)
    await club.arrange(board, EVEN, turn=Seat.BLACK)
    await club.say(BOB, f"/move {double}")
    await club.say(ANN, f"/move {drop}")
    assert board.screen.scene.score == Score(0, 2, 5)


async def test_a_roll_and_a_play_can_be_typed_as_on_a_score_sheet(club, board):
    await club.say(ANN, "roll", reply_to=board)
    assert board.moves
    await club.arrange(board, EVEN, "3-1")
    await club.say(ANN, "31: 8/5 6/5", reply_to=board)
    assert "Ann played 3-1: 19→20 17→20" in board.text  # The picture now has Bob's numbers.


async def test_the_last_position_of_a_game_can_be_seen_while_the_match_goes_on(club):
    board = await club.start("short 5 13:3,8:2,6:2/13:3,8:2,6:2")
    await club.tap(board.screen.awaits, board, board.moves[0])
    while "Double to 2" not in board.buttons:
        await club.tap(board.screen.awaits, board, board.moves[0])
    last = board.screen.scene.position
    for label in ("Double to 2", "Pass", "Yes, pass"):
        await club.tap(board.screen.awaits, board, label)
    assert board.screen.scene.position != last
    await club.tap(BOB, board, "Last position")
    scene = club.last.screen.scene
    assert (scene.position, scene.subtitle) == (last, "Double passed · 1 point")
    in_play = ButtonData.parse(board.buttons["Last position"])._replace(turn=2)
    assert "no longer works" in await club.press(BOB, board, str(in_play))


async def test_the_question_can_be_switched_off_and_on_again(club, board):
    assert "not your turn" in await club.tap(BOB, board, "Ask to double: on")
    await club.tap(ANN, board, "Ask to double: on")
    await club.arrange(board, EVEN)
    assert board.moves
    await club.tap(ANN, board, "Ask to double: off (Ann)")
    await club.arrange(board, EVEN)
    assert "Double to 2" in board.buttons


async def test_nobody_is_asked_about_a_cube_that_cannot_help(club, board):
    await club.arrange(board, EVEN, score=(4, 2))
    assert board.moves


async def test_a_roll_button_cannot_be_turned_into_a_choice_of_dice(club, board):
    named = ButtonData.parse(board.buttons["Double to 2"])._replace(detail="66")
    assert "no longer works" in await club.press(ANN, board, str(named))


async def test_named_dice_are_chosen_from_the_stock(club):
    board = await club.start("named")
    await club.arrange(board, "24:10,20:5/24:10,20:5")
    assert len(board.buttons) == 21
    await club.tap(ANN, board, "2-1")
    assert board.text.startswith("⚪ Ann to play 2-1")
    await club.arrange(board, "24:10,20:5/24:10,20:5")
    assert "2-1" not in board.buttons
    assert "all 21" in await club.say(ANN, "/move 1-2")
    await club.say(ANN, "/move 3 1")
    assert board.text.startswith("⚪ Ann to play 3-1")


async def test_the_bot_doubles_when_well_ahead_and_passes_when_lost(club):
    await club.say(ANN, "/bot short 5 master")
    board = club.last
    await club.arrange(board, "3:5,2:5/6:8,5:5", turn=Seat.BLACK)
    assert "doubled to 2" in board.text
    await club.tap(ANN, board, "Take")
    await club.arrange(board, "1:2/6:8,5:5")
    await club.tap(ANN, board, "Double to 4")
    assert "Ann won the game as the double was passed: 2 points" in board.text
