"""Encode pictures as JPEG, and a board from patches that were mostly encoded before.

Restart markers cut a JPEG into runs of blocks that do not depend on each other. A patch is one run
wide, and known by the layers on it, so only patches never seen in any game are drawn and encoded.
"""

import os
import re
import sys
import tempfile
import threading
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from itertools import chain, count, pairwise, repeat
from typing import IO

from PIL import Image

from renderer import case
from renderer.drawing import Layer, Size, flattened
from renderer.layout import HEIGHT, WIDTH, Spot
from renderer.theme import Theme

_BLOCK = 8  # the side of the squares that are encoded, as colour is not subsampled
_END = b"\xff\xd9"
_SCAN = b"\xff\xda"
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_QUALITY = 82
_LOCK = threading.Lock()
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


def encode(image: Image.Image, run: int = 0) -> bytes:
    """Encode an image, with a restart marker after every `run` pixels if that is given."""
    # Pillow lets other threads run while it encodes to a real file, but not to a buffer.
    with _LOCK:
        file = _scratch_file()
        file.seek(0)
        image.save(
            file, "JPEG", quality=_QUALITY, subsampling="4:4:4", restart_marker_blocks=run // _BLOCK
        )
        size = file.tell()
        file.seek(0)
        return file.read(size)


def encode_runs(image: Image.Image, run: int) -> tuple[bytes, list[bytes]]:
    """Return the header and the runs in reading order. All images share the coding tables."""
    content = encode(image, run)
    scan = content.index(_SCAN) + len(_SCAN)
    start = scan + int.from_bytes(content[scan : scan + 2])
    return content[:start], _RESTART.split(content[start : -len(_END)])


def _restart(index: int) -> bytes:
    """Return the marker that goes before a picture's run of this index."""
    return bytes((0xFF, 0xD0 + (index - 1) % 8)) if index else b""


@cache
def _scratch_file() -> IO[bytes]:
    """Open the one file to encode into. A new one for each picture would cost a tenth more."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("picture"), "w+b", buffering=0)
    return tempfile.TemporaryFile(buffering=0)


def encode_board(theme: Theme, layers: Iterable[Layer]) -> bytes:
    contents: list[tuple[int, ...]] = [()] * len(_BOXES)
    known = {}
    for layer in layers:
        serial, touched = _layer_patches(layer.name, layer.corner, layer.sprite.size)
        known[serial] = layer
        for patch in touched:
            contents[patch] += (serial,)
    patches = list(map(_cached_runs, repeat(theme), range(len(contents)), contents))
    new = {
        at: [known[each] for each in contents[at]] for at, runs in enumerate(patches) if not runs
    }
    if new:
        for patch, runs in _encoded(theme, new).items():
            patches[patch][:] = runs
    parts = [_header()]
    for first in range(0, len(patches), _COLUMNS):
        parts += chain.from_iterable(zip(*patches[first : first + _COLUMNS], strict=True))
    parts.append(_END)
    return b"".join(parts)


@lru_cache(maxsize=3072)
def _layer_patches(name: Hashable, corner: Spot, size: Size) -> tuple[int, tuple[int, ...]]:
    """Return a layer's number, quicker to compare than its name, and the patches it touches."""
    (x, y), (width, height) = corner, size
    columns = range(max(x // _RUN, 0), min((x + width - 1) // _RUN + 1, _COLUMNS))
    rows = (row for row, (top, end) in enumerate(pairwise(_EDGES)) if top - height < y < end)
    return next(_serials), tuple(row * _COLUMNS + column for row in rows for column in columns)


@lru_cache(maxsize=4096)
def _cached_runs(theme: Theme, patch: int, content: tuple[int, ...]) -> list[bytes]:
    """Return the cache's list for a patch: empty until it is encoded, then about 3 kB."""
    return []


def _encoded(theme: Theme, contents: dict[int, list[Layer]]) -> dict[int, list[bytes]]:
    """Encode patches together, one below another, and give each run the marker for its place."""
    ground = case.empty(theme)
    images = [flattened(ground, content, _BOXES[patch]) for patch, content in contents.items()]
    strip, y = Image.new("RGB", (_RUN, sum(image.height for image in images))), 0
    for image in images:
        strip.paste(image, (0, y))
        y += image.height
    runs = iter(encode_runs(strip, _RUN)[1])
    return {patch: [marker + next(runs) for marker in _markers(patch)] for patch in contents}


@cache
def _markers(patch: int) -> list[bytes]:
    left, top, _, bottom = _BOXES[patch]
    return [
        _restart(row * _COLUMNS + left // _RUN) for row in range(top // _BLOCK, bottom // _BLOCK)
    ]


@cache
def _header() -> bytes:
    return encode_runs(Image.new("RGB", (WIDTH, HEIGHT)), _RUN)[0]
