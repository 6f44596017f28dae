import pytest
import redis

from bot.play.intents import Chat, Person
from tests.fakes.club import ANN, BOB, private

ZED = Person("club:4815162342", "Zebulon", handle="zebby")
HIS = Chat("club", "4815162342", private=True)


def everything(redis_url):
    with redis.Redis.from_url(redis_url) as client:
        for key in client.scan_iter():
            yield key
            if client.type(key) == b"hash":
                yield from client.hvals(key)
            elif client.type(key) == b"zset":
                yield from client.zrange(key, 0, -1)


async def won(club, board):
    while not all(player.has_moved for player in (await club.table(board)).players):
        await club.tap(board.screen.awaits, board, board.moves[0])
    await club.finish(board)


async def forgotten(club, person, chat):
    await club.say(person, "/forget", chat)
    await club.tap(person, club.last, "Yes, forget me")


async def test_nothing_of_a_person_is_left_and_their_opponents_history_is_whole(club, redis_url):
    await won(club, past := await club.start(guest=ZED))
    await club.tap(ZED, past, "Review")
    running = await club.start(host=ZED, guest=BOB)
    for text in ("/prefs night", "/bot", "/play"):
        await club.say(ZED, text, HIS)
    await club.say(ANN, "/export")
    before = club.last.screen.file.content
    assert any(b"Zebulon" in item for item in everything(redis_url))
    await forgotten(club, ZED, HIS)
    traces = (b"Zebulon", b"zebby", b"4815162342")
    assert not [item for item in everything(redis_url) if any(trace in item for trace in traces)]
    assert "Bob wins" in running.text
    await club.say(ANN, "/export")
    moves = [line for line in club.last.screen.file.content.splitlines() if b")" in line]
    assert moves
    assert moves == [line for line in before.splitlines() if b")" in line]
    await club.say(ANN, "/top")
    assert "Ann" in club.last.text
    assert "Zebulon" not in club.last.text
    assert "forget them" in await club.tap(ANN, past, "Rematch")


@pytest.mark.parametrize("way", ["typed", "another", "late", "no"])
async def test_only_a_fresh_yes_from_the_one_who_was_asked_forgets(club, later, way):
    for person in (ANN, BOB):
        await club.say(person, "/prefs confirm")
    await club.say(ANN, "/forget")
    question = club.last
    if way == "typed":
        await club.say(ANN, f"/{question.buttons['Yes, forget me'].rpartition(':')[2]}")
    elif way == "another":
        assert "someone else" in await club.tap(BOB, question, "Yes, forget me")
    elif way == "late":
        await later(minutes=12)
        assert "old" in await club.tap(ANN, question, "Yes, forget me")
    else:
        await club.tap(ANN, question, "No, keep it all")
    for person in (ANN, BOB):
        await club.say(person, "/prefs")
        assert "✓ Confirm" in club.last.buttons


async def test_someone_forgotten_can_start_afresh(club):
    anns, _bobs = await club.invite()
    await forgotten(club, BOB, private(BOB))
    assert "Ann wins" in anns.text
    await club.say(BOB, "/history", private(BOB))
    assert "Ann" not in club.last.text
    assert "to play" in (await club.invite())[1].text
