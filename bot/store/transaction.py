"""A transaction holds the reads and writes of one decision."""

import hashlib
import json
from functools import lru_cache
from typing import TypeVar, cast

from redis.asyncio import Redis
from redis.commands.core import AsyncScript

from bot.store.job_queue import POLL
from bot.store.quarantine import Quarantine
from bot.store.records import FORMAT, OUTDATED, Kind, NewerData, UnreadableRecord

T = TypeVar("T")
_Scored = list[tuple[bytes, float]]

_MOST_PREFETCHED = 4


class Transaction:
    """This collects writes, which land together and only if no record that it read has changed."""

    def __init__(self, redis: Redis, quarantine: Quarantine, now: float) -> None:
        self.now = now
        self.damaged: set[str] = set()
        """The keys of records that read as missing because they are damaged."""
        self._redis = redis
        self._reader = RecordReader(redis)
        self._quarantine = quarantine
        self._documents: dict[str, bytes | None] = {}
        self._puts: dict[str, tuple[bytes, int | None]] = {}
        self._writes: list[tuple[str, ...]] = []

    @property
    def changes(self) -> bool:
        return bool(self._puts or self._writes)

    @property
    def schedules(self) -> bool:
        return any(write[0] == "schedule" for write in self._writes)

    async def fetch(self, *keys: str) -> None:
        """Read records in one round trip, ahead of `get`."""
        if unread := [key for key in keys if key not in self._documents]:
            await self._reader.fetch(unread)
            self._documents.update((key, self._reader.documents[key]) for key in unread)

    async def get(self, kind: Kind[T], record_id: str) -> T | None:
        await self.fetch(key := kind.key(record_id))
        if (document := self._documents[key]) is None:
            return None
        try:
            return kind.load(record_id, document)
        except NewerData as newer:
            await self._quarantine.record(key, str(newer))
            raise
        except UnreadableRecord as damage:
            await self._quarantine.record(key, str(damage))
            self.damaged.add(key)
            self._documents[key] = None
            return None

    async def need(self, kind: Kind[T], record_id: str) -> T:
        """Read a record that must exist, such as one that another refers to."""
        record = await self.get(kind, record_id)
        if record is None:
            raise UnreadableRecord(f"{kind.key(record_id)} is missing")
        return record

    async def highest(self, index: str, count: int) -> dict[str, float]:
        """Return an index's best members with their scores, without this transaction's writes.

        Unlike a record, an index may change before the commit without making it fail.
        """
        found = await self._redis.zrevrange(index_key(index), 0, count - 1, withscores=True)
        return {member.decode(): score for member, score in cast("_Scored", found)}

    def put(self, kind: Kind[T], record_id: str, record: T, keep_for: int | None = None) -> None:
        """Write a record, for good or for some seconds."""
        key = kind.key(record_id)
        self._documents[key] = document = kind.dump(record)
        self._puts[key] = document, keep_for
        self._writes = [write for write in self._writes if write != ("drop", key)]
        if kind.announced and ("announce", record_id) not in self._writes:
            self._writes.append(("announce", record_id))

    def drop(self, kind: Kind[T], record_id: str) -> None:
        key = kind.key(record_id)
        self._documents[key] = None
        self._puts.pop(key, None)
        self._writes.append(("drop", key))

    def rank(self, index: str, member: str, score: float, keep_for: int | None = None) -> None:
        """Set a member's score in an index. With `keep_for`, the whole index expires then."""
        self._writes.append(("rank", index_key(index), member, repr(score)))
        if keep_for:
            self._writes.append(("expire", index_key(index), str(keep_for)))

    async def rank_recent(self, index: str, member: str, at: float, keep_for: int) -> None:
        """Rank a member by a time, and drop those whose time is over `keep_for` seconds ago."""
        oldest = f"({self.now - keep_for!r}"
        lapsed = await self._redis.zrangebyscore(index_key(index), "-inf", oldest)
        for each in cast("list[bytes]", lapsed):
            self.unrank(index, each.decode())
        self.rank(index, member, at, keep_for)

    def unrank(self, index: str, member: str) -> None:
        self._writes.append(("unrank", index_key(index), member))

    def schedule(self, job: str, at: float | None = None) -> None:
        """Make a job due now, or no later than `at`."""
        self._writes.append(("schedule", job, repr(self.now if at is None else at)))

    def abandon(self) -> None:
        """Forget every write so far."""
        self._puts.clear()
        self._writes.clear()

    async def commit(self, run: AsyncScript) -> bool:
        if not self.changes:
            return True
        puts = [("put", key, str(keep_for or "")) for key, (_, keep_for) in self._puts.items()]
        due = (float(write[2]) for write in self._writes if write[0] == "schedule")
        notify = [("notify",)] if any(at < self.now + POLL for at in due) else []
        writes = json.dumps([*puts, *self._writes, *notify, ("time", repr(self.now))])
        documents = [document for document, _ in self._puts.values()]
        read = self._reader.documents
        outcome = await run(list(read), [*map(_digest, read.values()), FORMAT, writes, *documents])
        if outcome < 0:
            raise NewerData(OUTDATED)
        return bool(outcome)


class RecordReader:
    """This reads a transaction's records, and prefetches what followed the same keys last time.

    Nothing is cached: a wrong guess costs only the bytes of a record that is not used.
    """

    def __init__(self, redis: Redis) -> None:
        self.documents: dict[str, bytes | None] = {}
        """The documents that were asked for, as Redis gave them."""
        self._redis = redis
        self._fetched: dict[str, bytes | None] = {}
        self._later_keys: list[str] | None = None

    async def fetch(self, keys: list[str]) -> None:
        if self._later_keys is None:
            self._later_keys = _read_after(*keys)
            wanted = keys + self._later_keys
            self._later_keys.clear()
        else:
            wanted = [key for key in keys if key not in self._fetched]
            self._later_keys += keys[: _MOST_PREFETCHED - len(self._later_keys)]
        if wanted:
            found = cast("list[bytes | None]", await self._redis.mget(wanted))
            self._fetched.update(zip(wanted, found, strict=True))
        self.documents.update((key, self._fetched[key]) for key in keys)


@lru_cache(maxsize=2048)
def _read_after(*first_keys: str) -> list[str]:
    """Return the shared list of the keys that the last reader asked for after these."""
    return []


def _digest(document: bytes | None) -> str:
    """Hash a document with SHA-1, the only hash that Redis gives its scripts."""
    return "" if document is None else hashlib.sha1(document, usedforsecurity=False).hexdigest()


def index_key(index: str) -> str:
    return f"nardy:index:{index}"
