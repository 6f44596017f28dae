import pytest

from bot.app import flood_control
from bot.app.router import handle
from bot.chat.intents import Attachment, Command
from bot.store.store import connect
from bot.ui import quotas
from core.notation import LONGEST_PLAY
from tests.fakes.club import ANN, BOB, EVE, GROUP, IVAN, Club, private


@pytest.fixture(autouse=True)
def top_of_the_minute(clock):
    clock.skip(60 - clock() % 60)


async def test_challenges_are_limited_until_one_is_withdrawn(club):
    for _ in range(quotas.MOST_CHALLENGES):
        assert not await club.say(ANN, "/play")
    assert "limit of 20 open challenges" in await club.say(ANN, "/play", private(ANN))
    await club.tap(ANN, club.last, "Cancel (Ann)")
    assert not await club.say(ANN, "/play")


async def test_open_games_are_limited_for_hosts_and_guests(club, monkeypatch):
    monkeypatch.setattr(quotas, "MOST_GAMES", 2)
    first, _second = await club.start(), await club.start()
    for command in ("/play", "/bot"):
        assert "limit of 2 open games" in await club.say(ANN, command)
    await club.say(EVE, "/play")
    card = club.last
    assert "limit of 2 open games" in await club.tap(BOB, card, "Accept")
    await club.finish(first)
    assert not await club.tap(BOB, card, "Accept")


async def test_commands_are_limited_for_a_minute_and_for_one_person(club, clock):
    for _ in range(flood_control.MOST_COMMANDS):
        assert not await club.say(IVAN, "/help")
    assert "120 в минуту" in await club.say(IVAN, "/help")
    assert not await club.say(ANN, "/help")
    clock.skip(60)
    assert not await club.say(IVAN, "/help")


async def test_the_count_is_shared_and_a_whole_chat_hears_one_refusal(club, redis_url, monkeypatch):
    monkeypatch.setattr(flood_control, "MOST_COMMANDS", 1)
    club.private_replies = False
    await club.say(ANN, "/help")
    async with connect(redis_url, club.store.now) as other:
        answers = [await handle(other, club, Command(n, GROUP, ANN, "help")) for n in "12"]
    assert [bool(answer.toast) for answer in answers] == [True, False]
    assert not any(answer.screen for answer in answers)


async def test_moves_are_free_but_presses_that_do_nothing_are_not(club, monkeypatch):
    monkeypatch.setattr(flood_control, "MOST_PRESSES", 5)
    board = await club.start()
    for _ in range(20):
        assert not await club.tap(board.screen.awaits, board, board.moves[0])
    toasts = [await club.tap(EVE, board, board.moves[0]) for _ in range(6)]
    assert "not your game" in toasts[4]
    assert "limit is 5 a minute" in toasts[5]


async def test_reviews_that_wait_are_limited_before_a_file_is_fetched(store, monkeypatch):
    fetched = []

    async def read():
        fetched.append(True)
        return b"a match"

    async def ask(person, number):
        file = Attachment(7, read)
        command = Command(str(number), GROUP, person, "review", file=file)
        return (await handle(store, Club(store), command)).toast

    toasts = [await ask(ANN, number) for number in range(quotas.MOST_WAITING + 1)]
    assert ["waits its turn" in toast for toast in toasts[:-1]] == [False, True, True, True, True]
    assert "limit of 5 reviews" in toasts[-1]
    assert len(fetched) == quotas.MOST_WAITING

    [lease], _ = await store.jobs.lease({"review": 1})
    await store.jobs.release(lease)
    assert "waits its turn" in await ask(ANN, 10)
    monkeypatch.setattr(quotas, "MOST_WAITING_IN_ALL", quotas.MOST_WAITING)
    assert "Too many people" in await ask(BOB, 11)


async def test_a_typed_move_is_limited(club):
    board = await club.start()
    toast = await club.say(board.screen.awaits, "/move " + "1-2 " * 1000)
    assert f"at most {LONGEST_PLAY} characters" in toast
