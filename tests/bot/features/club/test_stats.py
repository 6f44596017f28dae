from dataclasses import replace

import pytest
import redis

from bot.chat.intents import Chat, Person
from bot.store.transaction import RecordReader
from core.rating import Rating
from tests.bot.features.club.results import beats, beats_in_private, gives_up, resigned
from tests.fakes.club import ANN, BOB, EVE, GROUP, IVAN, private


async def shown(club, asker=ANN, words="", chat=GROUP, named=None):
    assert not await club.say(asker, f"/stats {words}", chat, named=named)
    return club.last


async def test_the_card_and_the_text_tell_the_same_figures(club):
    await beats(club, BOB, ANN)
    await beats(club, ANN, BOB, left="10:15")
    await beats(club, ANN, EVE)
    message = await shown(club)
    card = message.screen.scene
    rating, gain = round(card.history[-1]), round(card.history[-1] - 1500)
    assert message.text.splitlines() == [
        "📊 Ann · Long nardy",
        f"Rating {rating}? · Place 1 of 3",
        f"+{gain} in 3 rated matches · peak {rating}",
        "? Provisional for 7 more matches.",
        "",
        "Against people, all time: won 2 (67%), lost 1",
        "Streak: 2 wins · best: 2 wins",
        "Games won: single ×1, mars ×1",
        "",
        "For an error rate, /review a game without hints or take-backs.",
        "",
        "Head to head",
        "1–1 vs Bob",
        "1–0 vs Eve",
    ]
    assert card.history[1] < card.history[0] < card.history[3]
    assert (card.name, card.rating, card.note) == ("Ann", f"{rating}?", "Place 1 of 3")
    assert [figure for figure, _label in card.tiles] == ["2–1", "+2", "2", "1", "—", "—"]


@pytest.mark.parametrize("named", [BOB, Person("", "@BOB", "BOB")], ids=["person", "handle"])
async def test_another_players_card_has_the_asker_first(club, named):
    for winner in (EVE, EVE, ANN):
        await beats(club, winner, BOB)
    text = (await shown(club, named=named)).text
    assert text.startswith("📊 Bob")
    assert "Streak: 3 losses\n" in text
    assert text.endswith("0–1 vs Ann\n0–2 vs Eve")


async def test_the_button_switches_the_game_but_not_the_player(club):
    await beats(club, ANN, BOB, "short", left="10:15")
    message = await shown(club)
    assert "gammon ×1" in message.text
    assert not message.buttons  # She has played no other game.
    message = await shown(club, words="long")
    assert message.text.startswith("📊 Ann · Long nardy\nNo rating yet")
    await club.tap(EVE, message, "Backgammon")
    assert "won 1 (100%), lost 0" in message.text


@pytest.mark.parametrize("words", ["short", " BACKGAMMON, ", "Короткие нарды"])
async def test_a_newcomer_names_the_game_in_any_way_and_is_offered_one(club, words):
    message = await shown(club, words=words)
    assert message.text.startswith("📊 Ann · Backgammon\nNo rating yet")
    assert list(message.buttons) == ["Challenge a friend", "Play the bot: backgammon"]


@pytest.mark.parametrize(
    ("words", "named", "cause"),
    [
        ("chess", None, "“chess”"),
        ("long short", None, "Choose one"),
        ("x" * 5000, None, "at most"),
        ("", EVE, "no finished game of Eve"),
        ("", Person("", "@nobody", "nobody"), "reply to their message"),
        ("", replace(EVE, is_bot=True), "Bots have no rating"),
    ],
    ids=["word", "both", "long", "newcomer", "handle", "bot"],
)
async def test_a_refusal_names_its_cause(club, words, named, cause):
    assert cause in await club.say(ANN, f"/stats {words}", named=named)


async def test_each_group_and_private_play_have_their_own_figures(club):
    await beats(club, BOB, ANN)
    await beats_in_private(club, ANN, BOB)
    outside = (await shown(club, chat=private(ANN))).text
    assert "outside groups" in outside
    assert "won 1 (100%), lost 0" in outside
    assert "Rating 15" in outside
    assert "Place" not in outside
    assert "won 0 (0%), lost 1" in (await shown(club)).text
    assert "No rating yet" in (await shown(club, chat=Chat("club", "other"))).text


async def test_in_private_only_opponents_see_a_card_and_not_whom_else_it_met(club):
    for guest in (BOB, EVE):
        await beats_in_private(club, ANN, guest)
    assert (await shown(club, BOB, chat=private(BOB), named=ANN)).text.endswith("head\n1–0 vs Bob")
    refusal = await club.say(BOB, "/stats", private(BOB), named=EVE)
    assert "only your own" in refusal
    assert refusal == await club.say(BOB, "/stats", private(BOB), named=IVAN)


async def test_a_game_called_off_counts_nowhere_and_an_unrated_one_only_in_the_record(club):
    await gives_up(club, board := await club.start(), BOB)
    assert "Rematch" in board.buttons
    assert "won" not in (await shown(club)).text
    await beats(club, ANN, BOB, "hints")
    assert "No rating yet" in (await shown(club)).text
    assert "won 1 (100%), lost 0" in club.last.text


async def test_a_win_over_the_bot_shows_its_level(club):
    await club.say(ANN, "/bot casual nocoach")
    await club.finish(club.last)
    message = await shown(club)
    assert "Against the bot: won 1, lost 0\nStrongest level beaten unaided: casual" in message.text
    assert message.screen.scene.tiles[-1][0] == "Casual"


async def test_a_review_gives_the_error_rate(club):
    await resigned(club, board := await club.start(), BOB)
    await club.tap(ANN, board, "Review")
    review = club.last.text
    rate = (await shown(club)).screen.scene.tiles[4][0]
    assert f"Error rate {rate} in" in review
    assert f"Error rate {rate} in 1 reviewed game" in club.last.text


async def test_a_new_season_resets_the_rating_but_not_the_record(club):
    await beats(club, ANN, BOB)
    await club.say(ANN, "/season")
    for _question in range(2):
        await club.tap(ANN, club.last, next(b for b in club.last.buttons if "tart" in b))
    text = (await shown(club)).text
    assert "season 2\nNo rating yet" in text
    assert "won 1 (100%), lost 0" in text


async def test_more_players_and_games_cost_no_more_reads(club, redis_url, monkeypatch):
    keys, fetch = [], RecordReader.fetch

    async def counted(reading, wanted):
        keys.extend(key for key in wanted if "uptime" not in key)
        await fetch(reading, wanted)

    async def reads():
        with redis.Redis.from_url(redis_url) as client:
            client.config_resetstat()
            keys.clear()
            await shown(club)
            return len(keys), client.info("commandstats")["cmdstat_zrevrange"]["calls"]

    monkeypatch.setattr(RecordReader, "fetch", counted)
    counts = []
    for group in (range(3), range(3, 12)):
        for number in group:
            await beats(club, ANN, Person(f"club:{number}", "Guest"))
        counts.append(await reads())
    assert counts[0] == counts[1]


async def test_the_longest_names_fit_in_russian(club):
    players = [Person(f"club:{n}", "😀" * 128 + "\n<b>") for n in range(5)]
    for guest in players[1:]:
        await beats(club, players[0], guest)
    await club.say(ANN, "/settings русский")
    message = await shown(club, players[0])
    assert "Серия: 4 победы" in message.text
    assert message.text.count("😀…") == 4


async def test_one_who_has_played_only_in_a_group_is_sent_there_for_their_figures(club):
    await beats(club, ANN, BOB)
    assert "in a group, send /stats there" in (await shown(club, chat=private(ANN))).text


async def test_the_card_has_the_handle_in_case_the_name_cannot_be_drawn(club):
    assert (await shown(club)).screen.scene.alias == "ann"


@pytest.mark.parametrize(("rating", "shown"), [(1510.54, 1511), (1511.46, 1511)])
async def test_the_peak_and_the_gain_agree_with_the_rating(club, monkeypatch, rating, shown):
    monkeypatch.setattr(
        "bot.features.club.ratings.rate", lambda *_: (Rating(rating, 1), Rating(1490, 1))
    )
    await beats(club, ANN, BOB)
    await club.say(ANN, "/stats")
    assert f"Rating {shown}?" in club.last.text
    assert f"+{shown - 1500} in 1 rated match · peak {shown}" in club.last.text
