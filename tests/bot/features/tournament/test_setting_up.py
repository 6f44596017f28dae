from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.base.time import DAY, MINUTE
from bot.chat.intents import Chat, Command, Membership, Person
from bot.chat.platform import ChatForbidden
from bot.chat.text import Moment
from bot.features.tournament.event import ROUND_ROBIN, Phase
from bot.rooms.terms import MatchClock
from core import Variant
from tests.fakes.club import ANN, BOB, EVE, GROUP, IVAN, private
from tests.fakes.events import FOUR, Evening, people

DAN = FOUR[3]


async def test_the_card_has_a_match_clock_an_estimate_and_its_players(club):
    evening = await Evening.announce(club, "knockout", FOUR)
    card = await evening.card()
    assert {"Join", "Start"} <= set(card.buttons)
    assert len(card.screen.buttons) <= 4  # More rows push its picture off a phone's screen.
    assert (await evening.event()).terms.match_clock is MatchClock.STANDARD
    assert "With 4 players it takes about 30 minutes, in 2 rounds." in card.text
    assert "4 players: Ann, Bob, Eve, Dan" in card.text
    assert "already in" in await evening.tap(BOB, "Join")
    await evening.tap(BOB, "Leave")
    assert "3 players: Ann, Eve, Dan" in card.text
    assert "not in it" in evening.notice(BOB).text
    assert len([each for each in club.messages.values() if each.chat == GROUP]) == 1


@pytest.mark.parametrize(
    ("words", "lives", "length", "slow"),
    [
        ("", 1, 1, False),
        ("Knock-out, short 3", 1, 3, False),
        ("2 lives 5", 2, 5, False),
        ("3 three lives blitz", 3, 3, False),
        ("double elimination", 2, 1, False),
        ("ROUND  ROBIN", ROUND_ROBIN, 1, False),
        ("league", ROUND_ROBIN, 1, True),
        ("на вылет до 3", 1, 3, False),
        ("две жизни", 2, 1, False),
        ("до 9", 1, 9, False),
        ("to 11", 1, 11, False),
        ("9 points 10 min", 1, 9, False),
        ("length=8", 1, 8, False),
        ("заочная лига 3 дня", ROUND_ROBIN, 1, True),
    ],
)
async def test_words_set_the_format_and_the_terms(club, words, lives, length, slow):
    event = await (await Evening.announce(club, words)).event()
    assert (event.lives, event.terms.length, event.is_slow) == (lives, length, slow)


@pytest.mark.parametrize(
    "words", ["8", "knockout for 32", "6 players", "16 in 2 hours", "на 8 человек"]
)
async def test_a_number_of_players_is_not_taken_for_the_length_of_a_match(club, words):
    assert "no number of players" in await club.say(ANN, f"/tournament {words}")
    assert "one game" in club.last.text


async def test_it_answers_to_its_russian_name(club):
    await club.say(IVAN, "/турнир круговой")
    assert {"Участвую", "Начать", "Круговой ▾"} <= set(club.last.buttons)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("4 lives", "1, 2 or 3 lives"),
        ("knockout league", "Choose one: knockout or league"),
        ("yesterday 19:00", "in the past"),
        ("2020-01-03 19:00", "in the past"),
        ("in 0 min", "in the past"),
        ("in 40 days", "at most 30 days ahead"),
        ("friday", "Add the hour"),
        ("25:00", "not a time of day"),
        ("31.02 19:00", "not a date"),
        ("19:00 utc+20", "more than 14 hours"),
        ("noclock", "needs a clock"),
        ("hints", "no hints"),
        ("x" * 500, "at most 400"),
    ],
    ids=lambda each: each[:20],
)
async def test_what_cannot_be_held_is_refused_with_its_cause(club, words, cause):
    assert cause in await club.say(ANN, f"/tournament {words}")
    assert not club.messages


async def test_an_unknown_word_is_named_beside_those_that_work(club):
    await club.say(ANN, "/tournament swiss")
    assert "I don't know “swiss”" in club.last.text
    assert "Format: knockout, 2 lives, 3 lives, roundrobin, league" in club.last.text


async def test_too_few_players_cannot_start(club):
    evening = await Evening.announce(club, players=(ANN, BOB))
    assert "needs 3, and 2 have joined" in await evening.tap(ANN, "Start")


async def test_the_organiser_sets_everything_with_buttons(club, clock):
    evening = await Evening.announce(club, organiser=BOB)
    for label in ("Knock-out ▾", "Slow league", "Slow league ▾", "2 lives"):
        assert not await evening.tap(BOB, label)
    for label in ("Long nardy ⇄", "One game ▾"):
        await evening.tap(BOB, "Terms ▾")
        assert not await evening.tap(BOB, label)
    for label in ("3", "Terms ▾", "Standard clock ▾"):
        assert not await evening.tap(BOB, label)
    assert "No clock" not in (await evening.card()).buttons
    await evening.tap(BOB, "Blitz clock")
    await evening.tap(BOB, "When ▾")
    await evening.tap(BOB, list((await evening.card()).buttons)[-2])
    assert (await evening.card()).text.endswith("The time zone is UTC: /timezone")
    await evening.tap(BOB, "19:00")
    event = await evening.event()
    assert (event.lives, event.terms.rules.variant, event.terms.length) == (2, Variant.SHORT, 3)
    assert event.terms.match_clock is MatchClock.BLITZ
    assert datetime.fromtimestamp(event.starts, UTC).hour == 19
    assert 6 * DAY < event.starts - clock() < 8 * DAY
    caption = (await evening.card()).screen.caption
    assert [span.at for span in caption if isinstance(span, Moment)] == [event.starts]


async def test_more_words_change_the_organisers_card(club):
    evening = await Evening.announce(club, "in 2 hours", FOUR)
    await club.say(ANN, "/tournament 3 lives short now")
    event = await evening.event()
    assert (event.lives, event.starts, len(event.entrants)) == (3, None, 4)
    assert len([each for each in club.messages.values() if each.chat == GROUP]) == 1


async def test_a_time_is_read_in_the_groups_zone(club):
    assert "in UTC" in await club.say(BOB, "/tournament tomorrow 19:00")
    assert "admins" in await club.say(BOB, "/timezone Moscow")
    assert "I don't know “Mordor”" in await club.say(ANN, "/timezone Mordor")
    await club.say(ANN, "/timezone Москва")
    assert not await club.say(EVE, "/tournament tomorrow 19:00")
    [start] = [span for span in club.last.screen.caption if isinstance(span, Moment)]
    assert datetime.fromtimestamp(start.at, UTC).hour == 16
    assert start.text.endswith("19:00 (Moscow)")


async def test_only_the_organiser_or_an_admin_is_in_charge(club):
    evening = await Evening.announce(club, players=FOUR, organiser=BOB)
    for detail in ("start", "cancel", "set format", "set  short", "at 1900000000"):
        assert "Only its organiser, Bob" in await evening.press(EVE, detail)
    assert not await evening.press(ANN, "cancel")
    assert "cancelled" in evening.notice(EVE).text
    assert "is over" in await evening.press(IVAN, "join")


async def test_admins_decide_who_may_organise(club):
    await club.say(ANN, "/settings")
    await club.tap(ANN, club.last, "Tournaments: anyone organises ⇄")
    assert "only admins" in await club.say(BOB, "/tournament")
    assert not await club.say(ANN, "/tournament")
    assert "Join" in club.last.buttons


async def test_nobody_can_take_all_of_a_groups_tournaments(club):
    await club.say(BOB, "/tournament league")
    assert "on already" in await club.say(BOB, "/tournament new")
    await club.say(EVE, "/tournament knockout")
    await club.say(DAN, "/tournament 2 lives")
    assert "the limit" in await club.say(ANN, "/tournament new")
    await club.say(ANN, "/tournament")
    assert {"1", "2", "3"} <= set(club.last.buttons)


async def test_a_round_robin_takes_ten(club):
    evening = await Evening.announce(club, "roundrobin", people(10))
    assert "takes 10 players" in await evening.press(IVAN, "join")
    await club.say(ANN, "/tournament knockout")
    await evening.press(IVAN, "join")
    assert "at most 10 players, and 11" in await club.say(ANN, "/tournament roundrobin")


async def test_someone_we_cannot_write_to_joins_by_opening_our_chat(club):
    club.writes_first = False
    evening = await Evening.announce(club)
    await evening.press(BOB, "join")
    payload = club.last.buttons["Open our chat"].partition("start=")[2]
    assert not (await evening.event()).entrants
    assert "not here" in await club.say(EVE, f"/start {payload}", private(EVE))
    await club.say(BOB, f"/start {payload}", private(BOB))
    assert "1 player: Bob" in (await evening.card()).text
    assert "You are in" in evening.notice(BOB).text


async def test_someone_who_blocks_us_is_told_on_the_card_and_left_out(club):
    evening = await Evening.announce(club, players=FOUR)
    card = await evening.card()
    await club.send(Membership(private(DAN), DAN, present=False))
    assert "I can't write to Dan" in card.text
    await evening.tap(ANN, "Start")
    assert {each.person for each in (await evening.event()).entrants} == {ANN, BOB, EVE}


async def test_the_card_tells_someone_whose_private_chat_refuses_us(club, monkeypatch):
    evening = await Evening.announce(club)
    card, post = await evening.card(), club.post

    async def refuse_once_the_card_is_drawn(chat, screen):
        await club.until(lambda: "Bob" in card.text)
        raise ChatForbidden

    monkeypatch.setattr(club, "post", refuse_once_the_card_is_drawn)
    await club.tap(BOB, card, "Join")
    assert "I can't write to Bob" in card.text
    monkeypatch.setattr(club, "post", post)
    await club.tap(BOB, card, "Join")
    await evening.press(EVE, "join")
    assert "can't write" not in card.text
    assert "You are in" in evening.notice(BOB).text


async def test_another_group_cannot_reach_an_event(club):
    evening = await Evening.announce(club, players=FOUR)
    elsewhere = Command("x", Chat("club", "other"), BOB, "tournament", f"show {evening.id}")
    assert "not here" in await club.send(elsewhere)


async def test_a_later_event_starts_with_those_who_check_in(club, later):
    evening = await Evening.announce(club, "in 2 hours", people(5))
    first = await evening.card()
    await later(minutes=104)
    assert "Check in" not in evening.notice(BOB).buttons
    await later(minutes=1, seconds=5)
    assert first.id not in club.messages  # It is posted anew, which notifies the group.
    for person in (ANN, BOB):
        await club.tap(person, evening.notice(person), "Check in")
    assert "checked in" in await evening.tap(EVE, "Check in")
    await evening.tap(IVAN, "Join")
    assert "✓Ann, ✓Bob, ✓Eve, Dan, Player 5, ✓Иван" in (await evening.card()).text
    await later(minutes=15, seconds=5)
    assert all(map(evening.pairing, (ANN, BOB, EVE, IVAN)))
    assert "begun without you" in evening.notice(DAN).text
    assert not evening.notice(DAN).buttons


async def test_starting_before_the_set_time_asks_first(club):
    evening = await Evening.announce(club, "friday 7pm New York", FOUR)
    await evening.tap(ANN, "Start early")
    await club.say(ANN, "/tournament start")
    assert not evening.pairing(BOB)
    await evening.tap(ANN, "Yes, start now")
    assert evening.pairing(BOB)


async def test_with_too_few_checked_in_it_is_cancelled(club, later):
    evening = await Evening.announce(club, "in 10 min", (ANN, BOB))
    await later(minutes=11)
    assert "fewer than 3 players checked in" in (await evening.card()).text


@pytest.mark.parametrize("up_for", [1, 50])
async def test_downtime_shuts_nobody_out_of_the_check_in(club, later, clock, up_for):
    evening = await Evening.announce(club, "in 1 hour", FOUR)
    await later(minutes=up_for)
    await later(down=True, hours=3)
    event = await evening.event()
    assert event.phase is Phase.CHECK_IN
    assert event.starts - clock() > 9 * MINUTE


async def test_a_card_that_nobody_starts_lapses(club, later):
    evening = await Evening.announce(club)
    await later(hours=25)
    assert "nobody pressed Start" in (await evening.card()).text


async def test_the_card_holds_64_of_the_longest_names_in_russian(club):
    await club.say(ANN, "/settings русский")
    crowd = [Person(f"club:{n}", f"{n:02}" + "Ж😀" * 30) for n in range(64)]
    evening = await Evening.announce(
        club, "3 lives short 25 points завтра 19:00", crowd, replace(ANN, name="Я" * 64)
    )
    assert "64 игрока" in (await evening.card()).text
    assert "Мест нет" in await evening.press(BOB, "join")
    await evening.press(ANN, "start")
    await evening.ready(*(person for pair in (await evening.pairs())[:20] for person in pair))
    card = await evening.card()
    assert "Остальное" in card.text
    await club.tap(BOB, card, "Результаты")
    page, seen, watch = club.last, "", 0
    while True:
        seen, watch = seen + page.text, watch + sum("👁" in label for label in page.buttons)
        if "Дальше ›" not in page.buttons:
            break
        await club.tap(BOB, page, "Дальше ›")
    assert all(seen.count(f"{n:02}Ж") == 2 for n in range(64))
    assert watch == 20


async def test_a_knock_out_with_31_byes_fits_its_card_and_its_results(club):
    crowd = [Person(f"club:{n}", f"{n:02}" + "Ж😀" * 30) for n in range(33)]
    evening = await Evening.begin(club, "knockout", crowd)
    await evening.tap(BOB, "All results")
    while "Bye" not in club.last.text:
        await club.tap(BOB, club.last, "Next ›")
    assert club.last.text.partition("Bye")[2].partition("\n")[0].count(",") == 30
