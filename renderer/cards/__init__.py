"""Draw what the club's cards share: a panel with a plaque at its head, and text on it."""

from PIL import Image

from renderer import case, plaque
from renderer.drawing import cut, put
from renderer.layout import MIDDLE, WIDTH, Spot
from renderer.lettering import printable, wrapped
from renderer.surfaces import panel
from renderer.theme import Theme, per_theme

MARGIN = 40
INNER = WIDTH - 2 * MARGIN
HEAD = 236  # where the room under the plaque begins

_TALLEST = 1280  # Telegram shrinks anything larger
_BEVEL = 8
_TRIM_PERIOD = 32


def blank_card(theme: Theme, height: int, title: str, subtitle: str) -> Image.Image:
    tall = _panel(theme)
    card = tall.crop((0, 0, WIDTH, height))
    card.paste(tall.crop((0, _TALLEST - _BEVEL, WIDTH, _TALLEST)), (0, height - _BEVEL))
    title, subtitle = _readable(title), _readable(subtitle)
    if not title:
        title, subtitle = subtitle, ""
    put(card, plaque.banner(theme, title, subtitle), (MIDDLE, HEAD // 2 + 4))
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
    tall = panel(theme, (WIDTH, _TALLEST))
    band = case.trim(theme)
    piece = band.crop((0, _TRIM_PERIOD, band.width, 2 * _TRIM_PERIOD))
    for x in (MARGIN // 2 + 1, WIDTH - MARGIN // 2 - 1):
        for y in range(_BEVEL + _TRIM_PERIOD // 2, _TALLEST - _TRIM_PERIOD // 2, _TRIM_PERIOD):
            put(tall, piece, (x, y))
    return tall
