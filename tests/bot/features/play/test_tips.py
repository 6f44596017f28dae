import pytest

from bot.chat.intents import Person
from bot.rooms.profiles import PROFILE, Profile
from core.dice import Run
from tests.fakes.club import BOB, private

NINA = Person("club:Nina", "Nina")
QUIET = "20:1,19:1,18:13/20:15"
"""No rule with a tip matters here, in long nardy or in backgammon, with a roll of 2-1."""
FENCE = "24:8,23:1,22:1,21:1,20:1,18:3/24:15"


async def past_the_first_move(club, words):
    board = await club.start(words, host=NINA)
    await club.arrange(board, QUIET, "2-1")
    await finish_turn(club, board)
    return board


async def finish_turn(club, board):
    turn = (await club.table(board)).turn
    while (await club.table(board)).turn == turn:
        await club.tap(NINA, board, board.moves[0])


@pytest.mark.parametrize(
    ("game", "position", "roll", "tip"),
    [
        ("long", "24:13,20:2/3:15", "2-1", "Only one checker a turn may leave your head, point 1."),
        ("long", QUIET, "1-1", "A double gives you four moves."),
        ("long", "14:5,20:10/24:15", "2-1", "even one of your opponent's checkers is closed"),
        ("short", "8:5,20:10/19:2,1:13", "2-1", "two or more of your opponent's checkers"),
        ("long", FENCE, "5-1", "no fence of six in a row until an opposing checker is past it"),
        ("long fence=home", FENCE, "5-1", "until an opposing checker is home"),
        ("long tournament", FENCE, "5-1", "no fence of six in a row"),
        ("long", "6:5,5:5,2:5/3:15", "2-1", "you bear them off"),
        ("khachapuri", "24:4,6:11/24:4,6:11", "2-1", "any number of checkers may leave your head"),
        ("fevga", "24:14,15:1/24:14,16:1", "5-2", "must get past point 13"),
        ("fevga", "24:8,23:1,22:1,21:1,20:1,10:3/24:14,3:1", "5-1", "your starting quarter"),
        ("fevga", "24:5,14:5,11:1,10:1,9:1,8:1,7:1/24:15", "5-3", "must be left a way out"),
        ("gulbara", QUIET, Run.of(4), "your opponent plays the rest"),
        ("gulbara leftover=lost", QUIET, Run.of(4), "the rest is lost"),
        ("gulbara", QUIET, Run.of(3, inherited=True), "Then you roll as usual"),
        ("short", "bar:1,18:14/10:15", "2-1", "waits on the bar"),
        ("short", "8:5,20:10/19:1,1:14", "2-1", "A * marks a hit."),
    ],
)
async def test_a_rule_is_told_when_it_first_matters_and_never_again(
    club, game, position, roll, tip
):
    board = await past_the_first_move(club, game)
    await club.arrange(board, QUIET, "2-1")
    assert "💡" not in board.text
    await club.arrange(board, position, roll)
    assert tip in board.text
    await finish_turn(club, board)
    await club.arrange(board, position, roll)
    assert tip not in board.text


async def test_a_run_is_not_called_four_moves_nor_a_free_head_limited(club):
    board = await past_the_first_move(club, "gulbara")
    await club.arrange(board, "24:13,20:2/3:15", Run.of(24))
    assert "This double runs" in board.text
    assert "any number of checkers may leave" in board.text
    await finish_turn(club, board)
    assert board.screen.awaits == NINA
    assert "This double runs" not in board.text
    assert "four moves" not in board.text
    assert "Only one checker" not in board.text


async def test_an_old_hand_is_told_only_a_new_games_own_rules_and_only_once(club):
    async def as_an_old_hand(tx):
        tx.put(PROFILE, NINA.id, Profile(met=True))

    await club.store.transact(as_an_old_hand)
    for game, tips in (("long", 0), ("khachapuri", 1), ("khachapuri", 0), ("gulbara", 0)):
        board = await club.start(game, host=NINA)
        await club.arrange(board, "24:4,6:11/24:4,6:11", "1-1")
        assert board.text.count("💡") == tips
        await club.say(NINA, "/move 1-5", reply_to=board)


async def test_the_head_is_explained_truly_when_two_may_leave_it(club):
    await club.say(NINA, "/bot named", private(NINA))
    await club.tap(NINA, club.last, "4-4")
    assert club.last.moves == ["1→9×2"]
    assert "With this first roll two may." in club.last.text


async def test_a_tip_lasts_the_whole_turn_and_a_typed_move_learns_it_too(club):
    board = await past_the_first_move(club, "long")
    await club.arrange(board, QUIET, "1-1")
    await club.say(NINA, "/move 5-6")
    assert "A double gives" in board.text
    await club.say(NINA, "/move 6-9")
    await club.arrange(board, QUIET, "1-1")
    assert "💡" not in board.text


async def test_a_turn_that_played_itself_is_explained_on_the_next(club):
    board = await past_the_first_move(club, "short named")
    await club.arrange(board, "bar:2,1:13/13:1")
    await club.tap(NINA, board, "6-5")
    await club.tap(BOB, board, "3-1")
    await club.tap(NINA, board, "2-1")
    assert "Nina played 6-5: bar→20 bar→19 (forced)" in board.text
    assert "waits on the bar" in board.text


async def test_the_first_checker_is_not_borne_off_for_a_newcomer_but_the_rest_are(club):
    await club.say(NINA, "/bot named 9:1,1:14/11:15", private(NINA))
    board = club.last
    for label in ("2-1", "16→19", "6-6"):
        await club.tap(NINA, board, label)
    assert "you bear them off" in board.text
    await club.tap(NINA, board, *board.moves)
    await club.tap(NINA, board, "6-4")
    assert "Nina played 6-4: 24→off×2 (forced)" in board.text


async def test_the_opponent_gets_no_tips_and_cannot_switch_them_off(club):
    board = await club.start(host=NINA)
    await club.arrange(board, QUIET, "2-1")
    assert "not your turn" in await club.tap(BOB, board, "No more tips (Nina)")
    await finish_turn(club, board)
    assert board.screen.awaits == BOB
    assert "💡" not in board.text


async def test_tips_are_switched_off_on_the_board_and_on_again_in_the_settings(club):
    await club.say(NINA, "/bot", private(NINA))
    board = club.last
    assert "/prefs" in await club.tap(NINA, board, "No more tips")
    assert "💡" not in board.text
    assert "No more tips" not in board.buttons
    await club.say(NINA, "/prefs", private(NINA))
    await club.tap(NINA, club.last, "Tips: off")
    assert "Tips: on" in club.last.buttons
    assert "💡" in board.text


async def test_a_first_board_has_two_tips_at_most_and_no_line_to_spare(club):
    await club.say(NINA, "/bot named", private(NINA))
    await club.tap(NINA, board := club.last, "3-3")
    assert board.text.count("💡") == 2
    assert "\n\n" not in board.text
    assert " vs " not in board.text


async def test_whoever_asks_for_a_top_level_is_spared_the_tips(club):
    await club.say(NINA, "/bot master", private(NINA))
    await club.arrange(board := club.last, QUIET, "1-1")
    assert "💡" not in board.text


@pytest.mark.parametrize(("game", "told"), [("short", True), ("long", False)])
async def test_a_shared_board_says_once_that_its_numbers_follow_the_turn(club, game, told):
    board, said = await club.start(game, host=NINA, guest=Person("club:Ned", "Ned")), []
    for _turn in range(3):
        said.append("numbered for the player on turn" in board.text)
        mover = board.screen.awaits
        while board.screen.awaits == mover:
            await club.tap(mover, board, board.moves[0])
    assert said == [False, told, False]


async def test_a_player_who_finished_a_game_in_the_first_release_is_no_newcomer(club):
    async def as_that_release_left_her(tx):
        tx.rank(f"past:{NINA.id}", "0123456789ab", tx.now)

    await club.store.transact(as_that_release_left_her)
    await club.say(NINA, "/bot", private(NINA))
    assert "beginner level" in club.last.text
    assert "💡" not in club.last.text


async def test_a_later_tip_takes_the_place_of_the_line_that_names_the_level(club):
    await club.say(NINA, "/bot", private(NINA))
    board = club.last
    assert "novice level" in board.text
    await finish_turn(club, board)
    await club.arrange(board, QUIET, "1-1")
    assert "A double gives" in board.text
    assert "novice level" not in board.text
