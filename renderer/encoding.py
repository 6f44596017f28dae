"""Pictures as JPEG."""

import os
import sys
import tempfile
from typing import IO

from PIL import Image

_QUALITY = 88


def encode(image: Image.Image) -> bytes:
    # Pillow lets other threads run while it encodes to a real file, but not to a buffer.
    with _scratch_file() as file:
        image.save(file, "JPEG", quality=_QUALITY, subsampling="4:4:4")
        file.seek(0)
        return file.read()


def _scratch_file() -> IO[bytes]:
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("picture"), "w+b")
    return tempfile.TemporaryFile()
