"""The kinds of record, and how they are written as versioned JSON."""

import json
from typing import Generic, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


class UnreadableRecord(Exception):
    """A record is missing or damaged, or was written by a newer release."""


class Kind(Generic[T]):
    """Records of one type, kept under `nardy:<name>:<id>`."""

    def __init__(self, name: str, shape: type[T], version: int) -> None:
        self.name = name
        self._adapter = TypeAdapter(shape)
        self._opening = b'{"v":%d,"data":' % version

    def key(self, record_id: str) -> str:
        return f"nardy:{self.name}:{record_id}"

    def dump(self, record: T) -> bytes:
        return self._opening + self._adapter.dump_json(record) + b"}"

    def load(self, record_id: str, document: bytes) -> T:
        try:
            if not document.startswith(self._opening):
                raise ValueError(f"it has format version {json.loads(document)['v']}")
            return self._adapter.validate_json(document[len(self._opening) : -1])
        except (ValueError, LookupError, TypeError):
            # The cause may quote the document, which holds the seed of the dice.
            raise UnreadableRecord(
                f"{self.key(record_id)} is damaged or comes from a newer release"
            ) from None
