"""Gold, silver and bronze, each bearing its place for those who cannot tell them apart."""

from math import cos

from PIL import Image

from renderer.caching import per_theme
from renderer.finish import cut, faded, put, raised, shadowed, sheen
from renderer.lettering import label
from renderer.shapes import Stencil, lobed
from renderer.theme import Material, Theme

METALS = {
    1: Material((214, 146, 24), (255, 234, 130)),
    2: Material((146, 154, 168), (250, 252, 255)),
    3: Material((172, 96, 48), (244, 178, 124)),
}
_SIZE = 72, 72


@per_theme(len(METALS))
def medal(theme: Theme, place: int) -> Image.Image:
    def milled(radius: float) -> Image.Image:
        return Stencil(*_SIZE).polygon(lobed(lambda angle: radius + 1.5 * cos(14 * angle))).mask()

    sprite = cut(theme.ink, milled(34))
    put(sprite, raised(sheen(_SIZE, METALS[place]), milled(32)))
    put(sprite, cut(theme.ink, faded(Stencil(*_SIZE).ring(26, 1.5).mask(), 0.4)))
    put(sprite, label(str(place), 44, theme.ink, 800))
    return shadowed(sprite, 2)
