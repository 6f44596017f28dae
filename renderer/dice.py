"""The dice and the doubling cube."""

from functools import lru_cache

from PIL import Image, ImageFilter

from core.position import Seat
from renderer.finish import LIGHT, cut, faded, put, raised, shadowed, sheen
from renderer.layout import DIE
from renderer.lettering import fitted
from renderer.scene import Die
from renderer.shapes import Stencil
from renderer.theme import Material, Theme

_CENTRE = ((0, 0),)
_TWO = ((-1, 1), (1, -1))
_FOUR = (*_TWO, (-1, -1), (1, 1))
_PIPS = (_CENTRE, _TWO, _TWO + _CENTRE, _FOUR, _FOUR + _CENTRE, (*_FOUR, (-1, 0), (1, 0)))


def _block(theme: Theme, size: int, material: Material) -> Image.Image:
    shape = size, size
    block = cut(theme.ink, Stencil(*shape).slab(size, size, size * 0.2).mask())
    top = Stencil(*shape).slab(size - 3, size - 3, size * 0.2 - 1.5).mask()
    put(block, raised(sheen(shape, material), top, 4))
    return block


@lru_cache(maxsize=24)
def die(theme: Theme, seat: Seat, thrown: Die) -> Image.Image:
    """A used die is smaller as well as dimmer."""
    pieces = theme.pieces[seat]
    dark, light = pieces.body
    red, green, blue = ((low + 2 * high) // 3 for low, high in zip(dark, light, strict=True))
    sprite = _block(theme, DIE, Material((red, green, blue), light))
    pips = Stencil(DIE, DIE)
    for x, y in _PIPS[thrown.value - 1]:
        pips.disc(10 if thrown.value == 1 else 7.5, (19 * x, 19 * y))
    put(sprite, cut(pieces.ink, pips.mask()))
    if not thrown.used:
        return shadowed(sprite, 5, 0.8)
    put(sprite, cut(theme.field.dark, faded(sprite.getchannel("A"), 0.58)))
    return shadowed(sprite.resize((DIE - 16, DIE - 16), Image.Resampling.LANCZOS), 1)


def _cube(theme: Theme, text: str, size: int) -> Image.Image:
    sprite = _block(theme, size, theme.metal)
    inner = size - size // 7
    enamel = Stencil(inner, inner).slab(inner, inner, size * 0.14).mask()
    put(sprite, cut(sheen(enamel.size, theme.cube), enamel))
    put(sprite, cut(LIGHT, fitted(text, size * 2 // 3, inner - 10, 800)))
    return sprite


@lru_cache(maxsize=16)
def cube(theme: Theme, value: int) -> Image.Image:
    return shadowed(_cube(theme, str(value), 68), 3)


@lru_cache(maxsize=8)
def offered_cube(theme: Theme, value: int) -> Image.Image:
    """A double that awaits its answer: large, glowing, and asking."""
    halo = Stencil(170, 170).slab(128, 128, 30).mask().filter(ImageFilter.GaussianBlur(8))
    sprite = cut(theme.accent, faded(halo, 1.3))
    put(sprite, _cube(theme, f"×{value}?", 116))
    return sprite
