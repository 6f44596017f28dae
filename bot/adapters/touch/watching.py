"""Keep the newest state of each table that somebody has open in this process."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from bot.store.client import Unavailable
from bot.store.job_queue import POLL
from bot.store.store import Store
from bot.tables import dealer, presence
from bot.tables.clock import TIMER, ClockReading, read_clock
from bot.tables.table import TABLE, Stage, Table

logger = logging.getLogger(__name__)

SHOWN_WITHIN = 8.0
"""A page that has not shown its player's turn after these seconds counts as closed."""


class Snapshot(NamedTuple):
    table: Table
    rematch: Table | None
    clock: ClockReading
    shown: bool
    """One of its boards has shown this turn, so its clock has started."""


Listener = Callable[[Snapshot | None], None]
"""It gets None if there is no such game, or none that can be read."""


class Watcher:
    """A table is read once for all its sockets, and by one task, so no state overtakes another."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._watches: dict[str, _Watch] = {}
        self._originals: dict[str, str] = {}
        """This has the id of a watched table under that of its rematch."""

    async def run(self) -> None:
        async for changed in self._store.feed.changes():
            for table_id in changed:
                self.refresh(table_id)
                self.refresh(self._originals.get(table_id, ""))

    def refresh(self, table_id: str) -> None:
        if watch := self._watches.get(table_id):
            watch.stale.set()

    @contextmanager
    def listening(self, table_id: str, listener: Listener) -> Iterator[None]:
        """Call the listener with the table's state, soon and then after every change."""
        if not (watch := self._watches.get(table_id)):
            watch = self._watches[table_id] = _Watch(self._store, table_id, self._originals)
        watch.listeners.append(listener)
        watch.stale.set()
        try:
            yield
        finally:
            watch.listeners.remove(listener)
            if not watch.listeners:
                self._watches.pop(table_id).stop()


class _Watch:
    def __init__(self, store: Store, table_id: str, originals: dict[str, str]) -> None:
        self.listeners: list[Listener] = []
        self.stale = asyncio.Event()
        self._store, self._id, self._originals = store, table_id, originals
        self._rematch = ""
        self._unshown: tuple[int, float] | None = None
        """This turn has waited for its page since this time."""
        self._task = asyncio.create_task(self._follow())

    def stop(self) -> None:
        self._task.cancel()
        self._originals.pop(self._rematch, None)

    async def _follow(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL if self._unshown else None):
                    await self.stale.wait()
            self.stale.clear()
            try:
                snapshot = await self._read()
                await self._give_up_on_silent_page(snapshot)
            except Unavailable:
                self.stale.set()
                await asyncio.sleep(POLL)
                continue
            except Exception:
                logger.exception("Cannot show table %s", self._id)
                snapshot = self._unshown = None
            for listener in self.listeners:
                listener(snapshot)

    async def _read(self) -> Snapshot | None:
        reader = self._store.reader()
        await reader.fetch(TABLE.key(self._id), TIMER.key(self._id))
        table = await reader.get(TABLE, self._id)
        if not table or not table.log:
            return None
        if table.rematch != self._rematch:
            self._originals.pop(self._rematch, None)
            self._rematch, self._originals[table.rematch] = table.rematch, self._id
        rematch = await reader.get(TABLE, table.rematch) if table.rematch else None
        timer = await reader.get(TIMER, self._id)
        shown = bool(timer and timer.is_running(table))
        return Snapshot(table, rematch, await read_clock(reader, table), shown)

    async def _give_up_on_silent_page(self, snapshot: Snapshot | None) -> None:
        """Hand a turn that its page does not show to the chat, so that no page stops a clock."""
        if not snapshot or snapshot.shown or not _awaits_a_page(table := snapshot.table):
            self._unshown = None
        elif not self._unshown or self._unshown[0] != table.turn:
            self._unshown = table.turn, self._store.now()
        elif self._store.now() - self._unshown[1] >= SHOWN_WITHIN:
            await self._store.transact(
                partial(
                    presence.set_presence, table_id=self._id, seat=table.game.actor, on_touch=False
                )
            )


def _awaits_a_page(table: Table) -> bool:
    playing = table.stage is Stage.PLAYING and not dealer.awaits_engine(table)
    return playing and table.players[table.game.actor].on_touch
