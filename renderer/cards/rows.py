"""Draw what lists of players share: the grid, a row's background, and the name on it."""

from math import ceil
from typing import NamedTuple

from PIL import Image

from renderer.cards import INNER, MARGIN
from renderer.drawing import Size, Stencil, raised, shadowed, sheen
from renderer.events import Competitor
from renderer.layout import Spot
from renderer.lettering import fitted
from renderer.names import known_as
from renderer.surfaces import recess
from renderer.theme import Theme, per_theme

DIM = 0.66  # the strength of the lettering of someone who is out

_GUTTER = 14
_SMALLEST_NAME = 28


class Grid(NamedTuple):
    """This holds equal cells that fill one column after another."""

    cell: Size
    centres: list[Spot]
    bottom: int


def grid(count: int, columns: int, top: int, limit: int, pitch: int) -> Grid:
    """Lay cells out from `top`, `pitch` apart, or closer if they would otherwise pass `limit`."""
    rows = max(1, ceil(count / columns))
    pitch = min(pitch, (limit - top) // rows)
    across = (INNER + _GUTTER) // columns
    width = across - _GUTTER
    centres = [
        (MARGIN + at // rows * across + width // 2, top + at % rows * pitch + pitch // 2)
        for at in range(count)
    ]
    return Grid((width, pitch - pitch // 12), centres, top + rows * pitch)


@per_theme(12)
def row_background(theme: Theme, size: Size, lit: bool = False) -> Image.Image:
    if not lit:
        return recess(theme, size, theme.well, 3)
    return shadowed(raised(sheen(size, theme.metal), Stencil(*size).slab(*size, 18).mask()), 2)


def font_for(height: int) -> int:
    """Return the size of lettering for a row, which fills more of it the lower it is."""
    return min(44, height // 2 + 12)


def name_of(player: Competitor, nameless: str) -> str:
    return known_as(player.name, player.alias) or f"{nameless} {player.number}"


def name_mask(
    player: Competitor, nameless: str, size: int, width: int, weight: int = 600
) -> Image.Image:
    """Set a name. A long one shrinks, but is cut short before it is too small for a phone."""
    return fitted(name_of(player, nameless), size, width, weight, max(_SMALLEST_NAME, size // 2))
