import io
from dataclasses import fields, replace
from itertools import combinations

import pytest
from PIL import Image, ImageStat

from bot.chat.text_board import describe
from renderer import Look
from renderer.cards import bracket, entries, highlights, podium, standings
from renderer.cards.bracket_tree import arrange
from renderer.cards.emblems import heart, sign
from renderer.events import (
    Bracket,
    Competitor,
    EntryList,
    Highlight,
    Highlights,
    Mark,
    Podium,
    Standings,
    StandingsRow,
    Tie,
)
from renderer.pictures import jpeg
from renderer.theme import WALNUT
from tests.renderer.scenes import difference, inside
from tests.renderer.tournaments import LEGEND, knockout, players, table

ANN, BOB, NAMELESS = Competitor(1, "Ann"), Competitor(2, "Bob"), Competitor(3, "🎲")
TIE = Tie((ANN, NAMELESS))
ROW = StandingsRow(1, NAMELESS, (Mark.WON,), 1)
ITEM = Highlight("Champion", (NAMELESS,), "9–2")
ENTRIES = EntryList("Cup", "Long nardy", (NAMELESS,))
BRACKET = Bracket("Cup", "Long nardy", ((TIE,),), ("Final",))
TABLE = Standings("Cup", "Long nardy", (ROW,), 2, LEGEND)
PODIUM = Podium("Cup", "Long nardy", ((NAMELESS,),))
WEEK = Highlights("Cup", "Long nardy", (ITEM,))
CARDS = {ENTRIES: entries, BRACKET: bracket, TABLE: standings, PODIUM: podium, WEEK: highlights}
OTHER_VALUES = {
    "title": "Кубок",
    "subtitle": "Нарды",
    "nameless": "Игрок",
    "look": Look.CONTRAST,
    "players": (BOB,),
    "ticked": (3,),
    "footnote": "At eight",
    "rounds": ((Tie((ANN, BOB)),),),
    "headings": ("Финал",),
    "champion": ANN,
    "rows": (replace(ROW, player=ANN),),
    "lives": 0,
    "legend": ((Mark.WON, "победа"),),
    "final": True,
    "places": ((NAMELESS,), (ANN, BOB)),
    "items": (ITEM, ITEM),
}


def all_differ(pictures):
    contents = [picture.tobytes() for picture in pictures]
    return len(set(contents)) == len(contents)


@pytest.mark.parametrize("count", [0, 3, 16, 33, 64])
def test_no_card_is_shrunk_by_a_chat(count):
    pictures = (
        entries.draw(replace(ENTRIES, players=players(count), footnote="At eight")),
        bracket.draw(knockout(count, paired=1)),
        bracket.draw(knockout(count)),
        standings.draw(table(count, rounds=20)),
    )
    assert max(side for picture in pictures for side in picture.size) <= 1280


@pytest.mark.parametrize("card", CARDS, ids=lambda card: type(card).__name__)
def test_a_card_is_encoded_and_described(card):
    assert max(Image.open(io.BytesIO(jpeg(card))).size) <= 1280
    assert describe(card) == "A card that illustrates this message.\nCup\nLong nardy"


@pytest.mark.parametrize("card", CARDS, ids=lambda card: type(card).__name__)
def test_each_field_of_a_card_changes_it(card):
    others = [replace(card, **{field.name: OTHER_VALUES[field.name]}) for field in fields(card)]
    assert all_differ(map(CARDS[card].draw, (card, *others)))


def test_each_state_of_a_tie_looks_different():
    ties = (
        TIE,
        replace(TIE, live=True),
        replace(TIE, scores=("−", "−")),
        replace(TIE, scores=("+", "−")),
        replace(TIE, scores=("+", "−"), winner=1),
        replace(TIE, scores=("+", "−"), winner=3),
        Tie((ANN,), ("bye",), 1),
        Tie((ANN,), ("отдых",), 1),
    )
    assert all_differ(bracket.draw(replace(BRACKET, rounds=((tie,),))) for tie in ties)


def test_each_field_of_a_row_or_a_highlight_changes_it():
    changes = {}, {"place": 2}, {"marks": (Mark.LOST,)}, {"figure": 2}, {"out": True}
    rows = (replace(ROW, **change) for change in changes)
    assert all_differ(standings.draw(replace(TABLE, rows=(row,))) for row in rows)
    changes = {}, {"label": "Rivals"}, {"players": (NAMELESS, BOB)}, {"figure": "+42"}
    items = (replace(ITEM, **change) for change in changes)
    assert all_differ(highlights.draw(replace(WEEK, items=(item,))) for item in items)


@pytest.mark.parametrize("mishaps", [0, 0.2])
def test_the_lines_of_a_bracket_never_cross(mishaps):
    for count in range(2, 65):
        rounds = knockout(count, mishaps=mishaps, seed=count).rounds
        tree = arrange(rounds)
        assert tree.rows == len(rounds[0])
        for column, ties in enumerate(rounds):
            nodes = [node for node in tree.nodes if node.column == column]
            assert {node.tie for node in nodes} == set(ties)
            for node in nodes if column else ():
                came = [feeder.tie.winner for feeder in node.feeders]
                assert came == [player.number for player in node.tie.players]
            spans = [[node.row, *(feeder.row for feeder in node.feeders)] for node in nodes]
            for upper, lower in combinations(sorted(spans), 2):
                assert max(upper) + 1 <= min(lower)


def test_a_large_bracket_leaves_out_its_earliest_rounds():
    whole = knockout(64)
    latest = replace(whole, rounds=whole.rounds[2:], headings=whole.headings[2:])
    assert bracket.draw(whole) == bracket.draw(latest)


def test_a_round_that_is_still_expected_has_a_box():
    picture = bracket.draw(replace(BRACKET, headings=("Semi-final", "Final")))
    inner, beneath = picture.crop((700, 330, 780, 390)), picture.crop((700, 414, 780, 430))
    assert ImageStat.Stat(inner).mean[0] + 20 < ImageStat.Stat(beneath).mean[0]


def test_marks_and_lives_differ_in_shape_at_the_size_of_a_phone():
    sprites = [sign(WALNUT, mark, 30) for mark in Mark]
    sprites += [heart(WALNUT, 30, full) for full in (True, False)]
    shapes = [
        [level > 64 for level in sprite.getchannel("A").reduce(3).tobytes()] for sprite in sprites
    ]
    for one, other in combinations(shapes, 2):
        assert sum(map(bool.__ne__, one, other)) >= 8


@pytest.mark.parametrize(("begun", "shown"), [(0, range(3)), (2, range(3)), (7, range(4, 7))])
def test_the_latest_rounds_to_have_begun_have_marks(begun, shown):
    marks = (Mark.WON,) * begun + (Mark.NONE,) * (20 - begun)
    assert standings.shown_rounds((replace(ROW, marks=marks),), 3) == shown


def test_a_name_that_cannot_be_set_gives_way_to_its_alias_or_a_number():
    def listed(*name):
        return entries.draw(replace(ENTRIES, players=(Competitor(7, *name),), nameless="Player"))

    assert listed("محمد") == listed("Player 7") != listed("محمد", "mo") == listed("mo")


def test_a_long_name_keeps_clear_of_the_marks():
    def named(name):
        return standings.draw(replace(TABLE, rows=(replace(ROW, player=Competitor(1, name)),)))

    assert inside(difference(named("Щ" * 500), named("I")).getbbox(), (110, 277, 840, 349))
