from functools import cache

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from core import Position, Seat, Variant
from core.numbering import Numbering
from core.position import BAR
from renderer import Scene, draw, layout
from renderer.lettering import letters
from tests.renderer.scenes import around, difference, inside, scene

WHITE, BLACK = Seat
FIELD = 0, layout.FIELD_TOP, layout.WIDTH, layout.HEIGHT - layout.FIELD_TOP
GONE = (15,) + (0,) * 25


def alone(seat, point, count=1):
    side = tuple({0: 15 - count, point: count}.get(index, 0) for index in range(26))
    return Position(GONE, side) if seat else Position(side, GONE)


@cache
def empty_field():
    return draw(Scene(Variant.LONG, Position(GONE, GONE))).crop(FIELD)


def find_checker(picture):
    changed = difference(picture.crop(FIELD), empty_field())
    left, top, right, bottom = changed.getbbox()
    return (left + right) // 2, (top + bottom) // 2 + layout.FIELD_TOP


@cache
def figure(number):
    glyphs, cell = letters(str(number), 44, 600), Image.new("L", (76, 40))
    cell.paste(glyphs, (38 - glyphs.width // 2, 20 - glyphs.height // 2))
    return cell


def lettering(picture, place):
    """The pixels that stand out from the rail, or from the band of a home."""
    cell = picture.crop(around(layout.number_spot(place), 38, 20)).convert("L")
    ground = ImageStat.Stat(cell).median[0]
    figures = cell.point(lambda level: 255 * (abs(level - ground) > 100))
    return ImageOps.expand(ImageOps.crop(figures, 3), 3)  # A band has a rim.


def read_number(picture, spot):
    """The number printed nearest to a spot, read from the pixels."""
    place = min(layout.PLACES, key=lambda p: abs(complex(*layout.number_spot(p)) - complex(*spot)))
    printed = lettering(picture, place)
    return min(
        range(25), key=lambda n: ImageStat.Stat(ImageChops.difference(printed, figure(n))).sum
    )


@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize(
    ("variant", "numbering"),
    [*((Variant.LONG, each) for each in Numbering), (Variant.SHORT, Numbering.OWN)],
)
@pytest.mark.parametrize("viewer", Seat)
def test_a_checker_stands_by_the_number_that_the_buttons_use(variant, numbering, seat, viewer):
    for point in range(1, 25):
        picture = draw(Scene(variant, alone(seat, point), numbering, seat, seen_from=viewer))
        assert read_number(picture, find_checker(picture)) == numbering.number(seat, point)


def test_backgammon_is_always_numbered_for_the_mover():
    picture = draw(Scene(Variant.SHORT, alone(BLACK, 5), Numbering.FIXED, numbered_for=BLACK))
    assert read_number(picture, find_checker(picture)) == 5


@pytest.mark.parametrize(
    ("variant", "seat", "head", "home"),
    [
        (Variant.LONG, WHITE, "upper right", "lower right"),
        (Variant.LONG, BLACK, "lower left", "upper left"),
        (Variant.SHORT, WHITE, "upper right", "lower right"),
        (Variant.SHORT, BLACK, "lower right", "upper right"),
    ],
)
def test_the_head_is_in_its_corner_and_the_tray_is_by_the_home(variant, seat, head, home):
    def corner(x, y):
        row = "upper" if y < layout.MIDDLE else "lower"
        return f"{row} {'left' if x < layout.MIDDLE else 'right'}"

    assert corner(*find_checker(draw(Scene(variant, alone(seat, 24))))) == head
    assert corner(*find_checker(draw(Scene(variant, alone(seat, 1))))) == home
    tray = layout.tray(scene(variant=variant), seat)
    assert corner(*tray[:2]) == home
    trays = {draw(Scene(variant, alone(seat, 1, left))).crop(tray).tobytes() for left in range(16)}
    assert len(trays) == 16


@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize("point", [24, 6, BAR])
def test_every_height_of_a_stack_looks_different_and_keeps_to_its_row(seat, point):
    fields = [draw(Scene(Variant.SHORT, alone(seat, point, n))).crop(FIELD) for n in range(1, 16)]
    assert len({field.tobytes() for field in fields}) == 15
    _, top, _, bottom = difference(fields[-1], empty_field()).getbbox()
    middle = layout.FIELD_HEIGHT // 2
    assert bottom < middle or top > middle


def test_the_sides_differ_in_carving_as_well_as_colour():
    def carving(seat):
        board = Scene(Variant.LONG, alone(seat, 24))
        face = draw(board).crop(around(layout.checker_spot(board, seat, 24, 1), 14)).convert("L")
        body = 30 if seat else 235
        return face.point(lambda level: 255 * (abs(level - body) > 70))

    assert ImageStat.Stat(ImageChops.difference(*map(carving, Seat))).mean[0] > 0.25 * 255


def test_point_numbers_read_on_a_phone():
    picture = draw(scene())
    for place in layout.PLACES:
        box = lettering(picture, place).getbbox()
        assert (box[3] - box[1]) * 360 / picture.width >= 11
        # The corners of a home's band reach into the cell, above and below this part.
        assert inside(lettering(picture, place).crop((0, 8, 76, 32)).getbbox(), (8, 0, 68, 24))
