from dataclasses import replace
from itertools import chain

import pytest
import redis

from bot.base.time import DAY
from bot.chat.intents import Chat, Command, Person
from bot.features.account.forgetting import forget
from bot.features.club.careers import tag
from bot.features.review import reviewing
from bot.tables.table import TABLE
from tests.bot.features.club.results import beats_in_private, resigned
from tests.fakes.arranging import make_regulars
from tests.fakes.club import ANN, BOB, private
from tests.fakes.puzzle import skip_the_search

ZED = Person("club:4815162342", "Zebulon", handle="zebby")
HIS = Chat("club", "4815162342", private=True)


def everything(redis_url):
    with redis.Redis.from_url(redis_url) as client:
        for key in client.scan_iter():
            yield key
            if client.type(key) == b"hash":
                yield from chain(*client.hgetall(key).items())
            elif client.type(key) == b"zset":
                yield from client.zrange(key, 0, -1)
            elif client.type(key) == b"stream":
                yield from chain(*(fields.values() for _id, fields in client.xrange(key)))
            else:
                yield client.get(key) or b""


async def forgotten(club, person, chat):
    await club.say(person, "/forget", chat)
    await club.tap(person, club.last, "Yes, forget me")


async def test_nothing_of_a_person_is_left_and_their_opponents_history_is_whole(club, redis_url):
    await make_regulars(club.store, ZED.id)
    await resigned(club, past := await club.start(guest=ZED), ZED)
    await club.tap(ZED, past, "Review")
    await resigned(club, await club.start("short", host=BOB, guest=ZED), ZED)
    await beats_in_private(club, ZED, BOB)
    running = await club.start(host=replace(ZED, handle="zebby2"), guest=BOB)
    for text in ("/prefs night", "/bot", "/play"):
        await club.say(ZED, text, HIS)
    await club.say(ANN, "/export")
    before = club.last.screen.file.content
    await club.say(ANN, "/stats long", named=ZED)
    card = club.last
    assert "in 1 reviewed game" in card.text
    traces = (b"Zebulon", b"zebby", b"4815162342", tag(ZED).encode())
    assert all(any(trace in item for item in everything(redis_url)) for trace in traces)
    await forgotten(club, ZED, HIS)
    assert not [item for item in everything(redis_url) if any(trace in item for trace in traces)]
    assert "Bob wins" in running.text
    await club.say(ANN, "/export")
    moves = [line for line in club.last.screen.file.content.splitlines() if b")" in line]
    assert moves
    assert moves == [line for line in before.splitlines() if b")" in line]
    await club.say(ANN, "/top")
    assert "Ann" in club.last.text
    assert "Zebulon" not in club.last.text
    await club.say(ANN, "/stats")
    assert "won 1 (100%), lost 0" in club.last.text
    assert "Zebulon" not in club.last.text
    assert "no record here any more" in await club.tap(ANN, card, "Backgammon")
    assert "forget them" in await club.tap(ANN, past, "Rematch")


async def test_a_review_in_private_does_not_keep_the_id_of_that_chat(club, redis_url):
    await resigned(club, await club.start(guest=ZED), ZED)
    await club.say(ZED, "/review", HIS)
    assert "error rate" in club.last.text
    await forgotten(club, ZED, HIS)
    assert not [item for item in everything(redis_url) if b"4815162342" in item]


async def test_a_review_under_way_does_not_bring_a_name_back(club, redis_url, monkeypatch):
    read = reviewing._match

    async def overtaken(context, study):
        match = await read(context, study)
        while await forget(context, ZED.id):
            pass
        return match

    monkeypatch.setattr(reviewing, "_match", overtaken)
    await resigned(club, board := await club.start(guest=ZED), ZED)
    await club.tap(ANN, board, "Review")
    assert "error rate" in club.last.text
    assert not [item for item in everything(redis_url) if b"Zebulon" in item]


async def test_a_match_lapses_once_no_player_is_left_to_keep_it_for(club, redis_url):
    await club.start(guest=ZED)
    shared = await club.table_of(ZED)
    await club.say(ZED, "/bot", HIS)
    alone = await club.table_of(ZED)

    def lapses(table):
        with redis.Redis.from_url(redis_url) as client:
            return 0 < client.ttl(TABLE.key(table.id)) <= 7 * DAY

    await forgotten(club, ZED, HIS)
    assert (lapses(alone), lapses(shared)) == (True, False)
    await forgotten(club, ANN, private(ANN))
    assert lapses(shared)


async def test_challenges_that_came_to_nothing_keep_no_name(club, later, redis_url):
    await club.say(ZED, "/play")
    await club.say(BOB, "/play", named=ZED)
    await later(hours=2)
    await club.say(ANN, "/play", named=ZED)
    waiting = club.last
    await forgotten(club, ZED, HIS)
    assert not [item for item in everything(redis_url) if b"Zeb" in item or b"4815162342" in item]
    assert "Accept" not in waiting.buttons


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
        assert "Confirm: on" in club.last.buttons


async def test_someone_forgotten_can_start_afresh(club):
    anns, _bobs = await club.invite()
    await forgotten(club, BOB, private(BOB))
    assert "Ann wins" in anns.text
    await club.say(BOB, "/history", private(BOB))
    assert "Ann" not in club.last.text
    assert "to play" in (await club.invite())[1].text


async def test_an_inline_card_and_puzzle_guesses_keep_no_name(club, later, redis_url, monkeypatch):
    skip_the_search(monkeypatch)
    for words in ("", "gulbara leftover=lost", "tournament fence=home"):
        await club.say(ANN, f"/puzzle {words}")
        await club.tap(ZED, club.last, club.last.moves[0])
        await later(hours=20)
    card = await club.handle(Command("q", HIS, ZED, "invite", inline=True))
    await forgotten(club, ZED, HIS)
    assert not [item for item in everything(redis_url) if b"Zeb" in item or b"4815162342" in item]
    payload = card.screen.buttons[0][0].url.partition("start=")[2]
    assert "expired" in await club.say(BOB, f"/start {payload}", private(BOB))
