"""Pictures as JPEG."""

import os
import re
import sys
import tempfile
import threading
from functools import cache
from typing import IO

from PIL import Image

BLOCK = 8
"""The side of the squares that are encoded, as colour is not subsampled."""
END = b"\xff\xd9"
_SCAN = b"\xff\xda"
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_QUALITY = 82
_LOCK = threading.Lock()


def encode(image: Image.Image, run: int = 0) -> bytes:
    """With a restart marker after every `run` pixels of a row of blocks, if that is given."""
    # Pillow lets other threads run while it encodes to a real file, but not to a buffer.
    with _LOCK:
        file = _scratch_file()
        file.seek(0)
        image.save(
            file, "JPEG", quality=_QUALITY, subsampling="4:4:4", restart_marker_blocks=run // BLOCK
        )
        size = file.tell()
        file.seek(0)
        return file.read(size)


def encode_runs(image: Image.Image, run: int) -> tuple[bytes, list[bytes]]:
    """The header, and the runs in reading order. The coding tables are the same for any image."""
    content = encode(image, run)
    scan = content.index(_SCAN) + len(_SCAN)
    start = scan + int.from_bytes(content[scan : scan + 2])
    return content[:start], _RESTART.split(content[start : -len(END)])


def restart(index: int) -> bytes:
    """The marker that goes before a picture's run of this index."""
    return bytes((0xFF, 0xD0 + (index - 1) % 8)) if index else b""


@cache
def _scratch_file() -> IO[bytes]:
    """Kept open, as growing a new one for each picture costs a tenth of the encoding."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("picture"), "w+b", buffering=0)
    return tempfile.TemporaryFile(buffering=0)
