"""Define the kinds of record, and write records as versioned JSON."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")

FORMAT = 2
"""The version of the whole store: its keys, indexes and jobs. Raise it with each new upgrade."""
FORMAT_KEY = "nardy:format"
RESTORING = "restoring"
"""The value of `FORMAT_KEY` begins with this while a restore is unfinished."""
OUTDATED = "a newer Nardy has written to this Redis: upgrade this one"

_VERSION = re.compile(rb'\{\s*"v"\s*:\s*([0-9]{1,9})\b')


class UnreadableRecord(Exception):
    """A record is missing or damaged."""


class NewerData(Exception):
    """A newer release wrote the data, so this one neither reads nor changes it."""


class Kind(Generic[T]):
    """A type of record, kept under `nardy:<name>:<id>`.

    A field at its default is left out, so defaults are a part of the format. Each of the `upgrades`
    turns the JSON data of one version into that of the next, beginning with version 1. If it is
    `announced`, each commit that writes such a record puts its id in the feed. The last
    `cached` documents are parsed only once, so their readers share records that none may change.
    """

    def __init__(
        self,
        name: str,
        shape: type[T],
        upgrades: Sequence[Callable[[Any], Any]] = (),
        *,
        announced: bool = False,
        cached: int = 0,
    ) -> None:
        self.name = name
        self.announced = announced
        self.version = len(upgrades) + 1
        self._upgrades = upgrades
        self._adapter = TypeAdapter(shape)
        self._parse = lru_cache(cached)(self._adapter.validate_json)
        self._opening = b'{"v":%d,"data":' % self.version

    def key(self, record_id: str) -> str:
        return f"nardy:{self.name}:{record_id}"

    def dump(self, record: T) -> bytes:
        return self._opening + self._adapter.dump_json(record, exclude_defaults=True) + b"}"

    def load(self, record_id: str, document: bytes) -> T:
        """Read this version or an older one."""
        try:
            if document.startswith(self._opening):
                return self._parse(document[len(self._opening) : -1])
            version = int(stated[1]) if (stated := _VERSION.match(document)) else 0
            if version > self.version:
                raise NewerData(f"{self.key(record_id)} has version {version}, from a newer Nardy")
            if 0 < version < self.version:
                data = self.upgrade(json.loads(document)["data"], version)
                return self._adapter.validate_json(json.dumps(data))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            pass  # The cause may quote the document, which holds the seed of the dice.
        raise UnreadableRecord(f"{self.key(record_id)} is damaged")

    def upgrade(self, data: Any, version: int) -> Any:
        """Bring the JSON data of a record from that version to the present one."""
        for step in self._upgrades[version - 1 :]:
            data = step(data)
        return data


def fingerprint(text: str, digits: int) -> str:
    """Hash a text to so many hex digits. Some are stored, so the hash must never change."""
    return hashlib.sha256(text.encode()).hexdigest()[:digits]
