import json
import re
from dataclasses import replace
from itertools import count

import pytest

from bot.base.time import DAY
from bot.chat.buttons import ButtonData
from bot.chat.intents import Attachment, Command, Press
from bot.delivery.posted import POSTED
from bot.features.review import reviewing, scoresheet, uploads
from bot.features.review.study import STUDY
from core import SHORT, Start
from core.mat import LARGEST_FILE
from core.position_ids import read_position
from renderer.scene import Chart
from tests.core.mat.matches import export, random_match
from tests.core.mat.other_programs import sample
from tests.fakes import faulty_engines
from tests.fakes.club import ANN, BOB, EVE, GROUP, private

SHORT_GAME = "short 13:3,8:2,6:2/13:3,8:2,6:2"


@pytest.fixture
async def board(club):
    board = await club.start(SHORT_GAME)
    await club.play_out(board)
    return board


@pytest.fixture
async def sloppy(club):
    """A game that is long enough for both players to make several mistakes."""
    board = await club.start("short 16:2,13:2,8:2,6:2/16:2,13:2,8:2,6:2")
    await club.play_out(board)
    return board


async def upload(club, content, size=None, chat=GROUP):
    async def read():
        assert size is None, "a file that is too large must not be fetched"
        return content

    file = Attachment(size or len(content), read)
    return await club.send(Command(f"file-{len(content)}", chat, EVE, "review", file=file))


async def mistakes(club, review):
    await club.tap(EVE, review, next(label for label in review.buttons if "Mistakes" in label))


def cube_match():
    rules = SHORT.with_options({"setup": "9:2,6:2/9:2,6:2"})
    matches = (random_match(rules, 5, seed, doubles=0.3) for seed in count())
    three = (each for each in matches if sum(isinstance(a, Start) for a in each) == 3)
    return export(rules, 5, next(three))


async def test_a_review_has_a_chart_both_players_and_boards_to_page_through(club, sloppy):
    assert "not your game" in await club.tap(EVE, sloppy, "Review")
    for _ in range(2):
        await club.tap(BOB, sloppy, "Review")
    assert len(club.messages) == 2
    review = club.last
    chart = review.screen.scene
    assert isinstance(chart, Chart)
    assert chart.chances[-1] == ("🏆 Ann" in sloppy.text)
    assert review.text.count("Error rate") == review.text.count(": PR ") == 2
    assert review.text.count("luck") == 2
    counted = sum(map(int, re.findall(r"(\d+) (?:blunder|error)", review.text)))
    assert counted > 3
    advice = re.search("💡 The costliest mistake.* Better: (.+?)\\.", review.text)[1]

    await club.tap(EVE, review, f"Mistakes ({counted})")
    better = review.screen.scene
    assert review.text.startswith(f"Mistake 1 of {counted}")
    assert f"Better: {advice} ·" in review.text
    await club.tap(EVE, review, "Show played")
    assert review.screen.scene.position != better.position
    costs = []
    while True:
        costs.append(float(re.search(r"−([\d.]+)\spt", review.text)[1]))
        if "Next ›" not in review.buttons:
            break
        await club.tap(EVE, review, "Next ›")
    assert len(costs) == counted
    assert costs == sorted(costs, reverse=True)
    page = ButtonData.parse(review.buttons["Summary"])
    await club.tap(EVE, review, "Summary")
    assert review.screen.scene == chart

    beyond = page._replace(detail=str(counted + 1))
    for altered in (beyond, page._replace(turn=1), page._replace(table="0")):
        assert "no longer" in await club.press(EVE, review, str(altered))


async def test_a_mistake_has_its_reason_first_and_its_figures_a_tap_away(club, board):
    await club.tap(BOB, board, "Review")
    await mistakes(club, review := club.last)
    assert "Loses" not in review.text
    await club.tap(BOB, review, "Figures")
    chances = r"Wins ([\d.]+)%(?: · \w*gammon (?!0\.0%)[\d.]+%)*\nLoses ([\d.]+)%"
    sums = [float(won) + float(lost) for won, lost in re.findall(chances, review.text)]
    assert sums == pytest.approx([100, 100], abs=0.11)
    assert len(re.findall("rolls? ahead|no look-ahead", review.text)) == 2
    await club.tap(BOB, review, "Next ›")
    assert "Loses" in review.text
    game = read_position(review.screen.caption[-1].text).game
    assert f"to play {game.roll}" in review.text


async def test_the_mistakes_of_one_player_can_be_paged_alone(club, sloppy):
    await club.tap(BOB, sloppy, "Review")
    counted = re.search(r"Bob: PR.*\n(\d+) blunders?, (\d+) error", club.last.text).groups()
    await mistakes(club, review := club.last)
    await club.tap(BOB, review, "Only ⚫")
    assert review.text.startswith(f"Mistake 1 of {sum(map(int, counted))}")
    while "Next ›" in review.buttons:
        await club.tap(BOB, review, "Next ›")
        assert "⚫ Bob to play" in review.text


async def test_a_match_opens_whole_and_its_mistakes_have_the_score_and_the_cube(club):
    await upload(club, cube_match().encode())
    review = club.last
    assert review.text.startswith("Review of games 1–3")
    assert "Checkers" in review.text
    assert review.screen.scene.title == "Chances of winning the match"
    await mistakes(club, review)
    await club.tap(EVE, review, "Figures")
    scores = set()
    while "Next ›" in review.buttons:
        scores.add(review.screen.scene.score[:3])
        assert ("on the cube" in review.text) == ("Double, pass +1.000" in review.text)
        await club.tap(EVE, review, "Next ›")
    assert len(scores) > 1
    await club.tap(EVE, review, "Summary")
    await club.tap(EVE, review, "Game by game ›")
    await club.tap(EVE, review, "Game 2 ›")
    assert review.text.startswith("Review of game 2 of 3")


async def test_only_the_first_games_of_a_very_long_file_are_reviewed(club, monkeypatch):
    monkeypatch.setattr(reviewing, "MOST_GAMES", 2)
    await upload(club, cube_match().encode())
    assert club.last.text.startswith("Review of games 1–2\n⚠️ Only the first 2 games")


async def test_a_review_of_the_first_release_is_paged_and_made_anew_on_request(club, sloppy):
    await club.tap(BOB, sloppy, "Review")
    review = club.last
    [study_id] = (await club.table(sloppy)).studies.values()
    data = json.loads(STUDY.dump(await club.store.get(STUDY, study_id)))["data"]
    chances, players, blunders, *_ = data["reviews"]["0"]
    three = [[*each[:4], [advice[:5] for advice in each[4]]] for each in blunders[:3]]
    data |= {"reviews": {"0": [chances, players, three]}, "whole": False}
    old = STUDY.load(study_id, json.dumps({"v": 1, "data": data}).encode())

    async def put_back(tx):
        tx.put(STUDY, study_id, replace(old, asked=0))

    await club.store.transact(put_back)
    await club.press(BOB, review, f"1:page:{study_id}:0:3 played")
    assert "Mistake 3 of 3" in review.text
    assert "shows what was played" in review.text
    await club.tap(BOB, review, "Figures")
    await club.tap(BOB, review, "Summary")
    assert "Bob: error rate" in review.text
    await club.tap(BOB, sloppy, "Review")
    assert "Bob: PR" in club.last.text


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
    assert "Error rate" in club.last.text


async def test_each_finished_game_of_a_match_is_reviewed_and_never_the_one_in_play(club):
    board = await club.start(f"{SHORT_GAME} 25")
    assert "no finished game" in await club.say(ANN, "/review")
    for _ in range(2):
        await club.say(ANN, "/resign")
        await club.tap(ANN, club.last, club.last.resign)
    await club.tap(ANN, board, "Review")
    review = club.last
    assert review.text.startswith("Review of game 2 of 2")
    assert list(review.buttons) == ["‹ Game 1", "All games"]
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


async def test_an_unfinished_match_and_an_illegal_play_are_reviewed_with_a_note(club, board):
    await club.tap(ANN, board, "Export")
    content = club.last.screen.file.content
    await upload(club, b"".join(content.splitlines(keepends=True)[:-4]))
    assert re.match(r"Review\n⚠️ The match is unfinished.*\n(💡.*\n)?\n⚪ Ann: PR", club.last.text)
    await upload(club, sample("illegal-stands.mat").encode())
    assert re.match(r"Review\n⚠️ Game 1, row 3: .*\n(💡.*\n)?\n⚪ \w+: PR", club.last.text)


async def test_a_summary_with_the_longest_notes_and_names_fits_a_caption(club, monkeypatch):
    monkeypatch.setattr(reviewing, "_notes", lambda *_: ("я" * 160, "я" * 160, "я" * 40, "я" * 40))
    await club.say(ANN, "/settings русский")
    content = cube_match().replace("Ann", "А" * 100).replace("Bob", "Б" * 100)
    await upload(club, re.sub("(.)\\1{99} :", r"\1\1\1 :", content).encode())
    assert club.last.text.count("PR") >= 2  # the club checks each caption's length


async def test_a_bad_file_is_told_why(club, board):
    await club.tap(ANN, board, "Export")
    content = club.last.screen.file.content
    await upload(club, content.replace(b"13/", b"13/x", 1))
    assert "line " in club.last.text
    await upload(club, b"\x89PNG\r\n\x1a\n" + bytes(100))
    assert "I can't review that" in club.last.text
    assert "over 1 MB" in await upload(club, b"", size=LARGEST_FILE + 1)


async def test_against_the_bot_the_mistakes_shown_are_the_players_own(club):
    await club.say(ANN, f"/bot beginner {SHORT_GAME}")
    board = club.last
    await club.play_out(board)
    await club.tap(ANN, board, "Review")
    await mistakes(club, review := club.last)
    assert "Ann to play" in review.text
    while "Next ›" in review.buttons:
        await club.tap(ANN, review, "Next ›")
        assert "Ann to play" in review.text


async def test_what_is_wrong_with_a_file_is_told_in_the_readers_language(club, board):
    await club.tap(ANN, board, "Export")
    content = club.last.screen.file.content.replace(b"13/", b"14/", 1)
    await club.say(ANN, "/settings русский")
    await upload(club, content)
    assert "строка " in club.last.text
    assert not re.search("[a-z]", club.last.text)


async def test_forget_drops_private_reviews_of_files_that_are_no_longer_kept_too(club, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_KEPT", 1)
    rules, ids = SHORT.with_options({"setup": "6:2/6:2"}), []
    for blank_lines in ("", "\n"):
        content = export(rules, 1, random_match(rules, 1, 0)) + blank_lines
        await upload(club, content.encode(), chat=private(EVE))
        ids.append(ButtonData.parse(next(iter(club.last.buttons.values()))).table)

    async def kept(study_id):
        records = [await club.store.get(kind, study_id) for kind in (STUDY, POSTED)]
        return [*map(bool, records), bool(await scoresheet.read(club.store.reader(), study_id, 0))]

    assert [await kept(each) for each in ids] == [[True] * 3] * 2
    await club.say(EVE, "/forget", private(EVE))
    await club.tap(EVE, club.last, "Yes, forget me")
    assert [await kept(each) for each in ids] == [[False] * 3] * 2


async def test_after_forget_a_groups_review_of_a_file_has_the_files_names_and_no_more(club):
    rules, redis = SHORT.with_options({"setup": "6:2/6:2"}), club.store._redis
    await upload(club, export(rules, 1, random_match(rules, 1, 0)).encode())
    study_id = ButtonData.parse(next(iter(club.last.buttons.values()))).table
    await club.say(EVE, "/forget", private(EVE))
    await club.tap(EVE, club.last, "Yes, forget me")
    study = await club.store.get(STUDY, study_id)
    assert [player.person.name for player in study.players] == ["Ann", "Bob"]
    assert await uploads.read(club.store, study_id) is None
    assert not await redis.keys(f"*{EVE.id}*")
    for key in await redis.keys(f"*{study_id}*"):
        assert 0 < await redis.ttl(key) <= 14 * DAY
        document = (await redis.get(key)).decode()
        assert EVE.id not in document
        assert EVE.name not in document
