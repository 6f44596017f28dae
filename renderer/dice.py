"""Draw the dice and the doubling cube."""

from PIL import Image, ImageFilter

from core import Seat
from renderer.drawing import LIGHT, Stencil, cut, faded, put, raised, shadowed, sheen
from renderer.layout import CUBE, DIE
from renderer.lettering import fitted
from renderer.scene import Die
from renderer.theme import Colour, Craft, Material, Theme, per_theme

_CENTRE = ((0, 0),)
_TWO = ((-1, 1), (1, -1))
_FOUR = (*_TWO, (-1, -1), (1, 1))
_PIPS = (_CENTRE, _TWO, _TWO + _CENTRE, _FOUR, _FOUR + _CENTRE, (*_FOUR, (-1, 0), (1, 0)))


def _block(
    theme: Theme, size: int, material: Material, rim: Colour | None = None, zoom: int = 1
) -> Image.Image:
    shape = size, size
    block = cut(rim or theme.ink, Stencil(*shape).slab(size, size, size * 0.2).mask(zoom))
    edge = 3 if rim else 1.5
    top = Stencil(*shape).slab(size - 2 * edge, size - 2 * edge, size * 0.2 - edge).mask(zoom)
    lit = sheen(top.size, material)
    put(block, cut(lit, top) if theme.craft is Craft.PRINTED else raised(lit, top, 4 * zoom))
    return block


def face(theme: Theme, seat: Seat, value: int, zoom: int = 1) -> Image.Image:
    """Draw one face of a die, with no shadow."""
    pieces = theme.pieces[seat]
    dark, light = pieces.body
    red, green, blue = ((low + 2 * high) // 3 for low, high in zip(dark, light, strict=True))
    sprite = _block(theme, DIE, Material((red, green, blue), light), pieces.rim, zoom)
    pips = Stencil(DIE, DIE)
    for x, y in _PIPS[value - 1]:
        pips.disc(10 if value == 1 else 7.5, (19 * x, 19 * y))
    put(sprite, cut(pieces.ink, pips.mask(zoom)))
    return sprite


@per_theme(24)
def die(theme: Theme, seat: Seat, thrown: Die) -> Image.Image:
    """Draw a die. A used one is smaller as well as dimmer."""
    sprite = face(theme, seat, thrown.value)
    if not thrown.used:
        return sprite if theme.craft is Craft.PRINTED else shadowed(sprite, 5, 0.8)
    put(sprite, cut(theme.field.dark, faded(sprite.getchannel("A"), 0.58)))
    return shadowed(sprite.resize((DIE - 16, DIE - 16), Image.Resampling.LANCZOS), 1)


def blank_cube(theme: Theme, size: int) -> Image.Image:
    sprite = _block(theme, size, theme.metal)
    inner = size - size // 7
    enamel = Stencil(inner, inner).slab(inner, inner, size * 0.14).mask()
    put(sprite, cut(sheen(enamel.size, theme.cube), enamel))
    return sprite


def _cube(theme: Theme, text: str, size: int) -> Image.Image:
    sprite = blank_cube(theme, size)
    put(sprite, cut(LIGHT, fitted(text, size * 2 // 3, size - size // 7 - 10, 800)))
    return sprite


@per_theme(16)
def cube(theme: Theme, value: int) -> Image.Image:
    return shadowed(_cube(theme, str(value), CUBE), 3)


@per_theme(8)
def offered_cube(theme: Theme, value: int) -> Image.Image:
    """Draw a double that awaits its answer: large, glowing, and with a question mark."""
    halo = Stencil(170, 170).slab(128, 128, 30).mask().filter(ImageFilter.GaussianBlur(8))
    sprite = cut(theme.accent, faded(halo, 1.3))
    put(sprite, _cube(theme, f"×{value}?", 116))
    return sprite
