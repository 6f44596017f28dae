"""A `.env` file, however an editor saved it."""

import codecs
import io
import unicodedata
from pathlib import Path

from dotenv.parser import Original, parse_stream

from bot.base.errors import SetupError

_PLAIN = str.maketrans({"“": '"', "”": '"', "\N{NO-BREAK SPACE}": " "})


def read_env_file(path: Path) -> dict[str, str]:
    """Values by upper-case name, with `$` taken literally. Errors never quote a line."""
    # A folder of this name is somebody's virtual environment.
    if path.is_dir():
        return {}
    try:
        text = _decode(path.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}): correct its rights") from None
    values = {}
    for name, value, original, broken in parse_stream(io.StringIO(text)):
        if broken or (name is not None and value is None):
            raise SetupError(
                f"Line {_line(original)} of {path} is not a setting: write it as NAME=value,"
                " close its quotes, or put # before it"
            )
        if name is not None and value is not None:
            if "\N{REPLACEMENT CHARACTER}" in name + value or "\0" in value:
                raise SetupError(
                    f"Line {_line(original)} of {path} is in an unknown encoding:"
                    " save the file as UTF-8"
                )
            values[name.upper()] = value
    return values


def _decode(data: bytes) -> str:
    """Bytes that are not UTF-8 do no harm in a comment, so they are only marked here."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8"
    text = data.decode(encoding, errors="replace").translate(_PLAIN).removesuffix("\x1a")
    # Text copied from a chat or a web page brings invisible marks with it.
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf")


def _line(original: Original) -> int:
    """The parser counts from the blank lines before an entry."""
    blank = original.string[: len(original.string) - len(original.string.lstrip())]
    return original.line + len((blank + ".").splitlines()) - 1
