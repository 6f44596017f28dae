from dataclasses import replace

from core import Seat
from tests.fakes.club import ANN, BOB, EVE, GROUP, private
from tests.fakes.positions import MANY


def payload(board, label):
    return board.buttons[label].partition("start=")[2]


async def test_games_on_turn_come_first_and_a_tap_fetches_the_board(club):
    with_eve = await club.start(guest=EVE)
    await club.arrange(with_eve, MANY, "2-1")
    await club.arrange(await club.start(), MANY, "2-1", turn=Seat.BLACK)
    await club.say(ANN, "/play")
    await club.say(ANN, "/games")
    assert [label[3:] for label in club.last.buttons] == ["Eve", "Bob", "Challenge"]
    await club.tap(ANN, club.last, next(iter(club.last.buttons)))
    assert club.last.text == with_eve.text
    assert with_eve.id not in club.messages


async def test_a_group_is_not_told_of_games_elsewhere(club):
    await club.invite(guest=EVE)
    await club.say(ANN, "/games")
    assert "Eve" not in club.last.text
    assert "1 more in other chats" in club.last.text


async def test_nobody_can_fetch_a_game_that_is_not_theirs(club):
    table = await club.table(await club.start())
    assert "not one of your games" in await club.say(EVE, f"/start games_{table.id}", private(EVE))


async def test_a_player_who_is_away_gets_the_board_anew_with_one_ping(club, later):
    topic = replace(GROUP, thread="7")
    board = await club.start(chat=topic)
    await later(minutes=4)
    assert club.last is board
    await later(minutes=2)
    called = club.last
    assert (called.chat, called.pinged) == (topic, [board.screen.awaits])
    assert board.id not in club.messages
    await later(hours=3)
    assert club.last is called


async def test_a_move_calls_an_opponent_who_has_been_away(club, later):
    await club.say(ANN, "/prefs nopings")
    board = await club.start()
    await club.arrange(board, "24:15/24:14,20:1", "2-1")
    await later(minutes=30)
    assert club.last is board
    await club.say(ANN, "/move 1-4")
    assert club.last.pinged == [BOB]


async def test_reminders_can_be_switched_off(club, later):
    for person in (ANN, BOB):
        await club.say(person, "/prefs nopings noreminders")
    board = await club.start()
    await later(hours=20)
    assert club.last is board


async def test_a_crowded_group_offers_private_boards_and_gets_the_result(club):
    club.most_active_boards = 2
    assert "Play in private" not in (await club.start()).buttons
    assert "Play in private" not in (await club.start(guest=EVE)).buttons
    shared = await club.start(host=BOB, guest=EVE)
    while not all(player.has_moved for player in (await club.table(shared)).players):
        await club.tap(shared.screen.awaits, shared, shared.moves[0])
    link = payload(shared, "Play in private")
    for person in (BOB, EVE):
        await club.say(person, f"/start {link}", private(person))
    assert "is played on private boards" in shared.text
    mover = club.last.screen.awaits
    own, still = club.last_in(private(mover)), shared.screen
    await club.tap(mover, own, own.moves[0])
    assert shared.screen is still
    earlier = shared.id
    await club.finish(next(b for b in map(club.last_in, map(private, (BOB, EVE))) if b.moves))
    result = club.last_in(GROUP)
    assert result.id != earlier
    assert "Bob wins" in result.text
    await club.say(ANN, "/top")
    assert "Bob" in club.last.text


async def test_board_in_the_group_brings_a_player_back_from_private(club):
    shared = await club.start()
    await club.arrange(shared, MANY, "2-1")
    await club.say(ANN, f"/games {(await club.table(shared)).id}", private(ANN))
    assert club.last_in(private(ANN)).moves
    assert not shared.moves
    await club.say(ANN, "/board")
    assert club.last_in(GROUP).moves
