import pytest

from tests.fakes.club import ANN, BOB, IVAN, private

MANY = "24:8,20:2,18:2,15:1,11:1,8:1/24:8,21:1,19:2,18:2,16:1,10:1"
HERS = private(ANN)


@pytest.fixture
async def board(club):
    await club.say(ANN, "/bot", HERS)
    await club.arrange(club.last, MANY, "2-1")
    return club.last


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("what now?", "I didn't understand that"),
        ("", "I didn't understand that"),
        ("help me please " * 400, "I didn't understand that"),
        ("\ufeff Help! ", "At the board"),
        ("помощь", "At the board"),
        ("I  give up", "resign this game to Nardy?"),
        ("RESIGN", "resign this game to Nardy?"),
        ("hint", "(pictured)"),
        ("rules", "the rules in brief"),
        ("1-4", "Ann played 2-1: 1→4"),
    ],
)
async def test_in_mid_game_any_text_is_answered_by_a_new_message(club, board, text, answer):
    assert not await club.say(ANN, text, HERS)
    assert club.last.id != board.id
    assert answer in club.last.text


async def test_undo_takes_back_one_tap_at_a_time(club, board):
    await club.arrange(board, MANY, "1-1")
    for label in ("1→2", "5→6"):
        await club.tap(ANN, board, label)
    await club.say(ANN, "undo", HERS)
    assert "So far 1→2." in club.last.text
    await club.say(ANN, "/undo", HERS)
    assert "So far" not in club.last.text
    assert "no step to undo" in await club.say(ANN, "undo", HERS)


async def test_undo_takes_back_a_play_that_the_coach_has_stopped(club):
    await club.say(ANN, "/bot short coach", HERS)
    await club.arrange(club.last, "24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5", "3-1")
    await club.say(ANN, "6-2", HERS)
    assert "there is a better 3-1" in club.last.text
    await club.say(ANN, "undo", HERS)
    assert "Ann to play 3-1" in club.last.text
    assert "with take-backs" in club.last.text


async def test_nobody_undoes_the_opponents_step_and_a_group_may_talk(club):
    board = await club.start()
    await club.arrange(board, MANY, "1-1")
    await club.tap(ANN, board, "1→2")
    assert "no step to undo" in await club.say(BOB, "/undo")
    sent = club.sent
    assert not await club.say(ANN, "undo", reply_to=board)
    assert (club.sent, "So far 1→2." in board.text) == (sent, True)


async def test_with_no_game_the_words_say_so_in_the_readers_language(club):
    assert "You have no game" in await club.say(ANN, "hint", HERS)
    assert "нет" in await club.say(IVAN, "Сдаюсь.", private(IVAN))


@pytest.mark.parametrize("word", ["help", "/level"])
async def test_the_answers_in_mid_game_fit_the_game_and_lead_back_to_its_board(club, word):
    await club.say(ANN, "/bot short", HERS)
    await club.say(ANN, word, HERS)
    await club.tap(ANN, club.last, "Show the board")
    assert club.last.moves
    await club.say(ANN, "rules", HERS)
    assert "Backgammon: the rules in brief" in club.last.text
    await club.say(ANN, "hello", HERS)
    assert not await club.say(ANN, club.last.text.split("like ")[1].splitlines()[0], HERS)
    assert "Ann played" in club.last.text
