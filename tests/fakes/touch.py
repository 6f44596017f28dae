"""Runs the touch board beside the Telegram double."""

import asyncio
import socket
from contextlib import asynccontextmanager

from bot.app.touch import serving_touch
from bot.tables.clock import UPTIME, Uptime, uptime_of
from bot.tables.storage import live_ids
from bot.tables.table import TABLE
from core import Seat
from tests.fakes import telegram
from tests.fakes.arranging import put_position
from tests.fakes.telegram.host import settings


def free_port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


def on_a_free_port():
    """Give the settings of a touch board with no proxy in front of it."""
    port = free_port()
    return {"nardy_public_url": f"http://127.0.0.1:{port}", "nardy_touch_listen": str(port)}


@asynccontextmanager
async def venue(store, *, main_web_app=True, **changes):
    """Give a Telegram group whose bot has a touch board at `venue.url`."""
    changes = on_a_free_port() | changes
    async with telegram.venue(store, main_web_app=main_web_app, **changes) as group:
        group.settings = settings(group.api, **changes)
        async with serving_touch(group.settings, store, [group._telegram]):
            group.url = changes["nardy_public_url"]
            yield group


async def begin(group, words="", host="Ann", guest="Bob"):
    """Start a match in the group, and give its table's id. The host has White."""
    earlier = await _live_tables(group, host)
    await group.say(host, f"/play {words}".strip())
    await group.tap(guest, "Accept")
    [table_id] = await _live_tables(group, host) - earlier
    return table_id


async def begin_in_private(group):
    await group.say("Ann", "/play", private=True)
    table_id = await only_table(group, "Ann")
    await group.say("Bob", f"/join {(await stored(group, table_id)).code}", private=True)
    await group.tap("Bob", "Accept", private=True)
    return table_id


async def only_table(group, name):
    [table_id] = await _live_tables(group, name)
    return table_id


async def _live_tables(group, name):
    return set(await live_ids(group._store, f"telegram:{group.user(name).id}"))


async def play_in_the_chat(group, table_id):
    """Have the player on turn tap the first move button until their turn is over."""
    before = table = await stored(group, table_id)
    while table.turn == before.turn:
        await group.tap(table.person(table.game.actor).name, (await group.board()).moves[0])
        table = await stored(group, table_id)
    return table


async def stored(group, table_id):
    return await group._store.get(TABLE, table_id)


async def until_it_changes(group, table):
    async with asyncio.timeout(60):
        async for _changed in group._store.feed.changes():
            if (await stored(group, table.id)).turn != table.turn:
                return


async def arrange(group, table_id, position, roll=None, turn=Seat.WHITE):
    """Put a position on a live board, with the side on turn first, and give the table."""
    await put_position(group._store, table_id, position, roll, turn)
    await group.settle()
    return await stored(group, table_id)


async def pass_time(group, clock, seconds):
    """Let time pass with the bot up, and have it do what has come due."""
    store = group._store
    lost = (await uptime_of(store.reader(), "telegram")).lost

    async def beat(tx):
        await tx.get(UPTIME, "telegram")
        tx.put(UPTIME, "telegram", Uptime(tx.now, lost))

    clock.skip(seconds)
    await store.transact(beat)
    store.jobs.changed.set()
    await group.settle()
