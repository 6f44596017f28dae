from core import LONG, Position
from core.numbering import Numbering
from renderer import Look
from tests.fakes.club import ANN, private
from tests.fakes.positions import MANY


async def test_a_theme_changes_ones_own_live_board_and_not_the_opponents(club):
    anns, bobs = await club.invite()
    await club.say(ANN, "/prefs", private(ANN))
    await club.tap(ANN, club.last, "Felt")
    assert club.last.screen.scene.look is anns.screen.scene.look is Look.FELT
    assert bobs.screen.scene.look is Look.WALNUT


async def test_a_shared_board_has_the_challengers_theme_and_the_tables_numbers(club):
    await club.say(ANN, "/prefs night own")
    scene = (await club.start()).screen.scene
    assert (scene.look, scene.numbering) == (Look.NIGHT, Numbering.FIXED)


async def test_own_numbers_are_those_of_the_picture_the_buttons_and_typed_moves(club):
    await club.say(ANN, "/prefs own", private(ANN))
    await club.say(ANN, "/bot", private(ANN))
    board = club.last
    await club.arrange(board, MANY, "2-1")
    assert board.screen.scene.numbering is Numbering.OWN
    assert "24→22" in board.buttons
    await club.say(ANN, "/move 24-22", private(ANN))
    assert "So far 24→22" in board.text


async def test_a_text_board_has_no_picture_and_can_be_played(club):
    await club.say(ANN, "/prefs text", private(ANN))
    await club.say(ANN, "/bot beginner", private(ANN))
    board, before = club.last, club.last.text
    assert not board.screen.scene
    await club.tap(ANN, board, board.moves[0])
    assert board.text != before


async def test_confirm_holds_a_play_until_it_is_confirmed_and_confirms_no_other(club):
    await club.say(ANN, "/prefs confirm")
    board = await club.start()
    await club.arrange(board, "24:14,20:1/24:14,20:1", "2-1")
    first, second, *_ = board.moves
    await club.tap(ANN, board, first)
    stale = board.buttons["Confirm"]
    await club.tap(ANN, board, next(label for label in board.buttons if "Back" in label))
    await club.tap(ANN, board, second)
    assert "changed that play" in await club.press(ANN, board, stale)
    held = (await club.table(board)).game.position
    assert held == Position.parse("24:14,20:1/24:14,20:1")
    await club.tap(ANN, board, "Confirm")
    assert (await club.table(board)).game.position != held


async def test_an_unknown_word_is_named(club):
    assert "“plaid”" in await club.say(ANN, "/prefs plaid")


async def test_the_sample_board_is_a_legal_position(club):
    await club.say(ANN, "/prefs")
    position = club.last.screen.scene.position
    assert LONG.check(position) == position
