"""The reads and writes of one decision."""

import hashlib
import json
from typing import TypeVar

from redis.asyncio import Redis
from redis.commands.core import AsyncScript

from bot.store.job_queue import POLL
from bot.store.quarantine import Quarantine
from bot.store.reading import Reading
from bot.store.records import FORMAT, Kind, NewerData, UnreadableRecord

T = TypeVar("T")


class Transaction:
    """Its writes land together, and only if no record that it read has changed since."""

    def __init__(self, redis: Redis, aside: Quarantine, now: float) -> None:
        self.now = now
        self.damaged: set[str] = set()
        """The keys of records that read as missing because they are damaged."""
        self._reading = Reading(redis)
        self._aside = aside
        self._documents: dict[str, bytes | None] = {}
        self._puts: dict[str, tuple[bytes, int | None]] = {}
        self._writes: list[tuple[str, ...]] = []
        self._rings = False

    @property
    def changes(self) -> bool:
        return bool(self._puts or self._writes)

    @property
    def schedules(self) -> bool:
        return any(write[0] == "schedule" for write in self._writes)

    async def fetch(self, *keys: str) -> None:
        """Read records in one round trip, ahead of `get`."""
        if unread := [key for key in keys if key not in self._documents]:
            await self._reading.fetch(unread)
            self._documents.update((key, self._reading.documents[key]) for key in unread)

    async def get(self, kind: Kind[T], record_id: str) -> T | None:
        await self.fetch(key := kind.key(record_id))
        if (document := self._documents[key]) is None:
            return None
        try:
            return kind.load(record_id, document)
        except NewerData as newer:
            await self._aside.record(key, str(newer))
            raise
        except UnreadableRecord as damage:
            await self._aside.record(key, str(damage))
            self.damaged.add(key)
            self._documents[key] = None
            return None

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
        at = self.now if at is None else at
        self._rings |= at < self.now + POLL
        self._writes.append(("schedule", job, repr(at)))

    def abandon(self) -> None:
        """Forget every write so far."""
        self._rings = False
        self._puts.clear()
        self._writes.clear()

    async def commit(self, run: AsyncScript) -> bool:
        if not self.changes:
            return True
        puts = [("put", key, str(keep_for or "")) for key, (_, keep_for) in self._puts.items()]
        writes = json.dumps(puts + self._writes + [("ring",)] * self._rings)
        documents = [document for document, _ in self._puts.values()]
        read = self._reading.documents
        outcome = await run(list(read), [*map(_digest, read.values()), FORMAT, writes, *documents])
        if outcome < 0:
            raise NewerData("a newer Nardy has written to this Redis: upgrade this one")
        return bool(outcome)


def _digest(document: bytes | None) -> str:
    """SHA-1, which is the hash that Redis gives its scripts."""
    return "" if document is None else hashlib.sha1(document, usedforsecurity=False).hexdigest()


def index_key(index: str) -> str:
    return f"nardy:index:{index}"
