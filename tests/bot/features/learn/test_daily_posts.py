import pytest

from bot.base.time import DAY, HOUR
from bot.chat.intents import Chat
from tests.bot.features.account.test_forgetting import HIS, ZED, everything, forgotten
from tests.fakes.club import ANN, BOB, EVE, private
from tests.fakes.puzzle import skip_the_search

BEST, WRONG = "1→5 11→16", "5→9 11→16"


@pytest.fixture(autouse=True)
def at_midnight(clock, monkeypatch):
    clock.skip(DAY - clock() % DAY)
    skip_the_search(monkeypatch)


def posts(club):
    return [each for each in club.messages.values() if "named here" in each.text]


async def test_it_comes_at_the_chosen_hour_with_who_solved_it_and_their_streaks(club, later):
    topic = Chat("club", "group", thread="7")
    await club.say(ANN, "/timezone Yerevan")
    await club.say(ANN, "/daily", topic)
    await club.tap(ANN, club.last, "9:00")
    await later(hours=4, minutes=59)
    assert not posts(club)
    await later(minutes=2)
    [first] = posts(club)
    assert first.chat == topic
    for person, play in ((ANN, BEST), (BOB, WRONG), (BOB, BEST), (EVE, BEST)):
        await club.tap(person, first, play)
    await later(minutes=1)
    await club.tap(EVE, first, BEST)
    await later(minutes=1)
    assert "Solved by Ann, Eve\n" in first.text
    await later(days=1)
    for person in (BOB, EVE):
        await club.tap(person, posts(club)[1], BEST)
    await later(days=1)
    assert "Solved by Eve 🔥2, Bob\n" in posts(club)[1].text
    await club.tap(ANN, posts(club)[2], BEST)
    await later(minutes=1)
    assert "Solved by Ann\n" in posts(club)[2].text


async def test_an_answer_to_a_plain_puzzle_stays_private(club, later):
    await club.say(ANN, "/daily 1")
    await later(hours=1, minutes=1)
    await club.say(BOB, "/puzzle")
    await club.tap(BOB, club.last, BEST)
    await later(minutes=1)
    assert "Bob" not in posts(club)[0].text


async def test_it_is_off_until_an_admin_or_the_person_turns_it_on(club, later):
    assert "admins" in await club.say(BOB, "/daily 1")
    assert "whole hour" in await club.say(ANN, "/daily 9:30")
    await club.say(BOB, "/daily в 1", private(BOB))
    await later(hours=1, minutes=1)
    assert [each.chat for each in posts(club)] == [private(BOB)]
    await club.say(BOB, "/daily off", private(BOB))
    await later(days=1)
    assert len(posts(club)) == 1


async def test_it_pauses_in_a_group_that_has_stopped_playing(club, later):
    await club.say(ANN, "/daily 1am")
    await later(hours=1, minutes=1)
    for _ in range(9):
        await later(days=1)
    assert len(posts(club)) == 7
    await club.finish(await club.start())
    await later(days=1)
    assert len(posts(club)) == 8


async def test_after_long_downtime_it_waits_for_the_next_day(club, later):
    await club.say(ANN, "/daily 1")
    await later(down=True, seconds=DAY + 10 * HOUR)
    assert not posts(club)
    await later(hours=15, minutes=1)
    assert len(posts(club)) == 1


async def test_a_forgotten_solver_leaves_the_post_and_their_own_posts_stop(club, later, redis_url):
    await club.say(ANN, "/daily 1")
    await club.say(ZED, "/daily 1", HIS)
    await later(hours=1, minutes=1)
    for post in posts(club):
        await club.tap(ZED, post, BEST)
    await forgotten(club, ZED, HIS)
    await later(days=1)
    assert len(posts(club)) == 3
    left = [item for item in everything(redis_url) if b"Zebulon" in item or b"4815162342" in item]
    assert not left
