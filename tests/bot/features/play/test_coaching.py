import pytest

from bot.chat.buttons import ButtonData
from bot.chat.intents import Chat
from bot.engine.levels import Level
from bot.tables.table import BotSettings
from core import SHORT, Seat
from tests.fakes.club import ANN, BOB, EVE

OPENING = SHORT.setups["standard"]
BEST, AWFUL = "8→5 6→5", "6→2"


async def against_the_bot(club, words):
    await club.say(ANN, f"/bot short {words}")
    board = club.last
    await club.arrange(board, OPENING, "3-1")
    return board


async def test_a_hint_gives_three_plays_with_chances_a_reason_and_arrows(club):
    board = await against_the_bot(club, "")
    assert "not your game" in await club.tap(EVE, board, "Hint")
    await club.tap(ANN, board, "Hint")
    lines = board.text.splitlines()
    assert lines[1].startswith(f"1. {BEST} · wins 5")
    assert [line[:3] for line in lines[1:5]] == ["1. ", "2. ", "3. ", "Why"]
    assert {(arrow.start, arrow.end) for arrow in board.screen.scene.arrows} == {(8, 5), (6, 5)}
    assert "with hints" in board.text
    first = board.screen.scene
    await club.tap(ANN, board, "Show no. 2")
    assert board.screen.scene.arrows != first.arrows
    assert len(board.moves) == 3
    await club.tap(ANN, board, "Back to all moves")
    assert board.screen.scene.position == SHORT.start
    await club.tap(ANN, board, "Hint")
    await club.tap(ANN, board, BEST)
    assert f"Ann played 3-1: {BEST}" in board.text


async def test_people_get_hints_only_in_a_game_that_is_not_rated(club):
    rated = await club.start("short")
    await club.arrange(rated, OPENING, "3-1")
    assert "Hint" not in rated.buttons
    forged = ButtonData.parse(rated.buttons[rated.moves[0]])._replace(verb="hint", detail="")
    assert "Hints are for" in await club.press(ANN, rated, str(forged))
    await club.finish(rated)

    board = await club.start("short hints")
    await club.arrange(board, OPENING, "3-1")
    assert "not your turn" in await club.tap(BOB, board, "Hint")
    await club.tap(ANN, board, "Hint")
    assert BEST in board.text
    await club.finish(board)
    assert "with hints · unrated" in board.text
    assert "rating" not in board.text


@pytest.fixture
async def stopped(club):
    board = await against_the_bot(club, "coach")
    before = await club.table(board)
    await club.say(ANN, f"/move {AWFUL}")
    after = await club.table(board)
    assert (after.throws, after.log) == (before.throws, before.log)
    return board


async def test_the_coach_stops_a_mistake_before_any_die_is_drawn(club, stopped):
    assert f"Played: {AWFUL}" in stopped.text
    assert f"Better: {BEST}" in stopped.text
    assert {arrow.end for arrow in stopped.screen.scene.arrows} == {5}
    assert "Answer the coach" in await club.say(ANN, f"/move {BEST}")
    await club.tap(ANN, stopped, "Take it back")
    assert stopped.text.startswith("⚪ Ann to play 3-1")
    assert stopped.screen.scene.position == SHORT.start
    assert "with take-backs" in stopped.text


@pytest.mark.parametrize(
    ("label", "played", "marked"), [("Keep my move", AWFUL, False), (f"Play {BEST}", BEST, True)]
)
async def test_the_player_keeps_the_move_or_plays_the_better(club, stopped, label, played, marked):
    await club.tap(ANN, stopped, label)
    assert f"Ann played 3-1: {played}" in stopped.text
    assert ("with take-backs" in stopped.text) is marked


async def test_no_move_button_takes_a_move_back_unmarked(club):
    board = await against_the_bot(club, "coach")
    old = ButtonData.parse(board.buttons["8→5"])
    await club.say(ANN, f"/move {AWFUL}")
    for turn in (old.turn, old.turn + 1):
        assert await club.press(ANN, board, str(old._replace(turn=turn)))
    assert "Take it back" in board.buttons


async def test_a_good_move_passes_the_coach_at_no_extra_edit(club):
    board = await against_the_bot(club, "coach")
    await club.say(ANN, f"/move {BEST}")
    await club.arrange(board, OPENING, "3-1")
    sent = club.sent
    await club.say(ANN, f"/move {BEST}")
    assert "Nardy played" in board.text
    assert club.sent == sent + 1


@pytest.mark.parametrize("words", ["Expert", "level 4", "short level=expert 3"])
async def test_a_level_is_named_by_word_and_remembered_in_every_chat(club, words):
    await club.say(ANN, f"/bot {words}")
    assert "expert level" in club.last.text
    await club.say(ANN, "/bot", Chat("club", "ann", private=True))
    assert "expert level" in club.last.text
    await club.say(BOB, "/bot")
    assert "beginner level" in club.last.text


async def test_a_level_is_picked_by_button_until_the_first_move(club):
    board = await against_the_bot(club, "")
    await club.tap(ANN, board, "Level and coach")
    chooser = club.last
    await club.tap(ANN, chooser, "✓ 1. Beginner")
    assert "beginner level" in board.text
    await club.say(ANN, f"/move {BEST}")
    await club.tap(ANN, chooser, "5. Master")
    await club.tap(ANN, chooser, "Coach: off")
    assert "keeps its level" in chooser.text
    bot = (await club.table(board)).bot
    assert (bot.level, bot.coach) == (Level.BEGINNER, True)
    await club.finish(board)
    await club.tap(ANN, board, "Rematch")
    assert "master level" in club.last.text


@pytest.mark.parametrize("command", ["/level 9", "/level grandmaster", "/bot level 6"])
async def test_an_unknown_level_gets_the_known_ones(club, command):
    assert "novice, beginner, casual, club, expert, master" in await club.say(ANN, command)


LOST_RACE = "3:2,2:2,1:2/6:2,5:1,4:1"


@pytest.fixture
async def doubled(club):
    await club.say(ANN, "/bot short 7 coach master")
    board = club.last
    await club.arrange(board, LOST_RACE, turn=Seat.BLACK)
    return board


async def test_the_coach_stops_a_bad_take_before_the_dice_are_drawn(club, doubled):
    throws = (await club.table(doubled)).throws
    await club.tap(ANN, doubled, "Take")
    assert "Best: pass" in doubled.text
    assert (await club.table(doubled)).throws == throws
    await club.tap(ANN, doubled, "Take it back")
    await club.tap(ANN, doubled, "Pass")
    await club.tap(ANN, doubled, "Yes, pass")
    assert "Nardy won the game as the double was passed" in doubled.text


async def test_the_coach_stops_a_missed_double_and_lets_the_player_roll_anyway(club, doubled):
    await club.tap(ANN, doubled, "Pass")
    await club.tap(ANN, doubled, "Yes, pass")
    await club.arrange(doubled, "6:2/6:2")
    await club.tap(ANN, doubled, "Roll")
    assert "Best: double" in doubled.text
    await club.tap(ANN, doubled, "Keep my choice")
    assert "Best: double" not in doubled.text


async def test_a_hint_on_the_cube(club, doubled):
    await club.say(ANN, "/hint")
    assert "Best: pass" in doubled.text
    assert "with hints" in doubled.text
    assert list(doubled.buttons)[:2] == ["Take", "Pass"]


async def test_a_hint_is_no_move_and_leaves_the_level_open(club):
    board = await against_the_bot(club, "coach")
    await club.tap(ANN, board, "Hint")
    await club.say(ANN, "/level 1, coach off")
    assert (await club.table(board)).bot == BotSettings(Level.BEGINNER, coach=False)


async def test_the_export_and_the_review_of_a_helped_game_say_so(club):
    board = await against_the_bot(club, "")
    await club.tap(ANN, board, "Hint")
    await club.say(ANN, "/resign")
    await club.tap(ANN, club.last, club.last.resign)
    for label in ("Export", "Review"):
        await club.tap(ANN, board, label)
        assert "with hints" in club.last.text


async def test_in_a_lost_game_a_hint_tells_the_risk_of_a_gammon(club):
    board = await against_the_bot(club, "")
    await club.arrange(board, "9:1,8:1,6:13/2:2,1:3", "2-1")
    await club.tap(ANN, board, "Hint")
    assert "% to lose more than a single" in board.text
