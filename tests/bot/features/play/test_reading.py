"""What a glance at the chat's board tells a player."""

import random
import re
from itertools import pairwise

import pytest

from bot.chat.intents import Person
from core.position import BAR, OFF
from renderer import layout
from tests.fakes.club import ANN, BOB, IVAN, private

FEW = "24:14,20:1/24:15"


def move_rows(board):
    rows = ([button for button in row if "→" in button.label] for row in board.screen.buttons)
    return list(filter(None, rows))


def pictured(scene, seat, point):
    if point in (BAR, OFF):
        return "bar" if point else "off"
    return str(layout.number(scene, layout.place(scene, seat, point)))


def check_the_last_play_has_the_pictures_numbers(board):
    scene = board.screen.scene
    plays = re.findall(r"played \d-\d: (.*)", board.text)
    if scene.arrows and "So far" not in board.text:
        drawn = {
            pictured(scene, arrow.seat, point) for arrow in scene.arrows for point in arrow[1:3]
        }
        assert (
            set(re.findall(r"(?<!×)(?:\d+|bar|off)", plays[-1].removesuffix(" (forced)"))) == drawn
        )
        assert len({arrow.seat for arrow in scene.arrows}) == 1
        assert len(scene.arrows) <= 4


def check_moves_go_by_checker(board):
    scene = board.screen.scene
    points = {pictured(scene, scene.turn, point): point for point in range(1, BAR + 1)}
    starts = [[points[one.label.partition("→")[0]] for one in row] for row in move_rows(board)]
    flat = [start for row in starts for start in row]
    assert flat == sorted(flat, reverse=True)
    for upper, lower in pairwise(starts):
        # A checker goes on to another row only where it has both rows to itself.
        assert upper[-1] != lower[0] or len({*upper, *lower}) == 1
    if "More steps" not in board.buttons:
        assert set(scene.movable) <= {
            points[start] for label in board.moves for start in re.findall(r"(\w+)→", label)
        }
        assert max(scene.movable) == flat[0]


@pytest.mark.parametrize("words", ["long", "long numbers=own", "short"])
async def test_all_through_a_game_the_caption_the_picture_and_the_buttons_agree(club, words):
    board, chance = await club.start(words), random.Random(1)
    while board.moves:
        check_the_last_play_has_the_pictures_numbers(board)
        check_moves_go_by_checker(board)
        buttons = [button for row in move_rows(board) for button in row]
        green = [button.style == "success" for button in buttons]
        assert ("moves one checker" in board.text) is not all(green)
        assert ("A green one" in board.text) is (any(green) and not all(green))
        tapped, turn = chance.choice(buttons), (await club.table(board)).turn
        await club.tap(board.screen.awaits, board, tapped.label)
        assert ((await club.table(board)).turn != turn) is (tapped.style == "success")
    assert "Rematch" in board.buttons


async def test_each_private_board_tells_a_play_in_its_own_numbers(club):
    anns, bobs = await club.invite("short")
    await club.arrange(anns if anns.moves else bobs, "24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5", "3-1")
    await club.tap(ANN, anns, "8→5")
    await club.tap(ANN, anns, "6→5")
    assert "8→5 6→5" in anns.text
    assert "19→20 17→20" in bobs.text
    assert (anns.screen.scene.movable, bool(bobs.screen.scene.movable)) == ((), True)


async def test_a_few_checkers_have_a_row_each(club):
    board = await club.start()
    await club.arrange(board, "24:11,20:2,18:1,15:1/3:15", "1-1")
    rows = [{button.label.partition("→")[0] for button in row} for row in move_rows(board)]
    assert rows == [{"1"}, {"5"}, {"7"}, {"10"}]


async def test_no_move_is_green_for_a_player_who_confirms(club):
    await club.say(ANN, "/prefs confirm")
    board = await club.start()
    await club.arrange(board, FEW, "2-1")
    assert {button.style for row in move_rows(board) for button in row} == {"plain"}
    assert "which you then confirm" in board.text
    await club.tap(ANN, board, board.moves[0])
    assert not board.screen.scene.movable


async def test_a_run_of_forced_turns_is_told_in_three_lines_and_drawn_as_its_last(club):
    board = await club.start()
    # Each side has one checker to move, and no choice until Bob rolls a one.
    await club.arrange(board, "24:1,1:14/24:1,2:1,1:13", "4-3")
    table = await club.table(board)
    assert len(table.events) > 3
    assert "Turns with no choice played themselves" in board.text
    assert len(re.findall(r"\(forced\)|could not play", board.text)) == 3
    check_the_last_play_has_the_pictures_numbers(board)


@pytest.mark.parametrize(
    ("person", "shown"),
    [
        (Person("club:1", "Аня 🎲"), "Аня"),
        (Person("club:1", "Արամ"), "Aram"),
        (Person("club:1", "محمد علي", handle="mo_ali"), "mo_ali"),
        (Person("club:1", "محمد علي"), "White"),
        (Person("club:1", "—"), "White"),
    ],
)
async def test_the_picture_names_the_players_and_the_winner(club, person, shown):
    board = await club.start(host=person)
    assert board.screen.scene.names == (shown, "Bob")
    await club.finish(board)
    assert board.screen.scene.banner == f"{shown} wins"


async def test_the_end_of_a_game_stays_on_the_board_until_both_have_played_in_the_next(club):
    board = await club.start("5")
    await club.finish(board, loser="10:15")
    played = set()
    while len(played) < 2:
        scene = board.screen.scene
        assert (scene.banner, scene.subtitle) == ("Ann wins game 1", "Mars · 2 points")
        assert "🏁 ⚪ Ann won the game with a mars, 2 points" in board.text
        assert "Last position" in board.buttons
        assert "→off" not in board.text
        mover, turn = board.screen.awaits, (await club.table(board)).turn
        while (await club.table(board)).turn == turn:
            await club.tap(mover, board, board.moves[-1])
        played.add(mover)
    assert not board.screen.scene.banner
    assert "won the game" not in board.text


async def test_a_button_is_named_for_its_owner_only_where_others_see_it(club):
    await club.say(ANN, "/play", named=Person("club:x", "1→7 Bob"))
    assert {"Cancel (Ann)", "Decline (1 7 Bob)"} <= set(club.last.buttons)
    await club.say(BOB, "/play", private(BOB))
    assert "Cancel" in club.last.buttons


async def test_the_hash_and_the_seed_are_a_tap_away_and_never_on_a_board(club):
    await club.say(ANN, "/play")
    board = club.last
    promised = re.search("[0-9a-f]{32,}", board.text)[0]
    await club.say(ANN, "/dice")
    whole = re.search("[0-9a-f]{64}", club.last.text)[0]
    assert whole.startswith(promised)
    assert len(promised) == 32
    await club.tap(BOB, board, "Accept")
    table = await club.table(board)
    await club.press(BOB, board, f"1:go::0:dice {table.id}")
    assert whole in club.last.text
    assert table.seed not in club.last.text
    await club.finish(board)
    assert not re.search("[0-9a-f]{16}", board.text)
    await club.tap(ANN, board, "Fair dice")
    assert f"Hash: {whole}\nSeed: {table.seed}" in club.last.text
    await club.say(BOB, "/dice")
    assert f"Hash: {whole}\nSeed: {table.seed}" in club.last.text
    await club.say(BOB, "/help", private(BOB))
    assert "not on here" in await club.press(ANN, club.last, board.buttons["Fair dice"])


async def test_the_first_board_against_the_bot_leads_to_the_other_games(club):
    await club.say(ANN, "/bot", private(ANN))
    await club.tap(ANN, club.last, "More games ▾")
    await club.tap(ANN, club.last, "Backgammon")
    assert "Backgammon" in club.last.text
    assert club.last.moves


async def test_a_hint_takes_three_rows_of_buttons_even_in_russian(club):
    await club.say(IVAN, "/bot", private(IVAN))
    await club.arrange(board := club.last, "24:12,20:1,19:1,17:1/24:15", "2-1")
    await club.tap(IVAN, board, "Подсказка")
    assert [len(row) for row in board.screen.buttons][:3] == [3, 2, 2]


async def test_another_game_replaces_only_a_game_in_which_the_player_has_not_moved(club):
    await club.say(ANN, "/bot short", private(ANN))
    await club.tap(ANN, club.last, club.last.moves[0])
    await club.say(ANN, "/bot", private(ANN))
    await club.tap(ANN, untouched := club.last, "More games ▾")
    await club.tap(ANN, club.last, "Fevga")
    assert (untouched.text, untouched.buttons) == ("Ann chose another game.", {})
    await club.say(ANN, "/games", private(ANN))
    assert sorted(re.findall(r"Nardy: (\w+)", club.last.text)) == ["backgammon", "fevga"]
    await club.say(ANN, "/history", private(ANN))
    assert "no past matches" in club.last.text


async def test_the_last_result_does_not_cover_a_board_on_which_the_cube_is_decided(club):
    board = await club.start("5 short cube")
    await club.finish(board)
    assert board.screen.scene.banner == "Ann wins game 1"
    while board.moves:
        await club.tap(board.screen.awaits, board, board.moves[0])
    assert "roll or double" in board.text
    assert "Ann won the game" in board.text
    assert not board.screen.scene.banner
    await club.tap(board.screen.awaits, board, "Roll")
    assert not board.screen.scene.banner
