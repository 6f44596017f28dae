"""Pictures as JPEG."""

import os
import sys
import tempfile
import threading
from functools import cache
from typing import IO

from PIL import Image

_QUALITY = 88
_LOCK = threading.Lock()


def encode(image: Image.Image) -> bytes:
    # Pillow lets other threads run while it encodes to a real file, but not to a buffer.
    with _LOCK:
        file = _scratch_file()
        file.seek(0)
        image.save(file, "JPEG", quality=_QUALITY, subsampling="4:4:4")
        size = file.tell()
        file.seek(0)
        return file.read(size)


@cache
def _scratch_file() -> IO[bytes]:
    """Kept open, as growing a new one for each picture costs a tenth of the encoding."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("picture"), "w+b", buffering=0)
    return tempfile.TemporaryFile(buffering=0)
