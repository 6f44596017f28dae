"""Draw one half of the playing field, for each kind of board."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, pi, sin
from random import Random

from PIL import Image, ImageOps

from renderer.drawing import Point, Stencil, cut, diamond, faded, lobed, polar, put, sheen, star
from renderer.layout import FIELD_HEIGHT, HALF, PITCH
from renderer.surfaces import cloth, plank
from renderer.theme import Craft, Material, Theme

_SIZE = HALF, FIELD_HEIGHT
_POINT = PITCH, 320
_POINT_LENGTH = 304
_MEDALLION = 84


def field(theme: Theme) -> Image.Image:
    return {
        Craft.CARVED: _veneered,
        Craft.SEWN: _baize,
        Craft.LACQUERED: _sky,
        Craft.PRINTED: _diagram,
    }[theme.craft](theme)


def _spike(inset: float) -> Image.Image:
    """Return the mask of a straight point that hangs from the upper edge."""
    half, length = PITCH / 2 - 2, _POINT[1]
    top, tip = -length / 2, length / 2 - inset * length / half
    return Stencil(*_POINT).polygon([(inset - half, top), (half - inset, top), (0, tip)]).mask()


def _with_points(
    ground: Image.Image, theme: Theme, make: Callable[[Material], Image.Image]
) -> Image.Image:
    points = [make(material) for material in theme.points]
    for column in range(6):
        x, y = column * PITCH + PITCH // 2, _POINT[1] // 2
        put(ground, points[1 - column % 2], (x, y))
        put(ground, ImageOps.flip(points[column % 2]), (x, FIELD_HEIGHT - y))
    return ground


def _baize(theme: Theme) -> Image.Image:
    def point(material: Material) -> Image.Image:
        """Draw a point let into the cloth, with a dark seam and a pale piping."""
        sprite = cut(theme.ink, faded(_spike(0), 0.6))
        put(sprite, cut(theme.lettering, faded(_spike(1.5), 0.7)))
        put(sprite, cut(cloth(_POINT, material, 2), _spike(3)))
        return sprite

    ground = cloth(_SIZE, theme.field, 1)
    lamp = Image.radial_gradient("L").resize(_SIZE).point(lambda level: level**2 // 1100)
    ground.paste(theme.ink, mask=lamp)
    return _with_points(ground, theme, point)


def _sky(theme: Theme) -> Image.Image:
    def point(material: Material) -> Image.Image:
        """Draw a beam that fades towards its tip, inside a fine line."""
        sprite = cut(material.light, _spike(0))
        put(sprite, cut(sheen(_POINT, material), _spike(2)))
        return sprite

    dark, light = theme.field
    ground = ImageOps.colorize(Image.radial_gradient("L").resize(_SIZE), light, dark)
    random, stars = Random(6), Stencil(*_SIZE)
    for _ in range(90):
        spot = random.uniform(-0.48, 0.48) * HALF, random.gauss(0, 120)
        stars.disc(random.uniform(0.8, 1.9), spot, random.randint(50, 150))
    for x, y, reach in ((-168, 22, 11), (-52, -34, 8), (44, 30, 7), (150, -20, 13)):
        stars.polygon(((x + dx, y + dy) for dx, dy in star(4, reach, reach / 4)), 150)
    put(ground, cut(theme.lettering, stars.mask()))
    return _with_points(ground, theme, point)


def _diagram(theme: Theme) -> Image.Image:
    def point(material: Material) -> Image.Image:
        sprite = cut(theme.ink, _spike(0))
        put(sprite, cut(material.light, _spike(2.5)))
        return sprite

    return _with_points(Image.new("RGB", _SIZE, theme.field.light), theme, point)


def mosaic(theme: Theme) -> Image.Image:
    """Draw a running band of diamonds between two strings."""
    length = FIELD_HEIGHT - 80
    stencil = Stencil(16, length)
    for y in range(-length // 2 + 8, length // 2, 16):
        stencil.polygon(diamond(0, y, 4.5, 8), 255 if y // 16 % 2 else 120)
    return cut(theme.points[1].dark, faded(stencil.mask(), 0.75))


def _veneered(theme: Theme) -> Image.Image:
    field = plank((HALF, FIELD_HEIGHT), theme.field, 11)
    masks = [Stencil(PITCH, _POINT_LENGTH).polygon(_lance(inset)).mask() for inset in (0, 1.5, 4)]
    for column in range(6):
        for upper in (True, False):
            shade = (column + upper) % 2
            veneer = plank(masks[0].size, theme.points[shade], 20 + 2 * column + upper)
            point = cut(theme.ink, faded(masks[0], 0.75))
            put(point, cut(theme.points[1 - shade].light, masks[1]))
            put(point, cut(veneer, masks[2]))
            put(point, cut(theme.points[1 - shade].light, _sprig()))
            y = _POINT_LENGTH // 2 if upper else FIELD_HEIGHT - _POINT_LENGTH // 2
            put(field, point if upper else ImageOps.flip(point), (column * PITCH + PITCH // 2, y))
    put(field, _medallion(theme))
    for side in (-1, 1):
        put(field, _flourish(theme, side), (HALF // 2 + side * 152, FIELD_HEIGHT // 2))
    return field


def _lance(inset: float) -> list[Point]:
    """Outline a point that tapers like the blade of a dagger."""
    edge = []
    for step in range(61):
        along = step / 60
        width = 33 * cos(along * pi / 2) ** 0.9 * (1 - 0.42 * sin(along * pi / 2) ** 2) + 0.3
        if width >= inset:
            edge.append((width - inset, (along - 0.5) * _POINT_LENGTH))
    return edge + [(-x, y) for x, y in reversed(edge)]


@lru_cache(maxsize=1)
def _sprig() -> Image.Image:
    """Draw the ornament at the foot of a point."""
    y = 38 - _POINT_LENGTH / 2
    stencil = Stencil(PITCH, _POINT_LENGTH).polygon(diamond(0, y, 9, 18))
    stencil.polygon(diamond(0, y, 4, 8), 0).disc(3, (0, y + 27)).disc(2, (0, y + 39))
    return faded(stencil.mask(), 0.8)


def _medallion(theme: Theme) -> Image.Image:
    """Draw a rosette, carved and not inlaid, so that dice stand out against it."""
    size = 2 * _MEDALLION + 4, 2 * _MEDALLION + 4
    stain, pale = theme.points[0].dark, theme.points[1].light

    def petals(radius: float) -> list[Point]:
        return lobed(lambda angle: radius - 10 + 10 * abs(sin(8 * angle)))

    cuts = Stencil(*size).polygon(petals(_MEDALLION)).polygon(petals(_MEDALLION - 3), 0)
    cuts.disc(67, ink=90).ring(68, 2).ring(55, 1.5)
    for bead in range(32):
        cuts.disc(2.2, polar(60.5, bead / 32))
    for petal in range(16):
        cuts.disc(2.4, polar(74.5, (petal + 0.5) / 16))
    lit = Stencil(*size)
    corners = star(8, 52, 22)
    for ray in range(0, 16, 2):
        lit.polygon([(0, 0), corners[ray], corners[ray - 1]])
        cuts.polygon([(0, 0), corners[ray], corners[ray + 1]])
    medallion = cut(stain, faded(cuts.mask(), 0.5))
    put(medallion, cut(pale, faded(lit.mask(), 0.6)))
    return medallion


def _flourish(theme: Theme, side: int) -> Image.Image:
    """Draw diamonds that dwindle away from the medallion."""
    stencil = Stencil(128, 32)
    for x, reach in ((-36, 22), (4, 14), (32, 9)):
        stencil.polygon(diamond(side * x, 0, reach, reach / 2))
        stencil.polygon(diamond(side * x, 0, reach - 9, max(0, reach / 2 - 4.5)), 0)
    return cut(theme.points[0].dark, faded(stencil.disc(2.5, (side * 49, 0)).mask(), 0.45))
