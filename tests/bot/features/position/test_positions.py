import pytest

from bot.chat.buttons import ButtonData
from bot.chat.intents import Chat
from bot.chat.text import Code
from bot.engine.serving import EngineFault
from bot.engine.situation import Situation
from bot.features.position import asking
from bot.features.position.problem import PROBLEM
from core import SHORT, Seat, Variant
from core.position_ids import read_position
from renderer import CubeFace, Score
from tests.fakes.club import ANN, BOB, EVE, IVAN, private

OPENING = "XGID=-b----E-C---eE---c-e----B-:1:1:-1:31:2:4:0:7:10"
LAST_ROLL = "short 6:1/1:1 money"
"""27 rolls of 36 bear off: a double, and a take by a hair either way."""
CASH = "short 4:1/1:1 money"
HOME = private(ANN)


async def asked(club, words, person=ANN, chat=HOME):
    assert not await club.say(person, f"/position {words}", chat)
    return club.last


def id_of(message):
    return next(span.text for span in message.screen.caption if isinstance(span, Code))


async def test_a_pasted_id_is_drawn_with_its_score_and_cube_and_answered_with_a_reason(club):
    await club.say(ANN, OPENING, HOME)
    shown, scene = club.last, club.last.screen.scene
    assert club.sent == 1
    assert (scene.position, scene.turn) == (SHORT.start, Seat.BLACK)
    assert (scene.score, scene.cube) == (Score(2, 4, 7), CubeFace(2, Seat.WHITE))
    assert "1. 8→5 6→5" in shown.text
    assert "Why the first" in shown.text
    assert "· gammon" not in shown.text
    assert id_of(shown) == OPENING
    assert not shown.moves

    await club.tap(ANN, shown, "Figures")
    assert shown.text.count("· gammon") == 8
    assert read_position(id_of(shown)) == read_position(OPENING)
    await club.tap(ANN, shown, "Show no. 1")
    assert {(arrow.start, arrow.end) for arrow in shown.screen.scene.arrows} == {(8, 5), (6, 5)}
    await club.tap(ANN, shown, "✓ Show no. 1")
    assert shown.screen.scene == scene
    assert "Reason" in shown.buttons


async def test_with_no_roll_the_advice_is_on_the_cube_and_its_equities_are_a_tap_away(club):
    shown = await asked(club, CASH)
    assert "Best: double" in shown.text
    assert "should be passed" in shown.text
    await club.tap(ANN, shown, "Figures")
    assert "No double +0.889" in shown.text
    assert "Double, take +1.778" in shown.text
    assert "Double, pass +1.000" in shown.text
    assert "Best: pass" in (await asked(club, f"{CASH} doubled")).text


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("6:1/1:1", "Wins 75.0%"),
        ("short 6:1/1:1 length=3 score=2-0 crawford", "no decision on the cube"),
        ("short bar:1/6:2,5:2 6-5", "cannot be played"),
        ("24:15/24:15 6-5", "only legal play"),
    ],
)
async def test_a_position_with_no_decision_says_so_and_has_no_vote(club, words, told):
    await club.say(ANN, f"/position {words}")
    assert told in club.last.text
    assert "Show the answer" not in club.last.buttons


async def test_a_faulty_id_is_refused_with_its_cause_and_other_text_is_left_alone(club):
    assert "26 characters" in await club.say(ANN, OPENING.replace("-b-", "b-"), HOME)
    await club.say(ANN, "congratulation", HOME)
    assert "Let's play" in club.last.text
    sent = club.sent
    await club.say(ANN, OPENING, reply_to=club.last)
    assert club.sent == sent


async def test_a_pasted_position_is_no_move_in_a_game_with_the_bot(club):
    await club.say(ANN, "/bot", HOME)
    before = await club.table_of(ANN)
    await club.say(ANN, "6:2/6:2 6-5", HOME)
    assert "Play from here" in club.last.buttons
    assert (await club.table_of(ANN)).log == before.log


async def test_plays_that_are_far_behind_are_judged_as_deeply_as_the_best(club):
    shown = await asked(club, "XGID=-a---ADaD--AdCa--b-d-b-AA-:0:0:1:63:0:0:0:5:10")
    await club.tap(ANN, shown, "Figures")
    assert shown.text.count("2 rolls ahead") == 4


async def test_alone_the_command_gives_examples_that_work(club):
    await club.say(ANN, "/position", HOME)
    guide = club.last
    *ids, terms = (span.text for span in guide.screen.caption if isinstance(span, Code))
    assert [read_position(f"{each} {terms}").length for each in ids] == [7, 7, 7]
    await club.tap(ANN, guide, "Try my text")
    assert "Long nardy" in club.last.text


async def test_the_longest_position_fits_its_caption_in_russian(club):
    side = ",".join(f"{point}:1" for point in (24, 23, 22, 21, 20, 19)) + ",18:2,17:2,16:2,15:3"
    used = ",".join(f"{high}{low}" for high in range(2, 7) for low in range(1, high + 1))
    words = f"длинные {side}/{side} 2-1 length=25 score=10-12 cube=16 owner=them turn=black"
    words += f" fence=home fence-in-passing=no dice=named named={used}/{used}"
    shown = await asked(club, words, IVAN, private(IVAN))
    first_button = ButtonData.parse(next(iter(shown.buttons.values())))
    problem = await club.store.get(PROBLEM, first_button.table)
    assert problem.snapshot.game.rules.variant is Variant.LONG
    assert "1. " in shown.text
    await club.press(IVAN, shown, str(ButtonData("view", problem.id, 0, "figures")))
    assert "3. " in shown.text


async def test_the_id_of_a_situation_in_a_game_gives_that_situation(club):
    board = await club.start("long 5 cube hints")
    await club.arrange(board, "6:2,3:1/5:2", turn=Seat.BLACK, score=(1, 2))
    await club.tap(BOB, board, "Double to 2")
    situation = Situation.of((await club.table(board)).match)
    shown = await asked(club, situation.position_id)
    assert "White is doubled to 2" in shown.text
    assert id_of(shown) == situation.position_id


async def test_a_failed_analysis_still_draws_the_board(club, monkeypatch):
    async def fail(*_):
        raise EngineFault("gone")

    monkeypatch.setattr("bot.features.position.analysing._analysis", fail)
    await club.say(ANN, f"/position {OPENING}")
    assert "failed on my side" in club.last.text
    assert list(club.last.buttons) == ["Play from here"]


async def test_one_person_has_a_limit_that_leaves_others_theirs(club, monkeypatch):
    monkeypatch.setattr(asking, "NEW_POSITIONS", asking.NEW_POSITIONS._replace(most=1))
    await asked(club, LAST_ROLL)
    assert "limit of 1 positions" in await club.say(ANN, LAST_ROLL, HOME)
    await asked(club, LAST_ROLL, BOB, private(BOB))


async def test_a_button_works_only_in_its_chat_and_for_a_week(club):
    shown = await asked(club, CASH)
    await club.say(EVE, "/help", Chat("club", "other"))
    assert "no longer kept" in await club.press(EVE, club.last, shown.buttons["Figures"])
    problem_id = ButtonData.parse(shown.buttons["Figures"]).table
    assert "no longer works" in await club.press(ANN, shown, str(ButtonData("view", problem_id, 3)))
    assert 0 < await club.store._redis.ttl(PROBLEM.key(problem_id)) <= 7 * 24 * 3600
