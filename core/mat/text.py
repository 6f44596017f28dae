"""From the bytes of a file, however it was saved, to numbered lines."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from core.errors import NardyError, mark

LARGEST_FILE = 1_000_000
"""Bytes."""

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LINE_END = re.compile(r"\r{0,2}\n|\r")
_ODD_SPACE = re.compile(r"[^\S \t\r\n]")
_UNSEEN = re.compile("[\ufeff\u200b\x1a]")


class BadMatchFile(NardyError):
    """A match file that is damaged, is cut off or breaks a rule."""

    def __init__(self, text: str, line: int | None = None, /, **values: object) -> None:
        super().__init__(text, **values)
        self.line = line

    def told(self, translate: Callable[[str], str]) -> str:
        reason = super().told(translate)
        if not self.line:
            return reason
        return translate(mark("line {line}: {reason}")).format(line=self.line, reason=reason)


class Line(NamedTuple):
    number: int
    text: str


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Blame this line for whatever the rules refuse."""
    try:
        yield
    except NardyError as error:
        raise BadMatchFile(error.text, number, **error.values) from error


def read_lines(data: bytes) -> list[Line]:
    """The lines that are not blank. There is at least one."""
    if len(data) > LARGEST_FILE:
        raise BadMatchFile("the file is over 1 MB, too large for a match")
    text = _ODD_SPACE.sub(" ", _UNSEEN.sub("", _decode(data)))
    lines = [
        Line(number, stripped)
        for number, line in enumerate(_LINE_END.split(text), 1)
        if (stripped := line.rstrip())
    ]
    if not lines:
        raise BadMatchFile("the file is empty")
    for line in lines:
        if "\0" in line.text:
            raise BadMatchFile("this is binary data, not the text of a match", line.number)
    return lines


def _decode(data: bytes) -> str:
    for bom, encoding in _MARKS.items():
        if data.startswith(bom):
            return data.decode(encoding, "replace")
    # A match is mostly ASCII, so in UTF-16 nearly every other byte is zero.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Cyrillic letters come in whole words, and accented ones among plain letters.
        in_words = len(re.findall(rb"[\xc0-\xff](?=[\xc0-\xff])", data))
        accented = len(re.findall(rb"[\xc0-\xff][a-z]|[A-Za-z][\xc0-\xff]", data))
        return data.decode("cp1252" if accented > in_words else "cp1251", "replace")
