"""Draw the empty board: a case with two fields, and the numbers on its rails."""

from PIL import Image, ImageOps

from core import Seat
from renderer import fields, layout
from renderer.drawing import SHADE, Layer, Stencil, cut, faded, put, raised, shadowed, sheen, sunk
from renderer.layout import FIELD_HEIGHT, FIELD_TOP, HALF, HALVES, HEIGHT, MIDDLE, PITCH, WIDTH
from renderer.lettering import label
from renderer.surfaces import beam, casing, lining, plank
from renderer.theme import Craft, Theme, per_theme

_NUMBER_SIZE = 44
_BAND = 46


@per_theme(1)
def empty(theme: Theme) -> Image.Image:
    """Draw the empty board. It is cached, so copy it before drawing on it."""
    flat = theme.craft is Craft.PRINTED
    case = Image.new("RGB", (WIDTH, HEIGHT), theme.frame.dark) if flat else _frame(theme)

    def recess(surface: Image.Image, outline: Image.Image, depth: int) -> Image.Image:
        return cut(surface, outline) if flat else sunk(surface, outline, depth)

    field, outline = fields.field(theme), _field_outline(theme)
    # A carved board's halves mirror each other. On others, colours alternate across the bar.
    other = ImageOps.mirror(field) if theme.craft is Craft.CARVED else field
    for left, leaf in zip(HALVES, (field, other), strict=True):
        put(case, recess(leaf, outline, 6), (left + HALF // 2, MIDDLE))
    size = HALF, layout.WELL_HEIGHT
    well = recess(lining(theme, size, theme.well, 7), Stencil(*size).slab(*size, 14).mask(), 4)
    for upper in (True, False):
        for left in HALVES:
            case.paste(well, layout.well(upper, left), well)
        if theme.craft in (Craft.CARVED, Craft.SEWN):
            put(case, _hinge(theme), (MIDDLE, layout.from_edge(FIELD_TOP + 84, upper)))
    return case


@per_theme(24)
def rail(theme: Theme, upper: bool, numbers: tuple[int, ...], seat: Seat, right: bool) -> Layer:
    """Draw an opaque strip with the numbers of a row's places, in their order.

    The right or the left half is this seat's home, and has a band of its colour.
    """
    places = layout.PLACES[12:] if upper else layout.PLACES[:12]
    y, pieces = _BAND // 2, theme.pieces[seat]
    top = layout.number_spot(places[0])[1] - y
    strip = empty(theme).crop((0, top, WIDTH, top + _BAND))
    for inset, colour in ((0, theme.lettering), (4, pieces.body.light)):
        band = Stencil(HALF, _BAND).slab(HALF - inset, _BAND - inset, 12 - inset / 2).mask()
        put(strip, cut(colour, band), (HALVES[right] + HALF // 2, y))
    for place, number in zip(places, numbers, strict=True):
        x = layout.column(place)
        if (x > MIDDLE) == right:
            put(strip, label(str(number), _NUMBER_SIZE, pieces.ink, 600), (x, y))
        else:
            put(strip, shadowed(label(str(number), _NUMBER_SIZE, theme.lettering, 600), 1), (x, y))
    return Layer((rail, upper, numbers, seat, right), strip, (0, top))


def _frame(theme: Theme) -> Image.Image:
    if theme.craft is Craft.CARVED:
        frame = plank((WIDTH, HEIGHT), theme.frame, 3)
        for top, seed in ((0, 4), (HEIGHT - FIELD_TOP - 40, 5)):
            frame.paste(beam((WIDTH, FIELD_TOP + 40), theme.frame, seed), (0, top))
    else:
        frame = casing(theme, (WIDTH, HEIGHT), theme.frame, 3)
    band = trim(theme)
    for x in (layout.FRAME // 2 + 1, WIDTH - layout.FRAME // 2 - 1, MIDDLE - 25, MIDDLE + 25):
        put(frame, band, (x, MIDDLE))
    if theme.craft is Craft.LACQUERED:
        return frame
    for left, right in ((0, MIDDLE - 1), (MIDDLE + 1, WIDTH)):
        leaf = frame.crop((left, 0, right, HEIGHT))
        frame.paste(raised(leaf, Image.new("L", leaf.size, 255), 3), (left, 0))
    frame.paste(SHADE, (MIDDLE - 1, 0, MIDDLE + 1, HEIGHT))
    return frame


def trim(theme: Theme) -> Image.Image:
    """Draw what runs down the sides of each leaf: mosaic, stitches or a plain line."""
    if theme.craft is Craft.CARVED:
        return fields.mosaic(theme)
    stencil = Stencil(8, FIELD_HEIGHT)
    if theme.craft is Craft.SEWN:
        for y in range(-FIELD_HEIGHT // 2 + 8, FIELD_HEIGHT // 2, 16):
            stencil.slab(3, 10, 1.5, (0, y))
        return cut(theme.points[1].dark, faded(stencil.mask(), 0.8))
    return cut(theme.metal.dark, faded(stencil.slab(2, FIELD_HEIGHT, 1).mask(), 0.4))


def _hinge(theme: Theme) -> Image.Image:
    size = 44, 84
    leaves = Stencil(*size).slab(36, 64, 7)
    screws = Stencil(*size)
    for x in (-12, 12):
        for y in (-21, 0, 21):
            screws.disc(2.6, (x, y))
    hinge = raised(sheen(size, theme.metal), leaves.mask())
    put(hinge, cut(SHADE, faded(leaves.mask(), 0.22)))
    put(hinge, cut(theme.ink, faded(screws.mask(), 0.7)))
    knuckles = Stencil(*size)
    for y in range(-28, 29, 14):
        knuckles.slab(9, 13, 3, (0, y))
    put(hinge, shadowed(raised(sheen(size, theme.metal), knuckles.mask()), 1))
    return shadowed(hinge, 2)


def _field_outline(theme: Theme) -> Image.Image:
    if theme.craft is not Craft.CARVED:
        return Image.new("L", (HALF, FIELD_HEIGHT), 255)
    # Each point starts in a round pocket cut into the rail.
    radius = PITCH / 2
    stencil = Stencil(HALF, FIELD_HEIGHT).slab(HALF, FIELD_HEIGHT - 2 * radius, 0)
    for column in range(6):
        for side in (-1, 1):
            stencil.disc(radius, ((column - 2.5) * PITCH, side * (FIELD_HEIGHT / 2 - radius)))
    return stencil.mask()
