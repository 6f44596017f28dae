"""Draw words across the board on a plaque."""

from functools import lru_cache
from math import cos, pi

from PIL import Image

from renderer.drawing import Point, Stencil, cut, diamond, put, raised, shadowed, sheen
from renderer.lettering import fitted
from renderer.surfaces import casing
from renderer.theme import Craft, Theme, per_theme

_WIDTH = 860
_TEXT_WIDTH = 660
_NOTE_WIDTH = 320


@lru_cache(maxsize=2)
def banner(theme: Theme, title: str, subtitle: str) -> Image.Image:
    both = bool(title and subtitle)
    plaque = _blank(theme, 204 if both else 164).copy()
    x, y = plaque.width // 2, plaque.height // 2
    if title:
        words = fitted(title, 84, _TEXT_WIDTH, 800, smallest=48)
        put(plaque, gilded(theme, words), (x, y - 32 * both))
    if subtitle:
        words = fitted(subtitle, 46, _TEXT_WIDTH, 500)
        put(plaque, cut(theme.lettering, words), (x, y + 50 * both))
    return plaque


def gilded(theme: Theme, words: Image.Image) -> Image.Image:
    return shadowed(cut(sheen(words.size, theme.metal._replace(light=theme.lettering)), words), 2)


@per_theme(2)
def note(theme: Theme, text: str) -> Image.Image:
    words = fitted(text, 40, _NOTE_WIDTH, 600)
    tag = blank_tag(theme, (words.width + 104, 64), 26)
    put(tag, cut(theme.lettering, words))
    return shadowed(tag, 3)


def blank_tag(theme: Theme, size: tuple[int, int], tip: int) -> Image.Image:
    tag = raised(sheen(size, theme.metal), _outline(theme, size, 0, tip))
    put(tag, cut(theme.well.light, _outline(theme, size, 3, tip)))
    return tag


@per_theme(2)
def _blank(theme: Theme, height: int) -> Image.Image:
    size = _WIDTH, height
    metal, ground = sheen(size, theme.metal), casing(theme, size, theme.well, 13)
    if theme.craft is Craft.PRINTED:
        plaque = cut(theme.lettering, _outline(theme, size, 0, 84))
        put(plaque, cut(theme.ink, _outline(theme, size, 6, 84)))
        return plaque
    plaque = raised(metal, _outline(theme, size, 0, 84))
    for inset, surface in ((7, ground), (14, metal), (16, ground)):
        put(plaque, cut(surface, _outline(theme, size, inset, 84)))
    stud = cut(theme.metal.dark, Stencil(28, 20).polygon(diamond(0, 0, 13, 8)).mask())
    for x in (66, _WIDTH - 66):
        put(plaque, stud, (x, height // 2))
    return shadowed(plaque, 9, 0.8)


def _outline(theme: Theme, size: tuple[int, int], inset: float, tip: float) -> Image.Image:
    if theme.craft is Craft.CARVED:
        return _cartouche(size, inset, tip)
    radius = size[1] / 2 - 1 if theme.craft is Craft.LACQUERED else 22
    return Stencil(*size).slab(size[0] - 2 * inset, size[1] - 2 * inset, radius - inset).mask()


def _cartouche(size: tuple[int, int], inset: float, tip: float) -> Image.Image:
    """Mask a panel whose ends rise to pointed arches, `tip` long."""
    reach, half = size[0] / 2 - tip - inset * 0.6, size[1] / 2 - inset
    tip -= inset * 0.8
    end: list[Point] = []
    for step in range(-40, 41):
        across = cos((step + 40) / 80 * pi)
        dome = (1 - across**2) ** 0.5
        cusp = max(0, 1 - abs(across) / 0.45) ** 2
        end.append((reach + tip * (0.72 * dome + 0.28 * cusp), half * across))
    return Stencil(*size).polygon(end + [(-x, -y) for x, y in end]).mask()
