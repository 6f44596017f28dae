"""Every game is easy to reach wherever one is chosen, and has its place in the club."""

import pytest

from bot.chat.buttons import ButtonData, width
from bot.chat.intents import Person
from bot.features.club.ladders import Ladder, Standing
from bot.features.club.members import record
from bot.rooms.rooms import room_of
from bot.rooms.terms import Terms
from bot.ui.game_choice import FIRST_GAMES
from bot.ui.labels import GAMES
from bot.ui.parse_terms import amended, amended_by_button
from core import Rules, Variant
from core.games import GAME_SPECS
from tests.fakes.arranging import put_position
from tests.fakes.club import ANN, BOB, EVE, GROUP, IVAN, private
from tests.fakes.events import Evening, pairing_of, people

MORE = "More games ▾"
FURTHER = [game for game in Variant if game not in FIRST_GAMES]


def offered(message):
    """List the games that the buttons name, and the button for the rest."""
    names = [*GAMES.values(), MORE]
    labels = (label.lower() for label in message.buttons)
    return [name for label in labels for name in names if name.lower() in label]


async def wins(club, winner):
    """End the winner's latest game with a single."""
    table = await club.table_of(winner)
    left = GAME_SPECS[table.terms.rules.variant].checkers - 1
    await put_position(club.store, table.id, f"1:1/6:{left}", "2-1", table.seat_of(winner))
    await club.settle()


async def played(club, *games):
    for game in games:
        await club.start(game)
        await wins(club, ANN)


@pytest.fixture(autouse=True)
def joins_show_at_once(monkeypatch):
    monkeypatch.setattr("bot.features.tournament.entering.JOINS_GATHER_FOR", 0)


@pytest.mark.parametrize(
    ("game", "names"),
    [
        (Variant.KHACHAPURI, ["Khachapuri", "hachapuri", "Хачапури"]),
        (Variant.GULBARA, ["Gul  Bara", "gul-bara", "gülbara", "гюльбара", "Гюль-бара"]),
        (Variant.FEVGA, ["FEVGA", "февга", "февгу"]),
        (Variant.HYPER, ["hypergammon", "hyper gammon", "гипергаммон"]),
    ],
)
async def test_a_name_is_read_as_people_type_it(club, game, names):
    for name in names:
        assert amended(Terms(), f"5 {name} live").rules.variant is game
        for command in ("top", "stats", "rules", "learn"):
            assert not await club.say(ANN, f"/{command} {name}")
            assert GAMES[game] in club.last.text
    assert not await club.say(ANN, f"/tournament {names[-1]} in 30 min")
    assert GAMES[game] in club.last.text


@pytest.mark.parametrize("command", ["/play", "/settings", "/tournament knockout"])
async def test_the_terms_offer_two_games_by_one_button_and_the_rest_by_another(club, command):
    await club.say(ANN, command)
    card = club.last

    async def unfold():
        if "Terms ▾" in card.buttons:
            await club.tap(ANN, card, "Terms ▾")

    await unfold()
    for label in ("Long nardy ⇄", "Backgammon ⇄"):
        await club.tap(ANN, card, label)
        await unfold()
    assert offered(card) == ["Long nardy", MORE]
    await club.tap(ANN, card, MORE)
    assert offered(card) == list(GAMES.values())
    assert "Gul bara: doubles run on" in card.text
    await club.tap(ANN, card, "Fevga")
    assert "Fevga · one game" in card.text
    assert "Gul bara" not in card.text
    await unfold()
    await club.tap(ANN, card, "Fevga ⇄")
    assert "Long nardy · one game" in card.text


async def test_the_list_of_games_fits_the_longest_captions(club, later):
    words = "гюльбара 25 run=first leftover=lost opening=play named numbers=zero блиц-часы"
    await club.say(IVAN, f"/play {words} подсказки", private(IVAN))
    await club.tap(IVAN, club.last, "Другие игры ▾")
    assert "Хачапури" in club.last.text
    club.writes_first = False
    evening = await Evening.announce(club, f"3 жизни {words} через 2 часа", people(5), IVAN)
    await later(minutes=115)
    await evening.tap(IVAN, "Условия ▾")
    await evening.tap(IVAN, "Другие игры ▾")
    assert "Хачапури" in (await evening.card()).text
    assert len((await evening.card()).text) <= 940


@pytest.mark.parametrize(
    ("command", "then"),
    [("/start", "Fevga · beginner"), ("/find", "Fevga · one game"), ("/rules", "Fevga: the rules")],
)
async def test_a_screen_offers_the_first_games_and_one_button_for_the_rest(club, command, then):
    await club.say(ANN, command, private(ANN))
    assert offered(club.last).count(MORE) == 1
    assert set(offered(club.last)) <= {"Long nardy", "Backgammon", MORE}
    await club.tap(ANN, club.last, MORE)
    assert offered(club.last) == list(GAMES.values())
    await club.tap(ANN, club.last, "Fevga")
    assert then in club.last.text


@pytest.mark.parametrize(
    ("game", "own"),
    [
        ("long", {"fence", "fence-in-passing", "scoring"}),
        ("gulbara", {"run", "leftover"}),
        ("fevga", set()),
        ("hyper", {"scoring"}),
    ],
)
async def test_only_a_games_own_house_rules_are_offered(club, game, own):
    await club.say(IVAN, f"/play {game} 5", private(IVAN))
    card = club.last
    await club.tap(IVAN, card, "Свои правила ▾")
    words = (ButtonData.parse(data).detail for data in card.buttons.values() if ":amend:" in data)
    rules = {word.split()[1].partition("=")[0] for word in words if "=" in word}
    assert rules - {"preset", "opening", "next-game", "cube", "dice", "numbers"} == own
    assert all(width(each.label) <= 300 / len(row) for row in card.screen.buttons for each in row)


@pytest.mark.parametrize("command", ["play", "bot", "settings", "tournament", "rules"])
@pytest.mark.parametrize("words", ["fevga scoring=traditional", "long run=first"])
async def test_a_house_rule_that_the_game_lacks_is_named(club, command, words):
    assert f"I left out “{words.split()[1]}”" in await club.say(ANN, f"/{command} {words}")


@pytest.mark.parametrize("first", ["fevga", "nack", "hyper 5:2/5:2", "gulbara run=first"])
@pytest.mark.parametrize("switch", [amended, amended_by_button])
def test_another_game_starts_from_its_own_setup_and_scoring(first, switch):
    terms = amended(Terms(), first)
    for game in set(Variant) - {terms.rules.variant}:
        assert switch(terms, f"game={game}").rules == Rules.preset(game)


async def test_a_leaderboard_offers_only_the_games_that_its_group_has_played(club):
    await played(club, "long")
    await club.say(BOB, "/top")
    assert offered(club.last) == []
    await played(club, "fevga")
    await club.say(BOB, "/top")
    assert offered(club.last) == ["Fevga"]
    await played(club, "short", "hyper")
    for command in ("/top week", "/stats long"):
        await club.say(BOB, command)
        assert offered(club.last) == ["Backgammon", MORE]
        text = club.last.text
        await club.tap(EVE, club.last, MORE)
        assert club.last.text == text
        assert offered(club.last) == ["Backgammon", "Fevga", "Hypergammon"]
        await club.tap(EVE, club.last, "Hypergammon")
        assert "Hypergammon" in club.last.text


@pytest.mark.parametrize("game", FURTHER)
async def test_a_tournament_counts_for_its_games_leaderboard_stats_week_and_season(club, game):
    name = GAMES[game]
    evening = await Evening.begin(club, f"knockout {game}")
    while (await evening.event()).is_live:
        for pair in await evening.pairs():
            await evening.ready(*pair)
            await wins(club, min(pair, key=lambda person: person.name))
    assert "Champion: Ann" in club.last_in(GROUP).text
    for command, said in {
        "/top": [name, "Ann · 1520? · won 2, lost 0"],
        "/stats": [name, "Rating 1520?", "single ×2"],
        "/weekly": [f"Ann, +20 in {name.lower()}"],
        "/season": [f"{name}: Ann"],
        "/top long": ["Nobody is on it yet"],
    }.items():
        await club.say(ANN, command)
        assert [words for words in said if words not in club.last.text] == []


@pytest.mark.parametrize("game", FURTHER)
async def test_the_lobby_pairs_those_who_want_the_same_further_game(club, game):
    for person, words in ((ANN, game), (EVE, "long"), (BOB, game)):
        await club.say(person, f"/find {words}", private(person))
    assert not pairing_of(club, EVE)
    for person in (ANN, BOB):
        await club.tap(person, pairing_of(club, person), "Ready")
    assert (await club.table_of(ANN)).terms.rules == Rules.preset(game)
    await wins(club, ANN)
    await club.say(ANN, "/top long", private(ANN))
    await club.tap(ANN, club.last, GAMES[game])
    assert "Your rating: 1510?" in club.last.text


async def test_the_seasons_of_a_group_that_plays_everything_fit_one_message(club):
    async def fill(tx):
        room = await room_of(tx, GROUP)
        for number in range(4):
            person = Person(f"club:{number}", f"{number} with a very long name indeed")
            for ladder in (Ladder(room.id, n, game) for n in range(1, 6) for game in Variant):
                await record(tx, ladder, person, Standing())

    for number in range(2, 6):
        await club.say(ANN, "/season new")
        await club.tap(ANN, club.last, "Yes, start afresh")
        assert f"Season {number} has begun" in club.last.text
    await club.store.transact(fill)
    await club.say(ANN, "/season")
    assert club.last.text.startswith("Season 5")
    assert "Season 1" in club.last.buttons


async def test_a_short_game_makes_a_short_tournament(club):
    await club.say(ANN, "/tournament knockout long")
    assert "about 45 minutes" in club.last.text
    await club.say(ANN, "/tournament hyper")
    assert "about 15 minutes" in club.last.text


@pytest.mark.parametrize("command", ["find", "rules", "stats", "top"])
async def test_the_answer_to_an_unknown_word_lists_every_game_within_a_toast(club, command):
    assert "гипергаммон" in await club.say(IVAN, f"/{command} {'ы' * 40}", private(IVAN))
