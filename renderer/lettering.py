"""Words and numbers, set in Inter."""

from functools import lru_cache
from importlib.resources import files
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from renderer.finish import cut
from renderer.theme import Colour

_OPTICAL_SIZE = 32
_CAP_HEIGHT = 0.728
_SMALLEST = 24
_LONGEST = 120

# A FreeType face may serve only one thread at a time.
_setting = Lock()


@lru_cache(maxsize=8)
def _font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    path = files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"
    # The basic engine is in every build of Pillow, so pictures do not depend on the host.
    font = ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([_OPTICAL_SIZE, weight])
    return font


def letters(text: str, size: int, weight: int = 700) -> Image.Image:
    """The mask of one line, with its capitals centred on the mask."""
    with _setting:
        font = _font(size, weight)
        left, top, right, bottom = font.getbbox(text, anchor="ls")
        middle = round(size * _CAP_HEIGHT / 2)
        reach = int(max(-top - middle, bottom + middle)) + 1
        mask = Image.new("L", (int(right - left) + 2, 2 * reach))
        ImageDraw.Draw(mask).text((1 - left, reach + middle), text, 255, font, "ls")
    return mask


def fitted(text: str, size: int, width: int, weight: int = 700) -> Image.Image:
    """As `letters`, but shrunk to `width`, and cut short where it would become unreadable."""
    text = " ".join(text.split())[:_LONGEST]
    mask = letters(text, size, weight)
    while mask.width > width:
        if size > _SMALLEST:
            size = max(_SMALLEST, size * width // mask.width)
        else:
            text = text[: len(text) * width // mask.width - 2] + "…"
        mask = letters(text, size, weight)
    return mask


@lru_cache(maxsize=320)
def label(text: str, size: int, colour: Colour, weight: int = 700) -> Image.Image:
    """The sprite of a number or a short word."""
    return cut(colour, letters(text, size, weight))
