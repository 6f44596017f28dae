import io

import pytest
from PIL import Image, ImageChops, ImageStat

from renderer.pictures import jpeg
from renderer.scene import Chart

UPPER, LOWER = (600, 260, 700, 300), (600, 356, 700, 396)


def picture(*args):
    return Image.open(io.BytesIO(jpeg(Chart(*args))))


def brightness(image, box):
    return ImageStat.Stat(image.convert("L").crop(box)).mean[0]


def changed(one, other):
    """The box around all that differs by more than the noise of JPEG."""
    return ImageChops.difference(one, other).convert("L").point(lambda v: v > 60).getbbox()


@pytest.mark.parametrize("turns", [1, 2, 90, 400])
def test_a_lead_fills_the_leaders_half_with_the_leaders_colour(turns):
    white, black = picture((0.9,) * turns), picture((0.1,) * turns)
    assert white.size == (1040, 640)
    assert brightness(white, UPPER) > 220 > brightness(black, UPPER) > 100
    assert brightness(black, LOWER) < 60 < 100 < brightness(white, LOWER)


def test_a_mark_stands_at_its_turn():
    chances = (0.5,) * 101
    boxes = [changed(picture(chances), picture(chances, (turn,))) for turn in (25, 50, 75)]
    middles = [(left + right) / 2 for left, _, right, _ in boxes]
    assert middles == pytest.approx([364, 574, 784], abs=4)


def test_marks_are_numbered_in_the_order_given():
    chances = (0.5,) * 101
    assert changed(picture(chances, (20, 80)), picture(chances, (80, 20)))


@pytest.mark.parametrize("turn", [0, 50, 100])
def test_three_marks_on_one_turn_stand_side_by_side(turn):
    chances = (0.5,) * 101
    left, _, right, _ = changed(picture(chances), picture(chances, (turn,) * 3))
    assert right - left > 3 * 60


@pytest.mark.parametrize("axis", ["Turn", "Ход", "Номер хода в партии " * 9])
def test_the_name_of_the_axis_stays_clear_of_the_first_turn(axis):
    chances = (0.5,) * 70
    left, top, right, _ = changed(picture(chances), picture(chances, (), "", axis))
    assert left > 12
    assert right < 240
    assert top > 560


def test_a_chart_has_no_title_but_the_one_given():
    assert picture((0.5,)).convert("L").crop((40, 20, 1000, 84)).getextrema()[1] < 120


def test_a_long_title_stays_on_its_rail():
    left, _, right, bottom = changed(picture((0.5,)), picture((0.5,), (), "Ann vs Bob " * 40))
    assert left > 20
    assert right < 1020
    assert bottom < 100
