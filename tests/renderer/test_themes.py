import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest
from PIL import ImageStat

from core import Seat, Variant
from renderer import Arrow, Look, chart, draw, layout
from renderer.scene import Chart
from renderer.theme import CONTRAST, THEMES
from tests.renderer.scenes import around, effect, scene

WHITE, BLACK = Seat

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISIONS = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def luminance(colour, vision):
    levels = [level / 255 for level in colour]
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels]
    seen = (sum(a * b for a, b in zip(row, linear, strict=True)) for row in VISIONS[vision])
    red, green, blue = (min(1, max(0, level)) for level in seen)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ratio(one, other, vision="typical"):
    """Contrast as WCAG 2 defines it: 3 is enough for a shape, 4.5 for text, and 7 is ample."""
    low, high = sorted(luminance(colour, vision) for colour in (one, other))
    return (high + 0.05) / (low + 0.05)


def body(look, seat):
    """The usual colour of a checker as drawn."""
    board = scene(look=look)
    face = draw(board).crop(around(layout.checker_spot(board, seat, 24, 1), 22))
    return ImageStat.Stat(face).median


@pytest.mark.parametrize("look", Look)
def test_white_is_light_and_black_is_dark(look):
    white, black = body(look, WHITE), body(look, BLACK)
    assert min(white) > max(black)
    assert ratio(white, black) > 7


@pytest.mark.parametrize("look", Look)
def test_lettering_stands_out_from_what_it_is_written_on(look):
    theme = THEMES[look]
    assert min(ratio(theme.lettering, ground) for ground in (*theme.frame, *theme.well)) > 4.5
    assert min(ratio(theme.ink, ground) for ground in (*theme.metal, theme.alarm)) > 4.5


def test_at_night_a_black_checker_shows_by_its_rim():
    theme, board = THEMES[Look.NIGHT], scene(look=Look.NIGHT)
    x, y = layout.checker_spot(board, BLACK, 24, 1)
    rim = draw(board).getpixel((x + 32, y))
    assert min(ratio(rim, ground) for ground in (*theme.field, *theme.points[0])) > 3


@pytest.mark.parametrize("vision", VISIONS)
def test_the_contrast_theme_needs_no_sense_of_hue(vision):
    theme = CONTRAST
    sides = [body(Look.CONTRAST, seat) for seat in Seat]
    grounds = [material.light for material in (theme.field, *theme.points)]
    shapes = [*product(sides, grounds), (theme.accent, theme.alarm), (theme.ink, theme.alarm)]
    assert [pair for pair in shapes if ratio(*pair, vision) < 3] == []
    words = [
        sides,
        (theme.lettering, theme.frame.light),
        (theme.lettering, theme.well.light),
        (theme.lettering, theme.cube.light),
        (theme.metal.light, theme.well.light),
        (theme.ink, theme.metal.light),
        (theme.ink, theme.accent),
    ]
    assert [pair for pair in words if ratio(*pair, vision) < 7] == []


def test_in_the_contrast_theme_a_hit_shows_in_grey_and_hides_no_number():
    board = scene("20:1/bar:1", Variant.SHORT, arrows=(Arrow(WHITE, 24, 20),), look=Look.CONTRAST)
    hit = (Arrow(WHITE, 24, 20, hit=True),)
    x, y = layout.checker_spot(board, WHITE, 20, 1)
    plain, marked = (draw(each).convert("L") for each in (board, replace(board, arrows=hit)))
    tip = around((x - 40, y + 40), 4)
    assert marked.crop(tip).getextrema()[0] < 30 < 80 < plain.crop(tip).getextrema()[0]
    assert not effect(board, arrows=hit).crop(around(layout.number_spot(20), 28, 16)).getbbox()


def test_a_chart_follows_the_theme():
    assert len({chart.draw(Chart((0.3, 0.8), look=look)).tobytes() for look in Look}) == len(Look)


def test_a_theme_is_built_only_when_it_is_first_drawn():
    program = """
from core import LONG
from renderer import Look, Scene, draw, fields
built, build = [], fields.field
fields.field = lambda theme: built.append(theme.craft.name) or build(theme)
for look in (Look.CONTRAST, Look.NIGHT) * 2:
    draw(Scene(LONG.variant, LONG.start, look=look))
print(*built)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert run.stdout.split() == [b"PRINTED", b"LACQUERED"]
