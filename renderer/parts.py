"""Hand out a board's parts one by one, for a browser that moves them about by itself."""

from collections.abc import Callable
from functools import partial
from io import BytesIO

from PIL import Image

from core import Seat
from renderer import case, checkers, dice, layout, panels
from renderer.scene import Look
from renderer.theme import THEMES, Colour, Theme

_ZOOM = 2
"""Checkers and dice have this many pixels for each of the case's, as the eye rests on them."""
_QUALITY = 86


def _faces(theme: Theme, seat: Seat) -> Image.Image:
    """Draw a die's six faces in a row."""
    size = _ZOOM * layout.DIE
    strip = Image.new("RGBA", (6 * size, size))
    for place in range(6):
        strip.paste(dice.face(theme, seat, place + 1, _ZOOM), (place * size, 0))
    return strip


_OF_EACH_SIDE: dict[str, Callable[..., Image.Image]] = {
    "checker": partial(checkers.face, zoom=_ZOOM),
    "plain": partial(checkers.plain, zoom=_ZOOM),
    "edge": panels.on_edge,
    "dice": _faces,
}
SPRITES: dict[str, Callable[[Theme], Image.Image]] = {
    "case": case.empty,
    "cube": partial(dice.blank_cube, size=_ZOOM * layout.CUBE),
    **{
        f"{name}-{seat.value}": partial(draw, seat=seat)
        for name, draw in _OF_EACH_SIDE.items()
        for seat in Seat
    },
}


def webp(look: Look, name: str) -> bytes:
    """Encode one of `SPRITES`."""
    encoded = BytesIO()
    sprite = SPRITES[name](THEMES[look])
    sprite.save(encoded, "WEBP", quality=_QUALITY)
    return encoded.getvalue()


def palette(look: Look) -> dict[str, Colour]:
    """Name the colours for what a browser draws itself: lettering, marks and its own controls."""
    theme = THEMES[look]
    white, black = theme.pieces
    return {
        "frame": theme.frame.light,
        "well": theme.well.dark,
        "metal": theme.metal.light,
        "metal-dark": theme.metal.dark,
        "lettering": theme.lettering,
        "ink": theme.ink,
        "accent": theme.accent,
        "alarm": theme.alarm,
        "ink-0": white.ink,
        "ink-1": black.ink,
    }
