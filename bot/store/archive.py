"""Write and read the backup file: JSON lines that any Redis or Valkey can be filled from.

The first line names the format. The last has a count and a SHA-256 of the others. Each line between
is one key, or some members of a sorted set, and overrides what earlier lines said of them.
"""

import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, Annotated, Any, Literal

from pydantic import BaseModel, Field, FiniteFloat, PlainValidator

from bot.base.errors import SetupError
from bot.base.time import Clock
from bot.store.records import FORMAT

VERSION = 1
"""The version of the file's layout. `FORMAT` is that of the data in it."""
_LONGEST_HEADER = 1000
_LONGEST_LINE = 64_000_000


def _text(value: object) -> str:
    """Check for text. Pydantic's `str` refuses the escapes that stand for damaged bytes."""
    if not isinstance(value, str):
        raise ValueError("not text")
    to_bytes(value)
    return value


def _key(value: object) -> str:
    if not (key := _text(value)).startswith("nardy:"):
        raise ValueError("not ours")
    return key


_Text = Annotated[str, PlainValidator(_text)]
_Score = Annotated[str, Field(pattern=r"^-?(inf|[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?)$")]


class BackupEntry(BaseModel, extra="forbid"):
    """This is one line of a backup. With no contents, it says that the key has gone."""

    key: Annotated[str, PlainValidator(_key)]
    expires: FiniteFloat | None = None
    string: _Text | None = None
    fields: dict[_Text, _Text] = Field(default_factory=dict)
    scores: dict[_Text, _Score | None] = Field(default_factory=dict)
    """The scores of some members of a sorted set. None means that the member has left."""
    items: tuple[Literal["list", "set"], list[_Text]] | None = None


def to_text(raw: bytes) -> str:
    return raw.decode(errors="surrogateescape")


def to_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


class Writer:
    """This writes a backup. The header waits for the first entry, so an empty store gives none."""

    def __init__(self, file: IO[bytes] | gzip.GzipFile, now: Clock) -> None:
        self.now = now
        self._file = file
        self._digest = hashlib.sha256()
        self.entries = 0
        self.format = FORMAT

    def add(self, entry: dict[str, Any]) -> None:
        if not self.entries:
            header = {"nardy": "backup", "version": VERSION, "format": self.format}
            self._write(header | {"begun": self.now()})
        self._write(entry)
        self.entries += 1

    def finish(self) -> None:
        self._write({"entries": self.entries, "sha256": self._digest.hexdigest()})

    def _write(self, value: dict[str, Any]) -> None:
        line = json.dumps(value, separators=(",", ":")).encode() + b"\n"
        self._digest.update(line)
        self._file.write(line)


class Archive:
    """A backup that has been read to its end and found whole. The file must be seekable."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file = file
        self._name = name
        self.begun = 0.0
        self.format = 0
        self.entries = sum(1 for _ in self)

    def __iter__(self) -> Iterator[BackupEntry]:
        try:
            yield from self._entries(self._lines())
        except EOFError:
            raise self._damaged("it is cut short") from None
        except (gzip.BadGzipFile, zlib.error):
            raise self._damaged("it does not unpack") from None

    def _entries(self, lines: Iterator[tuple[int, str]]) -> Iterator[BackupEntry]:
        _, header = next(lines, (0, ""))
        self._read_header(header)
        digest = hashlib.sha256(f"{header}\n".encode())
        for count, (number, line) in enumerate(lines):
            try:
                value = json.loads(line)
                entry = None if "sha256" in value else BackupEntry.model_validate(value)
            except (ValueError, TypeError, RecursionError):
                # The cause would quote the line, which may hold a seed.
                cut = "" if next(lines, None) else ", and the file ends there"
                raise self._damaged(f"line {number} cannot be read{cut}") from None
            if entry is None:
                if value != {"entries": count, "sha256": digest.hexdigest()}:
                    raise self._damaged("its checksum does not match")
                if next(lines, None):
                    raise self._damaged(f"it goes on after its end, at line {number}")
                return
            digest.update(f"{line}\n".encode())
            yield entry
        raise EOFError

    def _read_header(self, line: str) -> None:
        try:
            header = json.loads(line) if len(line) < _LONGEST_HEADER else None
        except (ValueError, RecursionError):
            header = None
        match header:
            case {"nardy": "backup", "version": int(version)} if version > VERSION:
                raise self._newer(f"file version {version}")
            case {"nardy": "backup", "format": int(written)} if written > FORMAT:
                raise self._newer(f"data format {written}")
            case {"nardy": "backup", "format": int(written), "begun": float(begun)}:
                self.format, self.begun = written, begun
            case _:
                raise SetupError(
                    f"{self._name} is not a Nardy backup: give a file that `nardy backup` wrote"
                )

    def _lines(self) -> Iterator[tuple[int, str]]:
        """Yield numbered lines, stripped, so that saving the file anew keeps its checksum."""
        self._file.seek(0)
        packed = self._file.read(2) == b"\x1f\x8b"
        self._file.seek(0)
        stream: Any = gzip.GzipFile(fileobj=self._file, mode="rb") if packed else self._file
        encoding = json.detect_encoding(stream.read(4))
        stream.seek(0)
        text = io.TextIOWrapper(stream, encoding, errors="replace")
        try:
            for number, line in enumerate(iter(partial(text.readline, _LONGEST_LINE), ""), 1):
                if line := line.strip():
                    yield number, line
        finally:
            if not text.closed:
                text.detach()  # or it would close the file

    def _damaged(self, how: str) -> SetupError:
        return SetupError(f"{self._name} is damaged ({how}): use another copy")

    def _newer(self, what: str) -> SetupError:
        return SetupError(f"{self._name} has {what}, from a newer Nardy: upgrade this one")
