import io
from dataclasses import replace

import pytest
from PIL import Image, ImageStat

from bot.chat.text_board import describe
from renderer import Look
from renderer.cards import leaderboard, stats
from renderer.pictures import jpeg
from renderer.scene import Leaderboard, Row, StatsCard
from tests.renderer.scenes import around, difference, inside

TEN = tuple(Row(place, "Ann", "1534", "12–7") for place in range(1, 11))
OWN = Row(12345, "Bob", "1402", "3–9", provisional=True, own=True)
TOP = Leaderboard("Long nardy", "All time", TEN, ("Rating", "Won–lost"))
TILES = (("12–7", "Won–lost"),) * 6
CARD = StatsCard("Ann", "Long nardy", "1534", "3rd of 12", (1500, 1534), TILES)
CHART = 40, 382, 1000, 762


def top(*rows):
    return leaderboard.draw(replace(TOP, rows=rows))


def named(name):
    return top(Row(1, name, "1534", "12–7"))


def changed(one, other):
    return difference(one, other).getbbox()


@pytest.mark.parametrize("look", Look)
def test_the_fullest_cards_are_not_shrunk_by_a_chat(look):
    for card in (replace(TOP, rows=(*TEN, OWN), footnote="? is provisional"), CARD):
        picture = Image.open(io.BytesIO(jpeg(replace(card, look=look))))
        assert picture.width < picture.height <= 1280


@pytest.mark.parametrize("look", Look)
def test_only_the_askers_row_is_lit(look):
    rows = TEN[0], replace(TEN[1], own=True), TEN[2]
    grey = leaderboard.draw(replace(TOP, rows=rows, look=look)).convert("L")
    above, own, below = (grey.getpixel((450, y)) for y in (320, 398, 476))
    assert max(above, below) < 60 < 140 < own


def test_the_first_three_have_gold_silver_and_bronze():
    card = top(*TEN[:4])
    spots = (around((70, 320 + 78 * row), 2) for row in range(4))
    gold, silver, bronze, none = (ImageStat.Stat(card.crop(spot)).mean for spot in spots)
    assert gold[1] > bronze[1] + 30
    assert min(gold[0] - gold[2], bronze[0] - bronze[2]) > 80 > abs(silver[0] - silver[2])
    assert max(none) < 60 < min(silver)


@pytest.mark.parametrize(
    ("places", "parted"),
    [((1, 2, 3), False), ((1, 1, 3), False), ((1, 2, 4), True), ((11, 12, 10), True)],
)
def test_a_gap_shows_that_the_askers_row_does_not_follow_on(places, parted):
    rows = (Row(place, "Ann", "+4", "1–0", own=at == 2) for at, place in enumerate(places))
    assert (top(*rows).height > top(*TEN[:3]).height) is parted


def test_a_provisional_mark_follows_the_figure_without_moving_it():
    box = changed(top(TEN[0]), top(replace(TEN[0], provisional=True)))
    assert inside(box, (760, 284, 800, 356))


def test_an_empty_board_says_so():
    empty = replace(TOP, rows=())
    assert changed(leaderboard.draw(empty), leaderboard.draw(replace(empty, footnote="No games")))


@pytest.mark.parametrize("name", ["🎲", "\u202e", "", "—", "محمد علي", "דוד 2", "राहुल"])
def test_a_name_that_cannot_be_set_or_spelt_gives_way_to_a_plain_word(name):
    nameless = replace(TOP, rows=(Row(1, name, "1534", "12–7"),), nameless="Player")
    assert not changed(leaderboard.draw(nameless), named("Player 1"))


@pytest.mark.parametrize(
    ("name", "spelt"),
    [("李小龙", "LiXiaoLong"), ("Թորոս", "Toros"), ("Արամ 🎲", "Aram"), ("გიორგი", "Giorgi")],
)
def test_a_name_that_the_font_lacks_is_spelt_in_latin_letters(name, spelt):
    assert not changed(named(name), named(spelt))


@pytest.mark.parametrize(("name", "shown"), [("Արամ", "aram"), ("Арам", "Арам")])
def test_an_alias_stands_in_only_for_a_name_that_the_font_lacks(name, shown):
    assert not changed(top(Row(1, name, "1534", "12–7", alias="aram")), named(shown))
    aliased = stats.draw(replace(CARD, name=name, alias="aram"))
    assert not changed(aliased, stats.draw(replace(CARD, name=shown)))


@pytest.mark.parametrize("name", ["Щ" * 5000, "Ann Bob " * 40, "Z" + "\u0336\u0353" * 900])
def test_a_long_name_stays_in_its_column(name):
    assert inside(changed(named(name), named("—")), (140, 284, 640, 356))


def test_a_card_whose_name_cannot_be_set_is_headed_by_its_subtitle():
    nameless = stats.draw(replace(CARD, name="🎲"))
    assert not changed(nameless, stats.draw(replace(CARD, name=CARD.subtitle, subtitle="")))


@pytest.mark.parametrize(
    "history", [(1500, 1500), (1500, 1500.01), (-40, 9000), tuple(range(1400, 1600, 2))]
)
def test_any_history_stays_in_its_well(history):
    assert inside(changed(stats.draw(CARD), stats.draw(replace(CARD, history=history))), CHART)


def test_a_rising_rating_ends_high_and_a_falling_one_low():
    def end(*history):
        column = stats.draw(replace(CARD, history=history)).crop((940, 382, 941, 762))
        _left, top, _right, bottom = column.convert("L").point(lambda level: level > 180).getbbox()
        return (top + bottom) / 2

    # The scale runs from 1400 at 340 to 1600 at 40.
    assert end(1450, 1550) == pytest.approx(115, abs=4)
    assert end(1550, 1450) == pytest.approx(265, abs=4)


@pytest.mark.parametrize(("history", "shown"), [((), True), ((1500,), True), ((1500, 1510), False)])
def test_words_stand_in_for_a_chart_of_fewer_than_two_ratings(history, shown):
    card = replace(CARD, history=history)
    assert bool(changed(stats.draw(card), stats.draw(replace(card, empty="No games")))) is shown


def test_the_card_grows_by_a_row_for_each_three_tiles():
    heights = [stats.draw(replace(CARD, tiles=TILES[:count])).height for count in range(7)]
    assert heights[0] < heights[1] == heights[3] < heights[4] == heights[6]


def test_long_words_stay_on_their_tile():
    tiles = (("Гроссмейстер " * 3, "Сильнейший побеждённый бот " * 3), *TILES[1:])
    box = changed(stats.draw(CARD), stats.draw(replace(CARD, tiles=tiles)))
    assert inside(box, (48, 788, 340, 970))


def test_a_card_is_described_in_its_own_words():
    assert describe(replace(TOP, rows=(TEN[0], OWN))).splitlines()[1:] == [
        "Long nardy",
        "All time",
        "1. Ann. Rating: 1534, Won–lost: 12–7",
        "12345. Bob. Rating: 1402?, Won–lost: 3–9",
    ]
    assert describe(CARD).endswith("from 1500 to 1534, with a peak of 1534.")
    assert "Ann\nLong nardy\n1534\n3rd of 12\nWon–lost: 12–7" in describe(CARD)
