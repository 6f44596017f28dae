import asyncio
from collections import Counter

import pytest

from bot.chat.intents import Person
from bot.features.club.careers import tag
from bot.features.club.ladders import Ladder, Standing
from bot.features.club.members import record
from bot.rooms.avoiding import avoid
from bot.rooms.rooms import OUTSIDE
from bot.tables.match_file import match_file
from core import Variant
from core.rating import Rating
from tests.bot.features.account.test_forgetting import HIS, ZED, everything, forgotten
from tests.fakes.club import ANN, BOB, EVE, GROUP, IVAN, private
from tests.fakes.events import FOUR, Evening, bears_off, pairing_of


async def find(club, *people, words=""):
    for person in people:
        assert not await club.say(person, f"/find {words}", private(person))


def opponent(club, person):
    pairing = pairing_of(club, person)
    return pairing and pairing.text.partition("\n")[0].rpartition(": ")[2]


async def rated(club, person, rating):
    ladder = Ladder(OUTSIDE, 1, Variant.LONG)
    await club.store.transact(lambda tx: record(tx, ladder, person, Standing(Rating(rating))))


async def meet(club, one=ANN, other=BOB):
    await find(club, one, other)
    for person in (one, other):
        await club.tap(person, pairing_of(club, person), "Ready")


async def test_two_who_want_the_same_game_play_once_both_are_ready(club):
    await club.say(ANN, "/start", private(ANN))
    await club.tap(ANN, club.last, "Find an opponent")
    assert "Play the bot meanwhile" in club.last.buttons
    await find(club, EVE, words="Backgammon")
    await find(club, BOB)
    assert (opponent(club, ANN), opponent(club, BOB), opponent(club, EVE)) == ("Bob", "Ann", None)
    await club.tap(ANN, pairing_of(club, ANN), "Ready")
    assert not any(each.moves for each in club.messages.values())
    assert "Press Ready" in await club.say(BOB, "/find", private(BOB))
    await club.tap(BOB, pairing_of(club, BOB), "Ready")
    assert any(each.moves for each in club.messages.values())
    assert "First finish" in await club.say(BOB, "/find", private(BOB))
    await bears_off(club, ANN, BOB)
    await club.tap(BOB, club.last_in(private(BOB)), "Find another opponent")
    assert "Looking for" in club.last.text


async def test_the_nearest_rating_comes_first_and_the_range_widens(club, later):
    for person, rating in ((ANN, 1500), (BOB, 1750), (EVE, 1660), (IVAN, 2300)):
        await rated(club, person, rating)
    await find(club, ANN, BOB, IVAN, EVE)
    assert (opponent(club, EVE), opponent(club, ANN)) == ("Bob", None)
    for _ in range(3):
        await later(seconds=15)
        assert not opponent(club, ANN)
    for person in (BOB, EVE):
        await club.tap(person, pairing_of(club, person), "Ready")
    await later(seconds=16)
    assert opponent(club, ANN) == "Иван"


async def test_a_search_expires_or_is_cancelled(club, later):
    await find(club, ANN)
    await club.tap(ANN, message := club.last, "Cancel")
    assert "stopped looking" in message.text
    await find(club, BOB)
    await later(minutes=16)
    assert "Nobody else wanted" in club.last.text
    await find(club, EVE)
    assert not opponent(club, EVE)
    assert "not looking" in await club.say(ANN, "/find stop", private(ANN))


async def test_whoever_came_goes_on_looking(club, later):
    await find(club, ANN, BOB, EVE)
    await club.tap(ANN, pairing_of(club, ANN), "Ready")
    stale = pairing_of(club, BOB).buttons["Ready"]
    await later(seconds=130)
    assert opponent(club, ANN) == "Eve"
    assert "no longer open" in await club.press(BOB, club.last_in(private(BOB)), stale)
    await find(club, IVAN)
    await club.tap(EVE, pairing_of(club, EVE), "Stop looking")
    assert opponent(club, ANN) == "Иван"


async def test_in_a_rush_nobody_is_paired_twice(club):
    crowd = [Person(f"club:{n}", f"P{n}") for n in range(21)]
    await asyncio.gather(*(club.say(each, "/find", private(each)) for each in crowd * 2))
    offers = Counter(each.chat for each in club.messages.values() if "Ready" in each.buttons)
    assert list(offers.values()) == [1] * 20
    met = {person.name: opponent(club, person) for person in crowd}
    assert all(met[other] == one for one, other in met.items() if other)


async def test_those_kept_apart_get_neither_a_pairing_nor_a_rematch(club, later):
    await meet(club)
    await bears_off(club, ANN, BOB)
    await club.tap(ANN, club.last_in(private(ANN)), "Never pair us again")
    assert "no rematch" in await club.tap(BOB, club.last_in(private(BOB)), "Rematch")
    await find(club, BOB, ANN)
    await later(minutes=2)
    assert not opponent(club, ANN)
    await club.say(ANN, "/find forgive", private(ANN))
    await later(minutes=1, seconds=1)
    assert opponent(club, ANN) == "Bob"
    await club.tap(BOB, pairing_of(club, BOB), "Never pair us again")
    assert "Looking for" in club.last_in(private(ANN)).text


async def test_a_crowd_that_one_avoids_does_not_hide_the_next_person(club):
    crowd = [Person(f"club:{n}", f"P{n}") for n in range(12)]

    async def keep_apart(tx):
        for one in crowd:
            for other in (*crowd, ANN, BOB):
                await avoid(tx, one, other)

    await club.store.transact(keep_apart)
    await rated(club, BOB, 1560)
    await find(club, BOB, *crowd, ANN)
    assert opponent(club, ANN) == "Bob"


async def test_strangers_learn_only_a_display_name(club):
    secret = Person("club:77", "אבי", handle="secret_handle")
    await meet(club, secret, BOB)
    for _ in range(4):
        board = next(each for each in club.messages.values() if each.moves)
        await club.tap(board.screen.awaits, board, board.moves[0])
    file = await match_file(await club.table_of(BOB))
    await bears_off(club, secret, BOB)
    await club.tap(secret, club.last_in(private(secret)), "Rematch")
    await club.say(secret, "/top listme", private(secret))
    await club.say(BOB, "/top", private(BOB))
    await club.say(BOB, "/stats", private(BOB))
    shown = [each.screen for each in club.messages.values() if each.chat == private(BOB)]
    assert "secret_handle" not in repr([screen.scene for screen in shown])
    assert all(secret not in each.pinged for each in club.messages.values())
    assert b"secret_handle" not in file.content


async def test_the_private_leaderboard_lists_only_those_who_agree(club):
    await club.say(BOB, "/top", private(BOB))
    await club.tap(BOB, club.last, "List me")
    await meet(club)
    await bears_off(club, ANN, BOB)
    await club.say(ANN, "/top", private(ANN))
    board = club.last
    assert "🥇 Bob · 1490?" in board.text
    assert "Ann" not in board.text
    assert "Your rating: 1510?" in board.text
    await club.tap(ANN, board, "List me")
    assert "🥇 Ann · 1510?" in board.text
    await club.tap(ANN, board, "Hide me")
    await club.tap(ANN, board, "Week")
    assert "Ann" not in board.text
    assert "Bob" in board.text


async def test_from_a_group_the_search_goes_to_the_private_chat(club):
    assert "private chat" in await club.say(ANN, "/find")
    assert club.last.chat == private(ANN)
    club.writes_first = False
    await club.say(BOB, "/find")
    payload = club.last_in(GROUP).buttons["Open our chat"].partition("start=")[2]
    await club.say(BOB, f"/start {payload}", private(BOB))
    assert opponent(club, BOB) == "Ann"


async def test_an_unknown_word_is_named(club):
    assert "“chess”" in await club.say(ANN, "/find chess", private(ANN))


@pytest.mark.parametrize("paired", [False, True])
async def test_being_forgotten_ends_a_search(club, redis_url, paired):
    await club.say(ZED, "/top listme", HIS)
    await club.say(ZED, "/find", HIS)
    await find(club, *[ANN] * paired)
    await forgotten(club, ZED, HIS)
    traces = (b"Zebulon", b"zebby", b"4815162342", tag(ZED).encode())
    assert not [item for item in everything(redis_url) if any(trace in item for trace in traces)]
    await find(club, BOB)
    assert opponent(club, BOB) == ("Ann" if paired else None)


async def test_a_tournament_player_is_passed_over_until_their_match_ends(club, later):
    evening = await Evening.announce(club)
    await asyncio.gather(*(evening.press(person, "join") for person in FOUR))
    await evening.press(ANN, "start")
    one, other = (await evening.pairs())[0]
    await find(club, one, IVAN)
    await evening.ready(one, other)
    await later(seconds=16)
    assert not opponent(club, IVAN)
    await bears_off(club, other, one)
    await later(seconds=16)
    assert opponent(club, IVAN) == one.name


async def test_a_link_can_start_a_search_but_cannot_undo_what_one_has_asked(club):
    await club.store.transact(lambda tx: avoid(tx, ANN, BOB))
    await club.say(ANN, "/start find_forgive", private(ANN))
    await club.say(ANN, "/start find", private(ANN))
    assert "Looking for" in club.last.text
    await find(club, BOB)
    assert not opponent(club, ANN)
