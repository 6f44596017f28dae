"""Draw what the club's cards share: a panel with a plaque at its head, and text on it."""

from PIL import Image, ImageOps

from renderer import case, plaque
from renderer.drawing import cut, put
from renderer.layout import MIDDLE, WIDTH, Spot
from renderer.lettering import printable, wrapped
from renderer.surfaces import panel
from renderer.theme import Theme, per_theme

MARGIN = 40
INNER = WIDTH - 2 * MARGIN
HEAD = 236  # where the room under the plaque begins
SMALL_HEAD = 164  # the same on a crowded card, whose plaque is smaller
TALLEST = 1280  # Telegram shrinks anything larger

_BEVEL = 8
_TRIM_PERIOD = 32


def blank_card(
    theme: Theme, height: int, title: str, subtitle: str, head: int = HEAD
) -> Image.Image:
    tall = _panel(theme)
    card = tall.crop((0, 0, WIDTH, height))
    card.paste(tall.crop((0, TALLEST - _BEVEL, WIDTH, TALLEST)), (0, height - _BEVEL))
    title, subtitle = _readable(title), _readable(subtitle)
    if not title:
        title, subtitle = subtitle, ""
    banner = ImageOps.scale(plaque.banner(theme, title, subtitle), head / HEAD)
    put(card, banner, (MIDDLE, head // 2 + 4))
    return card


def _readable(text: str) -> str:
    """Return what the font can set of a text, or nothing if only punctuation is left."""
    kept = printable(text).strip("· ")
    return kept if kept == text or any(map(str.isalnum, kept)) else ""


def put_left(card: Image.Image, sprite: Image.Image, start: Spot) -> None:
    put(card, sprite, (start[0] + sprite.width // 2, start[1]))


def put_right(card: Image.Image, sprite: Image.Image, end: Spot) -> None:
    put_left(card, sprite, (end[0] - sprite.width, end[1]))


def write(card: Image.Image, theme: Theme, text: str, size: int, width: int, centre: Spot) -> None:
    """Write plain words on one line or two."""
    lines = wrapped(text, size, width, 500)
    for index, line in enumerate(lines):
        drop = round((index - (len(lines) - 1) / 2) * size * 1.15)
        put(card, cut(theme.lettering, line), (centre[0], centre[1] + drop))


@per_theme(1)
def _panel(theme: Theme) -> Image.Image:
    """Draw the panel once at full height, as cropping it is far quicker than drawing it again."""
    tall = panel(theme, (WIDTH, TALLEST))
    band = case.trim(theme)
    piece = band.crop((0, _TRIM_PERIOD, band.width, 2 * _TRIM_PERIOD))
    for x in (MARGIN // 2 + 1, WIDTH - MARGIN // 2 - 1):
        for y in range(_BEVEL + _TRIM_PERIOD // 2, TALLEST - _TRIM_PERIOD // 2, _TRIM_PERIOD):
            put(tall, piece, (x, y))
    return tall
