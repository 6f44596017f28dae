"""The way from /start for someone who has never played."""

import re

import pytest

from bot.app.features import MENU
from bot.chat.intents import NARDY, Person
from bot.rooms.profiles import PROFILE, Profile
from tests.fakes.club import ANN, BOB, private

NINA = Person("club:Nina", "Nina")
HERS = private(NINA)


async def test_the_first_board_is_the_easiest_and_says_what_to_do(club):
    await club.say(NINA, "/start", HERS)
    await club.tap(NINA, club.last, "Play the bot: long nardy")
    board = club.last
    assert "novice level" in board.text
    assert "You are White. Be first to bring all your checkers home, to 19–24" in board.text
    assert "opening throw" not in board.text
    assert not re.search("[0-9a-f]{16}", board.text)


@pytest.mark.parametrize("words", ["long", "short", "long numbers=own"])
async def test_the_first_boards_example_is_one_of_its_moves(club, words):
    await club.say(NINA, f"/bot {words}", HERS)
    example = re.search(r"(\S+) takes a checker", club.last.text)[1]
    assert re.match(r"\d+→\d+", club.last.moves[0])[0] == example


@pytest.mark.parametrize("confirm", ["confirm", "noconfirm"])
async def test_only_the_very_first_move_is_left_to_a_player_when_it_is_forced(club, confirm):
    await club.say(NINA, f"/prefs {confirm}", HERS)
    for made_for_her in (False, True):
        await club.say(NINA, "/bot named", HERS)
        board = club.last
        await club.tap(NINA, board, "6-5")
        assert ("Nina played 6-5: 1→12 (forced)" in board.text) is made_for_her
        if not made_for_her:
            assert board.moves == ["1→12"]
            await club.tap(NINA, board, "1→12")
            if confirm == "confirm":
                await club.tap(NINA, board, "Confirm")
            assert "Nina played 6-5: 1→12\n" in board.text


async def test_a_newcomer_makes_the_first_move_against_a_friend_too(club):
    board = await club.start("named", guest=NINA)
    if board.screen.awaits == ANN:
        await club.tap(ANN, board, "6-5")
    await club.tap(NINA, board, "6-5")
    assert board.moves == ["13→24"]
    assert "You are Black. Be first to bring all your checkers home, to 7–12" in board.text


async def test_someone_who_played_before_there_was_a_novice_is_no_newcomer(club):
    await club.finish(await club.start())

    async def as_it_was_stored(tx):
        tx.put(PROFILE, ANN.id, Profile())

    await club.store.transact(as_it_was_stored)
    await club.say(ANN, "/bot", private(ANN))
    assert "beginner level" in club.last.text
    assert "💡" not in club.last.text


@pytest.mark.parametrize(
    ("commands", "level"),
    [
        (["/prefs night", "/bot"], "novice"),
        (["/bot beginner"], "beginner"),
        (["/level 1", "/bot"], "beginner"),
        (["/bot level 5"], "master"),
        (["/level 3", "/bot level 0"], "novice"),
    ],
)
async def test_a_newcomer_may_choose_any_level_by_the_old_numbers(club, commands, level):
    for command in commands:
        await club.say(NINA, command, HERS)
    assert f"{level} level" in club.last.text


async def test_a_win_is_explained_and_offers_the_next_level(club):
    await club.say(ANN, "/play short", named=NARDY)
    board = club.last
    await club.finish(board, loser="10:15")
    assert "has borne off nothing" in board.text
    await club.tap(ANN, board, "Next level: casual")
    assert "Backgammon · casual level" in club.last.text


async def test_a_level_chosen_between_games_can_be_played_at_once(club):
    await club.say(ANN, "/level casual")
    await club.tap(ANN, club.last, "Play the bot: long nardy")
    assert "casual level" in club.last.text
    await club.say(ANN, "/level")
    assert "Play the bot: long nardy" not in club.last.buttons


async def test_a_rated_result_leads_to_the_leaderboard_only_in_a_group(club):
    await club.finish(board := await club.start())
    await club.tap(BOB, board, "Leaderboard")
    assert "🥇 Ann" in club.last.text
    own, other = await club.invite()
    await club.finish(own if own.buttons else other)
    assert "rating" in own.text
    assert "Leaderboard" not in own.buttons


async def test_the_help_is_short_and_leads_to_every_command(club):
    await club.say(ANN, "/help")
    assert len(club.last.text.splitlines()) < 10
    await club.tap(ANN, club.last, "All commands")
    assert [entry.name for entry in MENU if f"/{entry.name} " not in club.last.text] == ["start"]


@pytest.mark.parametrize("command", ["/history", "/dice"])
async def test_ones_own_records_are_not_passed_off_as_anothers(club, command):
    assert "only your own" in await club.say(ANN, command, named=BOB)
    assert not await club.say(ANN, command, named=ANN)


async def test_the_rules_name_only_their_own_words(club):
    known = "long, short, khachapuri, gulbara, fevga or hyper"
    assert f"“blah”. Send /rules alone, or with {known}." in await club.say(ANN, "/rules blah")


async def test_the_next_level_keeps_the_terms(club):
    await club.say(ANN, "/bot short named 3min night")
    board = club.last
    terms = (await club.table(board)).terms
    await club.finish(board)
    await club.tap(ANN, board, "Next level: casual")
    table = await club.table_of(ANN)
    assert (table.terms, table.bot.level) == (terms, "casual")
