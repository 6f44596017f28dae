"""Words laid across the board on a plaque."""

from functools import lru_cache
from math import cos, pi

from PIL import Image

from renderer.finish import cut, put, raised, shadowed, sheen
from renderer.lettering import fitted, label
from renderer.shapes import Point, Stencil, diamond
from renderer.theme import Theme
from renderer.wood import beam

_WIDTH = 860
_TEXT_WIDTH = 660


@lru_cache(maxsize=2)
def banner(theme: Theme, title: str, subtitle: str) -> Image.Image:
    both = bool(title and subtitle)
    plaque = _blank(theme, 204 if both else 164).copy()
    x, y = plaque.width // 2, plaque.height // 2
    if title:
        words = fitted(title, 84, _TEXT_WIDTH, 800)
        gilded = cut(sheen(words.size, theme.metal._replace(light=theme.lettering)), words)
        put(plaque, shadowed(gilded, 2), (x, y - 32 * both))
    if subtitle:
        words = fitted(subtitle, 46, _TEXT_WIDTH, 500)
        put(plaque, cut(theme.lettering, words), (x, y + 50 * both))
    return plaque


@lru_cache(maxsize=1)
def crawford(theme: Theme) -> Image.Image:
    size = 280, 64
    tag = raised(sheen(size, theme.metal), _cartouche(size, 0, 26))
    put(tag, cut(theme.well.light, _cartouche(size, 3, 26)))
    put(tag, label("Crawford", 40, theme.lettering, 600))
    return shadowed(tag, 3)


@lru_cache(maxsize=2)
def _blank(theme: Theme, height: int) -> Image.Image:
    size = _WIDTH, height
    brass, wood = sheen(size, theme.metal), beam(size, theme.well, 13)
    plaque = raised(brass, _cartouche(size, 0, 84))
    for inset, surface in ((7, wood), (14, brass), (16, wood)):
        put(plaque, cut(surface, _cartouche(size, inset, 84)))
    stud = cut(theme.metal.dark, Stencil(28, 20).polygon(diamond(0, 0, 13, 8)).mask())
    for x in (66, _WIDTH - 66):
        put(plaque, stud, (x, height // 2))
    return shadowed(plaque, 9, 0.8)


def _cartouche(size: tuple[int, int], inset: float, tip: float) -> Image.Image:
    """A panel whose ends rise to pointed arches, `tip` long."""
    reach, half = size[0] / 2 - tip - inset * 0.6, size[1] / 2 - inset
    tip -= inset * 0.8
    end: list[Point] = []
    for step in range(-40, 41):
        across = cos((step + 40) / 80 * pi)
        dome = (1 - across**2) ** 0.5
        cusp = max(0, 1 - abs(across) / 0.45) ** 2
        end.append((reach + tip * (0.72 * dome + 0.28 * cusp), half * across))
    return Stencil(*size).polygon(end + [(-x, -y) for x, y in end]).mask()
