"""The reads and writes of one decision."""

import json
import time
from typing import TypeVar

from redis.commands.core import AsyncScript

from bot.store import due
from bot.store.records import Kind, UnreadableRecord

T = TypeVar("T")


class Transaction:
    """Its writes land together, and only if no record that it read has changed since."""

    def __init__(self, read: AsyncScript) -> None:
        self.now = time.time()
        self.schedules = False
        self._read = read
        self._revisions: dict[str, bytes] = {}
        self._documents: dict[str, bytes | None] = {}
        self._puts: dict[str, tuple[bytes, int | None]] = {}
        self._writes: list[tuple[str, ...]] = []

    async def fetch(self, *keys: str) -> None:
        """Read records in one round trip, ahead of `get`."""
        if unread := [key for key in keys if key not in self._documents]:
            for key, (revision, document) in zip(unread, await self._read(unread), strict=True):
                self._revisions[key] = revision or b"0"
                self._documents[key] = document

    async def get(self, kind: Kind[T], record_id: str) -> T | None:
        await self.fetch(key := kind.key(record_id))
        document = self._documents[key]
        return None if document is None else kind.load(record_id, document)

    async def need(self, kind: Kind[T], record_id: str) -> T:
        """A record that another one refers to."""
        record = await self.get(kind, record_id)
        if record is None:
            raise UnreadableRecord(f"{kind.key(record_id)} is missing")
        return record

    def put(self, kind: Kind[T], record_id: str, record: T, keep_for: int | None = None) -> None:
        """Write a record, for good or for some seconds."""
        key = kind.key(record_id)
        self._documents[key] = document = kind.dump(record)
        self._puts[key] = document, keep_for
        self._writes = [write for write in self._writes if write != ("drop", key)]

    def drop(self, kind: Kind[T], record_id: str) -> None:
        key = kind.key(record_id)
        self._documents[key] = None
        self._puts.pop(key, None)
        self._writes.append(("drop", key))

    def rank(self, index: str, member: str, score: float, keep_for: int | None = None) -> None:
        """With `keep_for`, the whole index is removed after that many seconds."""
        self._writes.append(("rank", index_key(index), member, repr(score)))
        if keep_for:
            self._writes.append(("expire", index_key(index), str(keep_for)))

    def unrank(self, index: str, member: str) -> None:
        self._writes.append(("unrank", index_key(index), member))

    def schedule(self, job: str, at: float | None = None) -> None:
        """Make a job due now, or no later than `at`."""
        self.schedules = True
        self._writes.append(("schedule", job, repr(self.now if at is None else at)))

    def abandon(self) -> None:
        """Forget every write so far."""
        self.schedules = False
        self._puts.clear()
        self._writes.clear()

    async def commit(self, run: AsyncScript) -> bool:
        if not self._puts and not self._writes:
            return True
        puts = [("put", key, str(keep_for or "")) for key, (_, keep_for) in self._puts.items()]
        documents = [document for document, _ in self._puts.values()]
        writes = json.dumps(puts + self._writes)
        keys = [*due.KEYS, *self._revisions]
        return bool(await run(keys, [*self._revisions.values(), writes, *documents]))


def index_key(index: str) -> str:
    return f"nardy:index:{index}"
