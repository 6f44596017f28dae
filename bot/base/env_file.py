"""Read a `.env` file, however an editor has saved it."""

import io
import logging
import re
import unicodedata
from pathlib import Path

from dotenv import dotenv_values

from bot.base.errors import SetupError
from core.mat.text import decode_text

_PLAIN = str.maketrans({"“": '"', "”": '"', "\N{NO-BREAK SPACE}": " ", "\x1a": None})
_ENTRY = re.compile(r"""(?m)^[^\S\n]*[^#\s](?:[^=\n]*=[ \t]*(["'])(?s:\\.|[^\\])*?\1)?.*""")
"""This matches a line that is not blank or a comment, with any lines that its quotes run over."""

logging.getLogger("dotenv").setLevel(logging.ERROR)  # We report a broken line ourselves.


def read_env_file(path: Path) -> dict[str, str]:
    """Return the values by upper-case name, with `$` taken literally. Errors never quote a line."""
    try:
        data = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # Such a folder is a virtual environment.
        return {}
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}): correct its rights") from None
    # No code page is guessed: one stray byte in a comment would silently garble NARDY_DATA_DIR.
    wide = b"\0" in data or data == b"\xff\xfe"  # the latter is an empty file in UTF-16
    text = decode_text(data) if wide else data.decode(errors="replace")
    # Text copied from a chat or a web page brings invisible marks with it.
    text = "".join(sign for sign in text.translate(_PLAIN) if unicodedata.category(sign) != "Cf")
    values = {}
    # Each entry is parsed alone, because dotenv skips a broken one without telling its caller.
    for entry in _ENTRY.finditer(text := re.sub("\r\n?", "\n", text)):
        number = text.count("\n", 0, entry.start()) + 1
        found = dotenv_values(stream=io.StringIO(entry[0]), interpolate=False)
        for name, value in found.items() or [("", None)]:
            if value is None:
                raise SetupError(
                    f"Line {number} of {path} is not a setting: write it as NAME=value,"
                    " close its quotes, or put # before it"
                )
            if "\N{REPLACEMENT CHARACTER}" in name + value or "\0" in value:
                raise SetupError(
                    f"Line {number} of {path} is in an unknown encoding: save the file as UTF-8"
                )
            values[name.upper()] = value
    return values
