"""Hand out a board's parts one by one, for a browser that moves them about by itself."""

from collections.abc import Callable
from functools import partial
from io import BytesIO

from PIL import Image

from core import Seat
from renderer import case, checkers, dice, layout, panels
from renderer.drawing import put
from renderer.scene import Die, Look
from renderer.theme import THEMES, Colour, Theme

DIE_FRAME = layout.DIE + 32
"""Each of the six faces in a strip of dice is this wide, with room for its shadow."""
_CASE_QUALITY = 86


def _faces(theme: Theme, seat: Seat) -> Image.Image:
    strip = Image.new("RGBA", (6 * DIE_FRAME, DIE_FRAME))
    for place in range(6):
        centre = place * DIE_FRAME + DIE_FRAME // 2, DIE_FRAME // 2
        put(strip, dice.die(theme, seat, Die(place + 1)), centre)
    return strip


_OF_EACH_SIDE = {
    "checker": checkers.face,
    "plain": checkers.plain,
    "edge": panels.on_edge,
    "dice": _faces,
}
SPRITES: dict[str, Callable[[Theme], Image.Image]] = {
    "case": case.empty,
    "cube": partial(dice.blank_cube, size=2 * layout.CUBE),
    **{
        f"{name}-{seat.value}": partial(draw, seat=seat)
        for name, draw in _OF_EACH_SIDE.items()
        for seat in Seat
    },
}


def webp(look: Look, name: str) -> bytes:
    """Encode one of `SPRITES`. Only the case is large enough to need a lossy encoding."""
    encoded = BytesIO()
    sprite = SPRITES[name](THEMES[look])
    sprite.save(encoded, "WEBP", lossless=sprite.mode == "RGBA", quality=_CASE_QUALITY)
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
