"""Keep the newest state of each table that somebody has open in this process."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bot.chat.intents import Chat
from bot.rooms.rooms import ROOM
from bot.store.client import Unavailable
from bot.store.job_queue import POLL
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables import dealer, presence
from bot.tables.clock import TIMER, UPTIME, ClockReading, read_clock
from bot.tables.table import TABLE, Stage, Table

logger = logging.getLogger(__name__)

SHOWN_WITHIN = 8.0
"""A page that has not shown its player's turn after these seconds counts as closed."""
_LONGEST_PAUSE, _BUSY_TABLES = 0.02, 200
"""With so many tables open, changes gather for these seconds and then share their round trips."""


class Snapshot(NamedTuple):
    table: Table
    rematch: Table | None
    clock: ClockReading
    shown: bool
    """One of its boards has shown this turn, so its clock has started."""
    chats: dict[str, Chat]
    """This has the chat of each room in which the table has a board."""

    @property
    def awaits_a_page(self) -> bool:
        table = self.table
        playing = table.stage is Stage.PLAYING and not dealer.awaits_engine(table)
        return playing and not self.shown and table.players[table.game.actor].on_touch


Listener = Callable[[Snapshot | None], None]
"""It gets None if there is no such game, or none that can be read."""


@dataclass(slots=True)
class _Watch:
    keys: list[str]
    """The next snapshot is likely to need these records."""
    listeners: list[Listener] = field(default_factory=list)
    rematch: str = ""
    unshown: tuple[int, float] | None = None
    """This turn has waited for its page since this time."""


class Watcher:
    """A table is read once for all its sockets, and by one task, so no state overtakes another."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._watches: dict[str, _Watch] = {}
        self._originals: dict[str, str] = {}
        """This has the id of a watched table under that of its rematch."""
        self._stale: set[str] = set()
        self._any_stale, self._any_watched = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for work in (self._follow_feed, self._keep_reading, self._give_up_on_silent_pages):
                tasks.create_task(work())

    def refresh(self, table_id: str) -> None:
        if table_id in self._watches:
            self._stale.add(table_id)
            self._any_stale.set()

    @contextmanager
    def listening(self, table_id: str, listener: Listener) -> Iterator[None]:
        """Call the listener with the table's state, soon and then after every change."""
        watch = self._watches.setdefault(table_id, _Watch(_keys(table_id, None)))
        watch.listeners.append(listener)
        self._any_watched.set()
        self.refresh(table_id)
        try:
            yield
        finally:
            watch.listeners.remove(listener)
            if not watch.listeners:
                del self._watches[table_id]
                self._originals.pop(watch.rematch, None)
                self._stale.discard(table_id)
            if not self._watches:
                self._any_watched.clear()

    async def _follow_feed(self) -> None:
        async for changed in self._store.feed.changes():
            for table_id in changed:
                self.refresh(table_id)
                self.refresh(self._originals.get(table_id, ""))
            await asyncio.sleep(_LONGEST_PAUSE * min(1, len(self._watches) / _BUSY_TABLES))
            await self._any_watched.wait()

    async def _keep_reading(self) -> None:
        while True:
            await self._any_stale.wait()
            self._any_stale.clear()
            watches = {table_id: self._watches[table_id] for table_id in self._stale}
            self._stale.clear()
            try:
                reader = self._store.reader()
                await reader.fetch(*{key for watch in watches.values() for key in watch.keys})
                for table_id, watch in watches.items():
                    snapshot = await _snapshot_if_readable(reader, table_id)
                    # A table that was closed and opened meanwhile is about to be read again.
                    if self._watches.get(table_id) is watch:
                        self._publish(table_id, watch, snapshot)
            except Exception as error:
                if not isinstance(error, Unavailable):
                    logger.exception("Cannot read the open tables")
                for table_id in watches:
                    self.refresh(table_id)
                await asyncio.sleep(POLL)

    def _publish(self, table_id: str, watch: _Watch, snapshot: Snapshot | None) -> None:
        watch.keys = _keys(table_id, snapshot)
        if snapshot and (rematch := snapshot.table.rematch) != watch.rematch:
            self._originals.pop(watch.rematch, None)
            watch.rematch, self._originals[rematch] = rematch, table_id
            self.refresh(table_id)  # The feed may have named the rematch while it was unknown.
        if not snapshot or not snapshot.awaits_a_page:
            watch.unshown = None
        elif not watch.unshown or watch.unshown[0] != snapshot.table.turn:
            watch.unshown = snapshot.table.turn, self._store.now()
        for listener in watch.listeners:
            listener(snapshot)

    async def _give_up_on_silent_pages(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            long_ago = self._store.now() - SHOWN_WITHIN
            for table_id, watch in list(self._watches.items()):
                if watch.unshown and watch.unshown[1] <= long_ago:
                    try:
                        await self._store.transact(partial(_to_chat, table_id, watch.unshown[0]))
                    except Exception as error:
                        logger.warning("Cannot hand table %s to its chat: %s", table_id, error)


async def _to_chat(table_id: str, turn: int, tx: Transaction) -> None:
    """Hand a turn that its page does not show to the chat, so that no page stops a clock."""
    snapshot = await _snapshot(tx, table_id)
    if snapshot and snapshot.awaits_a_page and snapshot.table.turn == turn:
        await presence.set_presence(tx, table_id, snapshot.table.game.actor, on_touch=False)


async def _snapshot_if_readable(reader: Transaction, table_id: str) -> Snapshot | None:
    try:
        return await _snapshot(reader, table_id)
    except Unavailable:
        raise
    except Exception:
        logger.exception("Cannot show table %s", table_id)
        return None


async def _snapshot(reader: Transaction, table_id: str) -> Snapshot | None:
    table = await reader.get(TABLE, table_id)
    if not table or not table.log:
        return None
    rematch = await reader.get(TABLE, table.rematch) if table.rematch else None
    timer = await reader.get(TIMER, table_id)
    shown = bool(timer and timer.is_running(table))
    rooms = [await reader.get(ROOM, placement.room) for placement in table.placements.values()]
    chats = {room.id: room.chat for room in rooms if room}
    return Snapshot(table, rematch, await read_clock(reader, table), shown, chats)


def _keys(table_id: str, last: Snapshot | None) -> list[str]:
    keys = [TABLE.key(table_id), TIMER.key(table_id)]
    for room, chat in last.chats.items() if last else ():
        keys += ROOM.key(room), UPTIME.key(chat.platform)
    return keys
