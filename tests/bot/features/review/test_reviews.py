import re

import pytest

from bot.chat.buttons import ButtonData
from bot.chat.intents import Attachment, Command, Press
from bot.features.review import reviewing
from core.mat import LARGEST_FILE
from renderer.scene import Chart
from tests.fakes import faulty_engines
from tests.fakes.club import ANN, BOB, EVE, GROUP

SHORT_GAME = "short 13:3,8:2,6:2/13:3,8:2,6:2"


@pytest.fixture
async def board(club):
    board = await club.start(SHORT_GAME)
    await club.play_out(board)
    return board


async def upload(club, content, size=None):
    async def read():
        assert size is None, "a file that is too large must not be fetched"
        return content

    file = Attachment(size or len(content), read)
    return await club.send(Command(f"file-{len(content)}", GROUP, EVE, "review", file=file))


async def test_a_review_has_a_chart_both_players_and_boards_to_page_through(club, board):
    assert "not your game" in await club.tap(EVE, board, "Review")
    for _ in range(2):
        await club.tap(BOB, board, "Review")
    assert len(club.messages) == 2
    review = club.last
    chart = review.screen.scene
    assert isinstance(chart, Chart)
    assert chart.chances[-1] == ("🏆 Ann" in board.text)
    assert review.text.count("error rate") == 3
    assert review.text.count("luck") == 2
    assert list(review.buttons) == ["Chart", "No. 1", "No. 2", "No. 3"]

    await club.tap(EVE, review, "No. 1")
    better = review.screen.scene
    assert review.text.startswith("Mistake 1")
    await club.tap(EVE, review, "Show what was played")
    assert review.screen.scene.position != better.position
    await club.tap(EVE, review, "Chart")
    assert review.screen.scene == chart

    page = ButtonData.parse(review.buttons["Chart"])
    for altered in (page._replace(detail="4"), page._replace(turn=1), page._replace(table="0")):
        assert "no longer" in await club.press(EVE, review, str(altered))


async def test_a_review_shows_progress_and_moves_go_on_beside_it(club, board, monkeypatch):
    monkeypatch.setattr(reviewing, "examine", faulty_engines.hangs)
    monkeypatch.setattr("bot.app.worker._DRAIN", 0)  # the review would be waited for at the end
    await club.say(EVE, "/bot")
    game = club.last
    await club.handle(Press("review", GROUP, ANN, board.buttons["Review"]))
    await club.until(lambda: "Going over every decision: 0%" in club.last.text)
    while (await club.table(game)).game.turns_played < 6:
        shown = game.screen
        await club.handle(Press("move", GROUP, EVE, game.buttons[game.moves[0]]))
        await club.until(lambda shown=shown: game.screen is not shown and game.moves)
    assert "Going over" in club.last.text


async def test_a_failed_review_says_so_and_can_be_tried_again(club, board, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(reviewing, "examine", faulty_engines.dies)
        await club.say(ANN, "/review")
    assert "failed on my side" in club.last.text
    await club.tap(ANN, club.last, "Try again")
    assert "error rate" in club.last.text


async def test_each_finished_game_of_a_match_is_reviewed_and_never_the_one_in_play(club):
    board = await club.start(f"{SHORT_GAME} 25")
    assert "no finished game" in await club.say(ANN, "/review")
    for _ in range(2):
        await club.say(ANN, "/resign")
        await club.tap(ANN, club.last, club.last.resign)
    await club.tap(ANN, board, "Review")
    review = club.last
    assert review.text.startswith("Review of game 2 of 2")
    assert list(review.buttons) == ["‹ Game 1"]
    await club.tap(ANN, review, "‹ Game 1")
    assert review.text.startswith("Review of game 1 of 2")
    assert "no decisions" in review.text


async def test_a_match_file_gets_the_same_review(club, board):
    await club.tap(ANN, board, "Review")
    review = club.last
    await club.tap(ANN, board, "Export")
    await upload(club, club.last.screen.file.content.replace(b"\n", b"\r\n"))
    assert club.last is not review
    assert club.last.text == review.text


async def test_a_bad_file_is_told_why(club, board):
    await club.tap(ANN, board, "Export")
    content = club.last.screen.file.content
    await upload(club, content[: len(content) - 60])
    assert "line " in club.last.text
    await upload(club, b"\x89PNG\r\n\x1a\n" + bytes(100))
    assert "I can't review that" in club.last.text
    assert "over 1 MB" in await upload(club, b"", size=LARGEST_FILE + 1)


async def test_against_the_bot_the_mistakes_shown_are_the_players_own(club):
    await club.say(ANN, f"/bot beginner {SHORT_GAME}")
    board = club.last
    await club.play_out(board)
    await club.tap(ANN, board, "Review")
    listed = [line for line in club.last.text.splitlines() if ", turn " in line]
    assert listed
    assert all("Ann" in line for line in listed)


async def test_what_is_wrong_with_a_file_is_told_in_the_readers_language(club, board):
    await club.tap(ANN, board, "Export")
    content = club.last.screen.file.content.replace(b"13/", b"14/", 1)
    await club.say(ANN, "/settings русский")
    await upload(club, content)
    assert "строка " in club.last.text
    assert not re.search("[a-z]", club.last.text)
