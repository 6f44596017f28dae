from dataclasses import replace

import pytest

from bot.base.time import HOUR
from bot.chat.intents import Chat, Membership, Migration, Person
from bot.chat.text import Name
from bot.features.club.periods import Period, spans
from tests.bot.features.club.standings import crowd, heading, rows, rows_of, win
from tests.fakes.club import ANN, BOB, EVE, GROUP, IVAN, private


def names(lines):
    return [line.split()[1] for line in lines]


@pytest.fixture
def monday(clock):
    """Noon on the first Monday of next month."""
    first = spans(clock())[Period.MONTH].end
    clock.skip(spans(first - 1)[Period.WEEK].end - clock() + 12 * HOUR)


async def test_a_result_gives_rating_wins_losses_and_points(club):
    await club.finish(await club.start(), loser="10:15")
    assert await rows(club) == [
        "🥇 Ann · 1510? · won 1, lost 0 · 2 pts",
        "🥈 Bob · 1490? · won 0, lost 1 · 0 pts",
    ]
    card = club.last.screen.scene
    assert [(row.place, row.name) for row in card.rows] == [(1, "Ann"), (2, "Bob")]
    assert [row.alias for row in card.rows] == ["ann", "bob"]
    assert (await club.last.screen.picture()).startswith(b"\xff\xd8")


async def test_equal_ratings_share_a_place(club):
    await win(club, ANN, BOB)
    await win(club, EVE, IVAN)
    assert [line.split()[0] for line in await rows(club)] == ["🥇", "🥇", "🥉", "🥉"]
    for winner in (ANN, EVE):
        await club.say(winner, "/stats")
        assert "1 of 4" in club.last.text


async def test_each_group_and_each_game_has_its_own(club):
    await win(club, words="short")
    assert not await rows(club, chat=Chat("club", "other"))
    assert not await rows(club, "long")
    assert "Nobody is on it yet" in club.last.text
    await club.tap(BOB, club.last, "Backgammon")
    assert "Ann" in club.last.text
    assert len(await rows(club)) == 2
    assert len(await rows(club, chat=replace(GROUP, thread="topic"))) == 2


async def test_a_private_chat_shows_no_group_and_has_no_seasons(club):
    await win(club, ANN, BOB)
    await club.say(ANN, "/top listme", private(ANN))
    assert "Nobody is listed yet" in club.last.text
    await club.say(ANN, "/season", private(ANN))
    assert "belong to groups" in club.last.text


async def test_a_week_and_a_month_hold_only_their_own_matches(monday, club, later):
    await win(club, ANN, BOB)
    await later(days=6)
    await win(club, ANN, BOB)
    assert (await rows(club, "week"))[0] == "🥇 Ann · +20 · won 2, lost 0"
    await later(days=1)
    assert not await rows(club, "week")
    await win(club, EVE, ANN)
    assert await rows(club, "week") == [
        "🥇 Eve · +10 · won 1, lost 0",
        "🥈 Ann · −10 · won 0, lost 1",
    ]
    await club.tap(BOB, top := club.last, "Month")
    assert heading(top).endswith("This month")
    assert rows_of(top)[1:] == ["🥇 Ann · +10 · won 2, lost 1", "🥉 Bob · −20 · won 0, lost 2"]
    await later(days=31)
    assert not await rows(club, "month")
    await club.tap(BOB, club.last, "All time")
    assert names(rows_of(club.last)) == ["Eve", "Ann", "Bob"]


async def test_pages_list_everyone_once_and_in_order(club):
    players = await crowd(club, 23)
    listed, top = await rows(club), club.last
    assert "‹ Higher" not in top.buttons
    while "Lower ›" in top.buttons:
        await club.tap(BOB, top, "Lower ›")
        listed += rows_of(top)
    assert names(listed) == [player.name for player in players]
    assert heading(top).endswith("3/3")
    await club.tap(BOB, top, "‹ Higher")
    assert rows_of(top) == listed[10:20] == await rows(club, "2")
    assert "There is no page 999" in await club.say(BOB, "/top page 999")
    assert rows_of(club.last) == listed[20:]
    assert await rows(club, "0") == listed[:10]


async def test_the_askers_row_is_added_when_it_is_off_the_page(club):
    players = await crowd(club, 23)
    assert (await rows(club, asker=players[21]))[-1].startswith("22. P22")
    assert "\n…\n22." in club.last.text
    assert names(await rows(club, "3", asker=players[0])) == ["P1", "P21", "P22", "P23"]
    assert club.last.screen.scene.rows[-1].name == "P1"
    assert len(await rows(club, asker=players[4])) == 10


async def test_eight_players_of_whom_seven_are_idle_are_all_listed(club, later):
    players = [Person(f"club:{n}", f"Player {n}") for n in range(8)]
    for host, guest in zip(players[::2], players[1::2], strict=True):
        await win(club, host, guest)
    await later(days=400)
    assert len(await rows(club, asker=players[0])) == 8


@pytest.mark.parametrize("period", ["all", "week"])
async def test_a_player_who_leaves_drops_off_and_returns_with_their_record(monday, club, period):
    await win(club)
    before = await rows(club, period)
    await club.send(Membership(GROUP, ANN, present=False))
    assert await rows(club, period) == [before[1].replace("🥈", "🥇")]
    await club.send(Membership(GROUP, ANN, present=True))
    assert await rows(club, period) == before


async def test_leaving_and_returning_are_noticed_when_nobody_announces_them(club):
    players = await crowd(club, 23)
    before = await rows(club)
    club.members = {player.id: False for player in players[:12]}
    assert names(await rows(club)) == [player.name for player in players[12:22]]
    club.members = {player.id: True for player in players}
    assert await rows(club) == before


async def test_a_player_who_loses_after_leaving_stays_off(club):
    board = await club.start()
    await win(club)
    await club.send(Membership(GROUP, BOB, present=False))
    await club.finish(board)
    assert names(await rows(club, asker=ANN)) == ["Ann"]
    assert "lost 2" in (await rows(club, asker=BOB))[1]


async def test_it_follows_a_group_that_becomes_a_supergroup(club):
    await win(club)
    before, moved = await rows(club), Chat("club", "supergroup")
    await club.send(Migration(GROUP, moved.id))
    assert await rows(club, chat=moved) == before
    await win(club, chat=moved)
    assert "won 2" in (await rows(club, chat=moved))[0]


async def test_a_new_name_replaces_the_old(club):
    await win(club)
    assert names(await rows(club, asker=replace(ANN, name="Annie"))) == ["Annie", "Bob"]


@pytest.mark.parametrize("odd", ["<Ann", "@everyone", "`x`", "*_[", "\u202eAnn\u200f", "{n}<b>"])
async def test_odd_names_stay_text_and_ping_nobody(club, odd):
    await win(club, Person("club:odd", odd))
    await rows(club)
    shown = [span.person.name for span in club.last.screen.caption if isinstance(span, Name)]
    assert shown == [odd, "Bob"]
    assert not club.last.pinged
    assert await club.last.screen.picture()


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_the_longest_names_and_records_fit_a_caption(club, language):
    players = await crowd(club, 22, "😀" * 128 + "\n", matches=9999)
    await club.say(ANN, f"/settings {language}")
    assert len(await rows(club, "2", asker=players[-1])) == 11
    assert "😀…" in club.last.text


async def test_the_longest_names_fit_a_rated_board(club):
    players = [Person(f"club:{n}", "😀" * 128 + "\n") for n in range(2)]
    await club.play_out(board := await club.start("short 2", *players))
    assert "😀…" in board.text


async def test_words_are_read_as_people_type_them(club):
    await club.say(IVAN, "/help")
    for words, expected in {
        "короткие неделя": "Короткие нарды · Эта неделя",
        "  За  МЕСЯЦ, длинные нарды": "Длинные нарды · Этот месяц",
        "короткие за все время, стр. 1": "Короткие нарды · За всё время",
        "сезон": "Длинные нарды · За всё время",
        "Backgammon ALL-TIME": "Короткие нарды · За всё время",
        "this week": "Длинные нарды · Эта неделя",
    }.items():
        await rows(club, words)
        assert heading(club.last) == f"🏆 {expected}"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("yeer", "I don't know “yeer”"),
        ("week month", "week or month"),
        ("season 2", "no season 2"),
        ("season 0", "no season 0"),
        ("9" * 30, "I don't know"),
    ],
)
async def test_bad_words_and_altered_buttons_get_a_reason_and_change_nothing(club, words, reason):
    await win(club)
    await rows(club)
    top, before = club.last, club.last.screen
    assert reason in await club.say(BOB, f"/top {words}")
    assert reason in await club.press(BOB, top, f"1:go::1:top {words}")
    assert club.last.screen is before


async def test_a_long_unknown_word_fits_a_toast_in_russian(club):
    assert "неделя, месяц, всё время, сезон 1" in await club.say(IVAN, "/top " + "ж" * 300)
