"""Where a table's messages go."""

from collections.abc import Mapping
from dataclasses import replace

from bot.adapters.platform import Held, Platform
from bot.club.rooms import ROOM
from bot.play.intents import Chat
from bot.play.table import Table
from bot.store.records import UnreadableRecord
from bot.store.store import Store

Platforms = Mapping[str, Platform]

_LEAVE_FOR = 20.0


async def place_of(store: Store, platforms: Platforms, table: Table) -> tuple[Platform, Chat]:
    room = await store.get(ROOM, table.room)
    if not room:
        raise UnreadableRecord(f"{ROOM.key(table.room)} is missing")
    if room.chat.platform not in platforms:
        # Another process may run that platform, or this one after a restart.
        raise Held(_LEAVE_FOR)
    return platforms[room.chat.platform], replace(room.chat, thread=table.thread)
