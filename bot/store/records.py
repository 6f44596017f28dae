"""The kinds of record, and how they are written as versioned JSON."""

import hashlib
import re
from typing import Generic, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")

FORMAT = 1
"""Of the store as a whole: its keys, indexes and jobs. Raise it with any kind's version."""
FORMAT_KEY = "nardy:format"
RESTORING = "restoring"
"""How the value of that key begins while a restore is unfinished."""

_VERSION = re.compile(rb'\{\s*"v"\s*:\s*([0-9]{1,9})\b')


class UnreadableRecord(Exception):
    """A record is missing or damaged."""


class NewerData(Exception):
    """A newer release wrote it, so this one neither reads nor changes it."""


class Kind(Generic[T]):
    """Records of one type, kept under `nardy:<name>:<id>`.

    A field at its default is left out, so defaults are a part of the format.
    """

    def __init__(self, name: str, shape: type[T]) -> None:
        self.name = name
        self._version = 1
        self._adapter = TypeAdapter(shape)
        self._opening = b'{"v":%d,"data":' % self._version

    def key(self, record_id: str) -> str:
        return f"nardy:{self.name}:{record_id}"

    def dump(self, record: T) -> bytes:
        return self._opening + self._adapter.dump_json(record, exclude_defaults=True) + b"}"

    def load(self, record_id: str, document: bytes) -> T:
        if document.startswith(self._opening):
            try:
                return self._adapter.validate_json(document[len(self._opening) : -1])
            except (ValueError, LookupError, TypeError):
                pass  # The cause may quote the document, which holds the seed of the dice.
        elif (stated := _VERSION.match(document)) and int(stated[1]) > self._version:
            raise NewerData(
                f"{self.key(record_id)} has version {int(stated[1])}, from a newer Nardy"
            )
        raise UnreadableRecord(f"{self.key(record_id)} is damaged")


def fingerprint(text: str, digits: int) -> str:
    """Those that are stored are a part of the format, with their lengths."""
    return hashlib.sha256(text.encode()).hexdigest()[:digits]
