"""Set words and numbers in the Inter font."""

import unicodedata
from functools import lru_cache
from importlib.resources import files
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from renderer.drawing import cut
from renderer.theme import Colour

_OPTICAL_SIZE = 32
_CAP_HEIGHT = 0.728
_SMALLEST = 24
_LONGEST = 120
_UNASSIGNED = "\U0010ffff"

# A FreeType face may serve only one thread at a time.
_font_lock = Lock()


@lru_cache(maxsize=16)
def _font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    path = files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"
    # The basic engine is in every build of Pillow, so pictures do not depend on the host.
    font = ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([_OPTICAL_SIZE, weight])
    return font


def letters(text: str, size: int, weight: int = 700) -> Image.Image:
    """Return the mask of one line, with its capitals centred on the mask."""
    with _font_lock:
        font = _font(size, weight)
        left, top, right, bottom = font.getbbox(text, anchor="ls")
        middle = round(size * _CAP_HEIGHT / 2)
        reach = int(max(-top - middle, bottom + middle)) + 1
        mask = Image.new("L", (int(right - left) + 2, 2 * reach))
        ImageDraw.Draw(mask).text((1 - left, reach + middle), text, 255, font, "ls")
    return mask


def fitted(
    text: str, size: int, width: int, weight: int = 700, smallest: int = _SMALLEST
) -> Image.Image:
    """Set one line, shrunk to `width`, and cut short where it would become unreadable."""
    text = printable(text)
    while size > smallest and (length := _length(text, size, weight)) > width:
        size = max(smallest, size * width // length)
    while len(text) > 1 and (length := _length(text, size, weight)) > width:
        text = text[: min(len(text) - 2, len(text) * width // length)].rstrip() + "…"
    return letters(text, size, weight)


def whole_words(text: str, size: int, width: int, weight: int = 700) -> str:
    """Drop words from the end of a text until it fits, or until one is left."""
    words = printable(text).split()
    while len(words) > 1 and _length(" ".join(words), size, weight) > width:
        words.pop()
    return " ".join(words)


def wrapped(
    text: str, size: int, width: int, weight: int = 700, smallest: int = _SMALLEST
) -> list[Image.Image]:
    """Set one line if that fits, or else two of about the same length and of one size."""
    words = printable(text).split()
    if len(words) < 2 or _length(" ".join(words), size, weight) <= width:
        return [fitted(text, size, width, weight, smallest)]
    breaks = ((" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words)))
    lines = min(breaks, key=lambda pair: max(map(len, pair)))
    longest = max(_length(line, size, weight) for line in lines)
    size = max(smallest, min(size, size * width // longest))
    return [fitted(line, size, width, weight, smallest) for line in lines]


def printable(text: str) -> str:
    """Reduce text to one line that the font can set. Ornate letters become plain."""
    signs = unicodedata.normalize("NFC", " ".join(text.split())[: 8 * _LONGEST])
    return " ".join("".join(map(_substitute, signs)).split())[:_LONGEST]


@lru_cache(maxsize=1024)
def _substitute(sign: str) -> str:
    if _in_font(sign):
        return sign
    return "".join(filter(_in_font, unicodedata.normalize("NFKC", sign)))


def _in_font(sign: str) -> bool:
    # Controls have no shape, and the basic engine cannot place a combining mark.
    if unicodedata.category(sign)[0] in "CM":
        return False
    # Pillow does not tell which signs a font has, but draws the same box for all that it lacks.
    return letters(sign, _SMALLEST) != letters(_UNASSIGNED, _SMALLEST)


def _length(text: str, size: int, weight: int) -> int:
    with _font_lock:
        left, _, right, _ = _font(size, weight).getbbox(text, anchor="ls")
    return int(right - left) + 2


@lru_cache(maxsize=320)
def label(text: str, size: int, colour: Colour, weight: int = 700) -> Image.Image:
    return cut(colour, letters(text, size, weight))
