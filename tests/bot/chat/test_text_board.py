from dataclasses import replace

import pytest

from bot.base.language import LANGUAGES, speaking
from bot.chat.text_board import describe
from core import Seat, Variant
from core.numbering import Numbering
from renderer import CubeFace, Die, Score
from renderer.scene import Chart
from tests.renderer.scenes import scene

WHITE, BLACK = Seat
FIGHT = scene(
    "bar:1,13:5,6:9/24:2,6:10",
    Variant.SHORT,
    turn=WHITE,
    dice=(Die(6, used=True), Die(3)),
    cube=CubeFace(2, BLACK),
    score=Score(2, 1, 5),
)


def test_a_board_reads_as_plain_lines():
    assert describe(FIGHT).splitlines() == [
        "White, 144 pips: 1 on the bar, 5 on 13, 9 on 6.",
        "Black, 108 pips: 2 on 1, 10 on 19, 3 borne off.",
        "White's turn. Dice: 6-3, played 6.",
        "Cube: 2, Black's.",
        "Match to 5: White 2, Black 1.",
    ]


def test_a_board_reads_in_russian():
    with speaking("ru"):
        assert describe(FIGHT).splitlines() == [
            "Белые, 144 пипса: 1 на баре, 5 на 13, 9 на 6.",
            "Чёрные, 108 пипсов: 2 на 1, 10 на 19, выброшено 3.",
            "Ход белых. Зары: 6-3, сыграно 6.",
            "Куб: 2, у чёрных.",
            "Матч до 5: белые 2, чёрные 1.",
        ]


@pytest.mark.parametrize(
    ("numbering", "black", "white"),
    [
        (Numbering.FIXED, "14 on 13, 1 on 2", "15 on 1"),
        (Numbering.ZERO, "14 on 12, 1 on 1", "15 on 0"),
        (Numbering.OWN, "14 on 24, 1 on 11", "15 on 12"),
    ],
)
def test_the_viewer_comes_first_in_route_order_and_the_buttons_numbers(numbering, black, white):
    board = scene("24:15/24:14,11:1", numbering=numbering, numbered_for=BLACK, seen_from=BLACK)
    assert describe(board) == f"Black, 347 pips: {black}.\nWhite, 360 pips: {white}."


def test_a_banner_leads_and_braces_in_it_stay_text():
    board = scene(banner="Who will play?", subtitle="{n} games")
    assert describe(board).startswith("Who will play? {n} games.\n")


def test_an_offered_double_and_the_note_are_told():
    board = replace(FIGHT, cube=CubeFace(4, BLACK, True), score=Score(4, 1, 5, "Crawford"))
    assert describe(board).endswith("to 4 is offered.\nMatch to 5: White 4, Black 1. Crawford.")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_most_scattered_board_leaves_room_for_a_caption(language):
    side = "bar:1," + ",".join(f"{point}:1" for point in range(13, 25))
    board = scene(
        f"{side}/{side}",
        Variant.SHORT,
        turn=BLACK,
        dice=(Die(6, used=True),) * 4,
        cube=CubeFace(64, BLACK),
        score=Score(24, 23, 25, "Crawford"),
    )
    with speaking(language):
        assert len(describe(board)) <= 450


def test_a_chart_is_one_line_in_the_readers_language():
    with speaking("ru"):
        assert describe(Chart((0.5,))) == "График шансов на победу, ход за ходом."
