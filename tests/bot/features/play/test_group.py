"""What a group sees of its games, and where their boards go."""

import pytest

from bot.chat.intents import Membership, Person
from bot.chat.platform import ChatForbidden
from tests.fakes.club import ANN, BOB, EVE, GROUP, private

DAN = Person("club:Dan", "Dan")


async def result_of(club, winner, loser):
    board = await club.start(host=winner, guest=loser)
    await club.finish(board)
    return board.text


async def test_a_result_is_a_new_message_in_place_of_the_board(club):
    board = await club.start()
    old = board.id
    await club.say(EVE, "/help")
    await club.finish(board)
    assert old not in club.messages
    result = club.last
    assert result.screen.scene.banner == "Ann wins"
    assert "Head to head: Ann 1–0 Bob" in result.text
    assert next(iter(result.buttons)) == "Rematch"


async def test_a_result_tells_of_a_streak_and_a_change_of_leader_only_if_there_is_one(club):
    first = await result_of(club, ANN, BOB)
    assert "Ann takes first place" in first
    assert "in a row" not in first
    second = await result_of(club, ANN, BOB)
    assert "Ann has won 2 in a row" in second
    assert "first place" not in second
    assert "first place" not in await result_of(club, EVE, DAN)
    upset = await result_of(club, BOB, ANN)
    assert "Head to head: Bob 1–2 Ann" in upset
    assert "Ann loses first place" in upset
    assert "in a row" not in upset


async def test_a_game_outside_a_group_has_no_leader(club):
    anns, bobs = await club.invite()
    await club.finish(anns if anns.moves else bobs)
    assert "Head to head: Ann 1–0 Bob" in bobs.text
    assert "first place" not in bobs.text


async def test_anyone_sees_the_groups_tables_and_can_reach_each(club, monkeypatch):
    board = await club.start("5")
    await club.invite(host=ANN, guest=DAN)
    await club.say(DAN, "/play short")
    card = club.last
    await club.say(EVE, "/games")
    listing = club.last
    assert "1. ⚪ Ann 0–0 ⚫ Bob: long nardy\n2. Dan waits for an opponent" in listing.text
    assert len(listing.buttons) == 2
    await club.tap(EVE, listing, "1. Ann")
    assert (club.last.id != board.id, club.last.text) == (True, board.text)
    monkeypatch.setattr(club, "message_link", lambda chat, message: f"https://at/{message}")
    await club.say(BOB, "/games")
    assert club.last.buttons["1. Ann"].startswith("1:go:")
    assert club.last.buttons["2. Dan"] == f"https://at/{card.id}"


@pytest.fixture
async def known(club):
    """Ann and Bob have a private chat with the bot, in a group that can feed two boards."""
    club.most_active_boards = 2
    for person in (ANN, BOB):
        await club.say(person, "/start", private(person))


async def own_boards(club):
    return [player.view is not None for player in (await club.table_of(ANN)).players]


async def crowd(club):
    for _board in range(2):
        await club.start(host=EVE, guest=DAN)


async def test_from_the_third_board_a_game_starts_in_private_and_ends_in_the_group(club, known):
    await club.start(host=EVE, guest=DAN)
    assert (await club.start()).moves
    await club.say(ANN, "/play")
    card = club.last
    assert "private chat" in await club.tap(BOB, card, "Accept")
    assert not card.moves
    boards = [club.last_in(private(person)) for person in (ANN, BOB)]
    assert all("to play" in board.text for board in boards)
    await club.tap(EVE, card, "Take a look")
    assert (club.last.chat, club.last.buttons) == (GROUP, {})
    assert club.last.screen.scene.position == boards[0].screen.scene.position
    await club.finish(next(board for board in boards if board.moves))
    assert "Head to head: Ann 1–0 Bob" in club.last_in(GROUP).text


async def test_so_does_a_game_against_the_bot(club, known):
    await crowd(club)
    await club.say(ANN, "/bot")
    assert club.last_in(private(ANN)).moves


async def test_it_stays_in_the_group_for_both_if_one_cannot_be_written_to(club, known):
    await crowd(club)
    assert (await club.start(guest=EVE)).moves
    assert await own_boards(club) == [False, False]
    await club.send(Membership(private(BOB), BOB, present=False))
    assert (await club.start()).moves
    await club.say(BOB, "hello", private(BOB))
    await club.start()
    assert await own_boards(club) == [True, True]


async def test_a_refused_private_board_brings_both_back(club, known, monkeypatch):
    await crowd(club)
    post = club.post

    async def refused_by_bob(chat, screen):
        if chat == private(BOB):
            raise ChatForbidden("blocked")
        return await post(chat, screen)

    monkeypatch.setattr(club, "post", refused_by_bob)
    assert (await club.start()).moves
    assert await own_boards(club) == [False, False]
    assert not club.last_in(private(ANN)).screen.table


@pytest.mark.parametrize(
    ("taps", "label", "crowded", "apart"),
    [(1, "Boards: private ⇄", False, True), (2, "Boards: in the group ⇄", True, False)],
)
async def test_an_admin_chooses_where_games_start(club, known, taps, label, crowded, apart):
    await club.say(ANN, "/settings")
    panel = club.last
    assert "admins" in await club.tap(BOB, panel, "Boards: private when busy ⇄")
    for _tap in range(taps):
        await club.tap(ANN, panel, next(each for each in panel.buttons if "Boards" in each))
    assert label in panel.buttons
    if crowded:
        await crowd(club)
    await club.start()
    assert await own_boards(club) == [apart, apart]


async def test_a_place_for_boards_can_be_typed(club):
    assert "boards=auto" in await club.say(ANN, "/settings boards=attic")
    await club.say(ANN, "/settings short Boards = Private")
    assert "Boards: private ⇄" in club.last.buttons
    assert "Backgammon" in club.last.text


async def test_players_who_chose_privacy_are_listed_but_not_shown(club, known):
    table = await club.table(await club.start())
    for person in (ANN, BOB):
        await club.say(person, f"/games {table.id}", private(person))
    await club.say(EVE, "/games")
    await club.tap(EVE, club.last, "1. Ann")
    assert "private boards" in club.last.text
    assert "Take a look" not in club.last.buttons
