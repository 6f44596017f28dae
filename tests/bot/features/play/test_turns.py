import asyncio
from dataclasses import replace

import pytest

from bot.chat.buttons import ButtonData
from bot.chat.intents import Chat, Press
from bot.tables import log
from core import Seat
from core.match import Match
from tests.fakes.club import ANN, BOB, EVE, GROUP
from tests.fakes.positions import FEW, MANY


@pytest.fixture
async def board(club):
    board = await club.start()
    await club.arrange(board, FEW, "2-1")
    return board


async def test_a_few_plays_are_one_tap_each(club, board):
    assert board.text.startswith("⚪ Ann to play 2-1")
    assert board.moves == ["1→2 5→7", "1→3 5→6", "1→4", "5→8"]
    await club.tap(ANN, board, "1→3 5→6")
    assert board.text.startswith("⚫ Bob to play")
    assert "⚪ Ann played 2-1: 1→3 5→6" in board.text
    assert {(arrow.start, arrow.end) for arrow in board.screen.scene.arrows} == {(24, 22), (20, 19)}


async def test_a_part_of_a_turn_can_be_taken_back(club, board):
    await club.arrange(board, MANY, "2-1")
    before = board.screen
    await club.tap(ANN, board, "1→3")
    assert "So far 1→3. Left: 1" in board.text
    assert [tuple(die) for die in board.screen.scene.dice] == [(2, True), (1, False)]
    await club.tap(ANN, board, "Back")
    assert board.screen == before


async def test_a_button_means_the_same_whatever_was_pressed_since(club, board):
    await club.arrange(board, MANY, "2-1")
    other = board.buttons["2→4"]
    await club.tap(ANN, board, "1→3")
    await club.press(ANN, board, other)
    assert "So far 2→4. Left: 1" in board.text


async def test_a_bystander_and_the_opponent_cannot_move(club, board):
    before = board.screen
    assert "not your game" in await club.tap(EVE, board, "1→4")
    assert "not your turn" in await club.tap(BOB, board, "1→4")
    assert board.screen is before


async def test_a_double_tap_is_one_change_and_no_error(club, board):
    before = await club.table(board)
    presses = [Press(f"tap-{n}", GROUP, ANN, board.buttons["1→4"]) for n in range(4)]
    assert await asyncio.gather(*(club.send(press) for press in presses)) == [""] * 4
    assert (await club.table(board)).game.turns_played == before.game.turns_played + 1


async def test_a_button_of_an_earlier_turn_does_nothing(club, board):
    old = board.buttons["5→8"]
    await club.tap(ANN, board, "1→4")
    await club.arrange(board, FEW, "2-1")
    assert "earlier turn" in await club.press(ANN, board, old)
    assert board.text.startswith("⚪ Ann to play 2-1")


async def test_an_altered_button_changes_nothing(club, board):
    before, tap = await club.table(board), ButtonData.parse(board.buttons["1→4"])
    altered = [str(tap._replace(detail=detail)) for detail in ("ywyx-", "ya-", "y", "Y!", "zz")]
    altered += [
        str(tap._replace(verb=verb, detail=detail))
        for verb in ("act", "roll", "finish", "verdict", "rematch", "choose", "no", "amend")
        for detail in ("66", "D", "FB", "")
    ]
    for data in [*altered, "", "2" + str(tap)[1:], "1:move:ffff:0:", "1:x::0:"]:
        assert await club.press(ANN, board, data), data
    assert await club.table(board) == before


async def test_a_button_works_only_in_its_own_chat(club, board):
    press = Press("tap", Chat("club", "elsewhere"), ANN, board.buttons["1→4"])
    assert "not on here" in await club.send(press)


async def test_the_second_colour_has_the_numbers_of_the_picture(club, board):
    await club.arrange(board, FEW, "2-1", turn=Seat.BLACK)
    scene = board.screen.scene
    mine = scene.position.theirs
    occupied = {scene.numbering.number(Seat.BLACK, point) for point in range(1, 25) if mine[point]}
    assert {int(label.split("→")[0]) for label in board.moves} == occupied == {13, 17}


@pytest.mark.parametrize(
    ("numbers", "label", "for_ann"),
    [("fixed", "13→16", "13→16"), ("zero", "12→15", "12→15"), ("own", "24→21", "12→9")],
)
async def test_points_are_numbered_as_agreed(club, numbers, label, for_ann):
    board = await club.start(f"numbers={numbers}")
    await club.arrange(board, FEW, "2-1", turn=Seat.BLACK)
    assert label in board.moves
    assert await club.say(BOB, f"/move {label}") == ""
    assert f"Bob played 2-1: {for_ann}" in board.text


async def test_forced_plays_and_lost_turns_play_themselves_and_are_shown(club, board):
    # Black's last checkers wait on their head, behind a wall that White keeps.
    await club.arrange(board, "24:5,20:4,11:1,10:1,9:1,8:1,7:1,6:1/24:14,1:1", "2-1")
    await club.say(ANN, "/move 1-4")
    assert board.text.startswith("⚪ Ann to play")
    assert "⚫ Bob could not play" in board.text
    assert [arrow.seat for arrow in board.screen.scene.arrows] == [Seat.WHITE]


async def test_the_last_checker_ends_the_game_with_a_die_unused(club, board):
    await club.arrange(board, "2:1/10:15", "6-5")
    assert board.text.startswith("🏆 Ann wins with a mars, 2 points")
    assert "Ann: rating 1510 (+10)" in board.text
    assert list(board.buttons) == [
        "Rematch",
        "Review",
        "Replay",
        "Export",
        "Leaderboard",
        "Fair dice",
    ]
    assert board.screen.scene.subtitle == "Mars · 2 points"


async def test_finish_for_me_plays_out_only_ones_own_race(club, board):
    assert "Finish for me" not in board.buttons
    await club.arrange(board, "12:5,9:5,6:5/12:5,9:5,6:5", "2-1")
    await club.tap(ANN, board, "Finish for me")
    while "Rematch" not in board.buttons:
        assert board.screen.awaits == BOB
        await club.tap(BOB, board, board.moves[0])


@pytest.mark.parametrize("text", ["1-3 5-6", "5/6, 1/3", "1→3 5→6", "1 3 5 6", "1-3 и 5-6"])
async def test_a_move_can_be_typed_as_a_reply(club, board, text):
    assert await club.say(ANN, text, reply_to=board) == ""
    assert "Ann played 2-1: 1→3 5→6" in board.text


async def test_a_typed_move_may_be_a_part_the_rest_or_the_whole(club, board):
    for rest in ("2-3", "2-3 1-3", "4-6 1-2"):
        await club.arrange(board, MANY, "2-1")
        await club.say(ANN, "/move 1 3")
        assert "So far 1→3" in board.text
        assert await club.say(ANN, f"/move {rest}") == ""
        assert board.screen.awaits == BOB


async def test_an_illegal_typed_move_gets_its_rule(club, board):
    assert await club.say(ANN, "/move 1-3 1-2") == "Only one checker may leave the head in a turn."
    assert "like /move 1-" in await club.say(ANN, "/move")
    assert "legal move" in await club.say(ANN, "/move ,")
    assert "not your turn" in await club.say(BOB, "/move 13-16")
    assert "no game" in await club.say(EVE, "/move 1-4")
    assert "'gg' is not a move" in await club.say(ANN, "1-4 gg", reply_to=board)


async def test_talk_in_reply_to_the_board_gets_no_answer(club, board):
    sent = club.sent
    for text in ["nice one", "back in 5 minutes", "5 of them", "+1", "100%", "2:0"]:
        assert await club.say(ANN, text, reply_to=board) == ""
    assert await club.say(EVE, "1-4", reply_to=board) == ""
    assert club.sent == sent


async def test_a_typed_move_finds_its_game_among_several(club, board):
    other = await club.start(guest=EVE)
    await club.arrange(other, FEW, "2-1")
    assert "more than one" in await club.say(ANN, "/move 1-4")
    await club.say(ANN, "1-4", reply_to=other)
    assert (board.screen.awaits, other.screen.awaits) == (ANN, EVE)
    await club.arrange(other, FEW, "5-4")
    await club.say(ANN, "/move 1-4")
    assert (board.screen.awaits, other.screen.awaits) == (BOB, ANN)


async def test_a_reply_to_another_board_never_moves_in_mine(club, board):
    theirs = await club.start(host=BOB, guest=EVE)
    await club.say(ANN, "1-4", reply_to=theirs)
    assert "not your game" in await club.say(ANN, "/move 1-4", reply_to=theirs)
    assert board.screen.awaits == ANN


async def test_board_posts_it_again_and_removes_the_old_one(club, board):
    await club.say(BOB, "/play")
    del club.messages[club.last.id]
    for person in (ANN, EVE):
        old = club.last
        await club.say(person, "/board")
        assert list(club.messages.values()) == [club.last]
        assert (club.last.id != old.id, club.last.screen) == (True, board.screen)
    await club.tap(ANN, club.last, "1→4")
    assert club.last.screen.awaits == BOB


async def test_a_board_stays_in_its_topic(club):
    topic = replace(GROUP, thread="7")
    await club.start(chat=topic)
    assert "where the game began" in await club.say(ANN, "/board")
    assert [message.chat for message in club.messages.values()] == [topic]


async def test_someone_in_two_games_is_asked_which(club, board):
    await club.start(guest=EVE)
    await club.say(ANN, "/board")
    question = club.last
    assert "2. ⚫ Bob: long nardy, 356 pips to 316, your turn" in question.text
    assert "someone else" in await club.tap(BOB, question, "2. Bob")
    await club.tap(ANN, question, "2. Bob")
    assert club.last.screen == board.screen


@pytest.mark.parametrize(
    "words",
    [
        "",
        "short 3",
        "long 2 tournament named",
        "short 2 named 13:2,8:1/24:1,6:3",
        "long 5 cube 24:2,5:2/24:2,5:2",
        "gulbara 2 cube run=first 24:2,20:2/24:2,20:2",
        "hyper",
    ],
)
async def test_the_bot_plays_a_whole_match_that_replays_from_its_log(club, words):
    await club.say(ANN, f"/bot {words}")
    board = club.last
    await club.play_out(board)
    table = await club.table(board)
    assert (
        Match(table.terms.rules, table.terms.length).replay(log.actions(table.log)) == table.match
    )
    assert "rating" not in board.text


async def test_a_turn_against_the_bot_costs_one_edit(club):
    await club.say(ANN, "/bot")
    board = club.last
    await club.arrange(board, FEW, "2-1")
    sent = club.sent
    await club.tap(ANN, board, "1→4")
    assert "Nardy played" in board.text
    assert club.sent == sent + 1
