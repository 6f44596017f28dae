"""One half of the playing field, as each craft makes it."""

from collections.abc import Callable
from random import Random

from PIL import Image, ImageOps

from renderer import marquetry
from renderer.finish import cut, faded, put, sheen
from renderer.layout import FIELD_HEIGHT, HALF, PITCH
from renderer.shapes import Stencil, star
from renderer.surfaces import cloth
from renderer.theme import Craft, Material, Theme

_SIZE = HALF, FIELD_HEIGHT
_POINT = PITCH, 320


def field(theme: Theme) -> Image.Image:
    return {
        Craft.CARVED: marquetry.veneered,
        Craft.SEWN: _baize,
        Craft.LACQUERED: _sky,
        Craft.PRINTED: _diagram,
    }[theme.craft](theme)


def _spike(inset: float) -> Image.Image:
    """The mask of a straight point that hangs from the upper edge."""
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
        """Let into the cloth, with a dark seam and a pale piping."""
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
        """A beam that fades towards its tip, inside a fine line."""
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
