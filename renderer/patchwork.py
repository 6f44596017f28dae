"""A board's JPEG, joined from patches that were mostly encoded for earlier pictures.

Restart markers cut a JPEG into runs of blocks that do not depend on each other. A patch is one run
wide, and known by the layers on it, so only patches never seen in any game are drawn and encoded.
"""

from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from itertools import chain, count, pairwise, repeat

from PIL import Image

from renderer import case
from renderer.encoding import BLOCK, END, encode_runs, restart
from renderer.layers import Layer, flattened
from renderer.layout import HEIGHT, WIDTH, Spot
from renderer.shapes import Size
from renderer.theme import Theme

_RUN = 104
_COLUMNS = WIDTH // _RUN
# The wells have rows of their own, and the other rows are about as high as a checker.
_EDGES = (0, *range(88, HEIGHT - 87, 72), HEIGHT)
_BOXES = [
    (left, top, left + _RUN, bottom)
    for top, bottom in pairwise(_EDGES)
    for left in range(0, WIDTH, _RUN)
]
_serials = count()


def jpeg(theme: Theme, layers: Iterable[Layer]) -> bytes:
    piles: list[tuple[int, ...]] = [()] * len(_BOXES)
    known = {}
    for layer in layers:
        serial, touched = _placed(layer.name, layer.corner, layer.sprite.size)
        known[serial] = layer
        for patch in touched:
            piles[patch] += (serial,)
    patches = list(map(_runs, repeat(theme), range(len(piles)), piles))
    new = {at: [known[each] for each in piles[at]] for at, runs in enumerate(patches) if not runs}
    if new:
        for patch, runs in _encoded(theme, new).items():
            patches[patch][:] = runs
    parts = [_header()]
    for first in range(0, len(patches), _COLUMNS):
        parts += chain.from_iterable(zip(*patches[first : first + _COLUMNS], strict=True))
    parts.append(END)
    return b"".join(parts)


@lru_cache(maxsize=3072)
def _placed(name: Hashable, corner: Spot, size: Size) -> tuple[int, tuple[int, ...]]:
    """A number for a layer, quicker to compare than its name, and the patches that it touches."""
    (x, y), (width, height) = corner, size
    columns = range(max(x // _RUN, 0), min((x + width - 1) // _RUN + 1, _COLUMNS))
    rows = (row for row, (top, end) in enumerate(pairwise(_EDGES)) if top - height < y < end)
    return next(_serials), tuple(row * _COLUMNS + column for row in rows for column in columns)


@lru_cache(maxsize=4096)
def _runs(theme: Theme, patch: int, pile: tuple[int, ...]) -> list[bytes]:
    """Where a patch is kept, at about 3 kB. Empty until it has been encoded."""
    return []


def _encoded(theme: Theme, piles: dict[int, list[Layer]]) -> dict[int, list[bytes]]:
    """Patches are encoded together, one below another. Each run gets the marker for its place."""
    ground = case.empty(theme)
    images = [flattened(ground, pile, _BOXES[patch]) for patch, pile in piles.items()]
    strip, y = Image.new("RGB", (_RUN, sum(image.height for image in images))), 0
    for image in images:
        strip.paste(image, (0, y))
        y += image.height
    runs = iter(encode_runs(strip, _RUN)[1])
    return {patch: [marker + next(runs) for marker in _markers(patch)] for patch in piles}


@cache
def _markers(patch: int) -> list[bytes]:
    left, top, _, bottom = _BOXES[patch]
    return [restart(row * _COLUMNS + left // _RUN) for row in range(top // BLOCK, bottom // BLOCK)]


@cache
def _header() -> bytes:
    return encode_runs(Image.new("RGB", (WIDTH, HEIGHT)), _RUN)[0]
