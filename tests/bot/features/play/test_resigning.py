import pytest

from tests.fakes.club import ANN, BOB, EVE

MARS_DANGER = "12:10,9:5/6:5,5:5"


@pytest.fixture
async def board(club):
    board = await club.start()
    await club.arrange(board, MARS_DANGER, "2-1")
    return board


async def ask(club, person):
    await club.say(person, "/resign")
    return club.last


async def test_resigning_asks_first_and_only_its_own_player(club, board):
    question = await ask(club, ANN)
    assert "the most that you could still lose: 3 points" in question.text
    assert list(question.buttons)[:3] == ["Offer 1 point", "Offer 2 points", question.resign]
    assert "not your game" in await club.tap(EVE, question, question.resign)
    assert "for your opponent" in await club.tap(BOB, question, question.resign)
    assert "someone else" in await club.tap(BOB, question, "Keep playing")
    await club.tap(ANN, question, "Keep playing")
    assert (question.text, question.buttons) == ("Ann plays on.", {})
    assert board.moves


async def test_the_worst_result_is_given_up_at_once_and_once(club, board):
    question = await ask(club, ANN)
    resign = question.buttons[question.resign]
    assert [await club.press(ANN, question, resign) for _ in range(2)] == ["", ""]
    assert board.text.startswith("🏆 Bob wins by resignation: home mars, 3 points")


async def test_less_is_only_an_offer_that_leaves_the_turn_alone(club, board):
    moves = {label: board.buttons[label] for label in board.moves}
    await club.tap(ANN, await ask(club, ANN), "Offer 1 point")
    assert "Ann offers to resign: single, 1 point" in board.text
    assert moves.items() <= board.buttons.items()
    assert "opponent must answer" in await club.tap(ANN, board, "Take the win (Bob)")
    await club.tap(BOB, board, "Play on (Bob)")
    assert "Bob refused the resignation" in board.text
    await club.tap(ANN, await ask(club, ANN), "Offer 2 points")
    await club.tap(BOB, board, "Take the win (Bob)")
    assert board.text.startswith("🏆 Bob wins by resignation: mars, 2 points")


async def test_an_answer_meant_for_one_offer_does_not_take_a_smaller_one(club, board):
    await club.tap(ANN, await ask(club, ANN), "Offer 2 points")
    take = board.buttons["Take the win (Bob)"]
    await club.tap(ANN, await ask(club, ANN), "Offer 1 point")
    assert "no longer stands" in await club.press(BOB, board, take)


async def test_a_refused_offer_cannot_be_repeated_in_the_same_turn(club, board):
    for label in ("Offer 2 points", "Offer 1 point"):
        await club.tap(ANN, await ask(club, ANN), label)
        await club.tap(BOB, board, "Play on (Bob)")
    assert "already" in await club.tap(ANN, await ask(club, ANN), "Offer 1 point")


async def test_a_question_that_the_game_has_outrun_is_asked_again(club, board):
    question = await ask(club, ANN)
    await club.arrange(board, "6:10,5:4/6:5,5:5", "2-1")
    assert "moved on" in await club.tap(ANN, question, question.resign)
    assert "could still lose: 1 point" in question.text
    assert board.moves


async def test_in_a_match_one_gives_up_a_game_or_all_of_it(club):
    board = await club.start("long 7")
    question = await ask(club, ANN)
    stale = question.buttons["Give up the whole match"]
    await club.tap(ANN, question, question.resign)
    assert "⚪ Ann 0–4 ⚫ Bob" in board.text
    assert "moved on" in await club.press(ANN, question, stale)
    await club.tap(BOB, await ask(club, BOB), "Give up the whole match")
    assert board.text.startswith("🏆 Ann wins the match by resignation")


async def test_the_bot_plays_on_for_a_mars_but_takes_a_fair_offer(club):
    await club.say(ANN, "/bot master")
    board = club.last
    await club.arrange(board, MARS_DANGER, "2-1")
    await club.tap(ANN, await ask(club, ANN), "Offer 1 point")
    assert "Nardy refused" in board.text
    await club.say(ANN, "/move 13-16")
    await club.arrange(board, "7:1,6:14/12:5,5:10", "2-1")
    await club.tap(ANN, await ask(club, ANN), "Offer 1 point")
    assert "Nardy wins by resignation: 1 point" in board.text
