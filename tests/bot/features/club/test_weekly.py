import pytest

from bot.base.time import DAY, HOUR
from bot.chat.intents import Membership
from bot.features.club.week import week_of
from tests.fakes.club import ANN, BOB, EVE, GROUP, IVAN


@pytest.fixture(autouse=True)
def a_wednesday(clock):
    clock.skip(week_of(clock()).end + 2 * DAY - clock())


async def results(club, *pairs):
    for winner, loser in pairs:
        await club.finish(await club.start(host=winner, guest=loser))


def cards(club):
    return [each for each in club.messages.values() if "The week's best" in each.text]


async def test_it_is_off_until_an_admin_turns_it_on(club, later):
    await results(club, (ANN, BOB))
    assert "admins" in await club.say(BOB, "/weekly on")
    assert "“often”" in await club.say(ANN, "/weekly often")
    await later(days=6)
    assert not cards(club)


async def test_mondays_card_has_the_champion_the_climb_and_the_rivalry(club, later):
    await club.say(ANN, "/timezone UTC+3")
    await club.say(ANN, "/weekly")
    await club.tap(ANN, club.last, "Post it every Monday")
    await results(club, (ANN, BOB), (BOB, ANN), (ANN, BOB), (BOB, ANN), (ANN, BOB))
    await results(club, (EVE, IVAN), (EVE, ANN))
    await later(seconds=5 * DAY + 8 * HOUR)
    assert not cards(club)
    await later(hours=1, minutes=1)
    await later(days=1)
    [card] = cards(club)
    assert "7 matches" in card.text
    assert "Champion: Ann, won 3, lost 3" in card.text
    assert "Biggest climb: Eve, +20 in long nardy" in card.text
    assert "Best rivalry: Ann 3–2 Bob" in card.text


async def test_a_group_that_has_stopped_playing_gets_no_card_until_it_plays(club, later):
    await club.say(ANN, "/weekly on")
    await later(days=7)
    await later(days=7)
    assert not cards(club)
    await results(club, (BOB, ANN))
    await later(days=7)
    assert len(cards(club)) == 1
    await club.say(ANN, "/weekly off")
    await results(club, (BOB, ANN))
    await later(days=7)
    assert len(cards(club)) == 1


async def test_someone_who_has_left_is_not_named(club):
    await results(club, (BOB, ANN), (BOB, ANN), (EVE, ANN))
    await club.send(Membership(GROUP, BOB, present=False))
    await club.say(ANN, "/weekly")
    assert "Champion: Eve" in club.last.text
    assert "Bob" not in club.last.text
