"""Saving a table with all that follows from its change, and finding tables again."""

from dataclasses import replace

from bot.club import dice, results
from bot.club.rooms import move_room
from bot.play.dealer import awaits_engine
from bot.play.intents import Chat, Person
from bot.play.jobs import Job
from bot.play.table import TABLE, Table
from bot.play.terms import DAY
from bot.store.store import Store
from bot.store.transaction import Transaction

_ENGINE_PATIENCE = 3.0
"""Seconds for which the board waits for the engine, so that both plays cost one edit."""
_KEEP_UNPLAYED = 7 * DAY
_MOST_LOADED = 20


async def save(tx: Transaction, table: Table) -> None:
    if table.log and not table.is_live and not table.ended:
        table = await results.enter(tx, replace(table, ended=tx.now))
        await dice.count_rolls(tx, table)
    tx.put(TABLE, table.id, replace(table, edition=table.edition + 1), keep_for(table))
    people = [player.person for player in table.players if table.log and not player.person.is_bot]
    for index in [_live(table.room), *(_live(table.room, person) for person in people)]:
        if table.is_live:
            tx.rank(index, table.id, tx.now)
        else:
            tx.unrank(index, table.id)
    for person in [] if table.is_live else people:
        tx.rank(past(table.room, person), table.id, table.ended)
        tx.rank(past(None, person), table.id, table.ended)
    if not awaits_engine(table):
        tx.schedule(Job.PAINT.of(table.id))
    else:
        tx.schedule(Job.THINK.of(table.id))
        tx.schedule(Job.PAINT.of(table.id), tx.now + _ENGINE_PATIENCE)


def keep_for(table: Table) -> int | None:
    """A challenge that came to nothing is forgotten; a match is kept."""
    return None if table.is_live or table.log else _KEEP_UNPLAYED


async def live_ids(store: Store, room: str, person: Person | None = None) -> list[str]:
    """A room's challenges and matches, or a person's matches in it: the latest to change first."""
    return await store.ranked(_live(room, person))


async def load(tx: Transaction, ids: list[str]) -> list[Table]:
    tables = [await tx.get(TABLE, table_id) for table_id in ids[:_MOST_LOADED]]
    return [table for table in tables if table]


async def tables_of(store: Store, tx: Transaction, room: str, person: Person) -> list[Table]:
    return await load(tx, await live_ids(store, room, person))


async def past_ids(store: Store, room: str, person: Person, count: int) -> list[str]:
    """A person's matches that are over, the latest first."""
    return await store.ranked(past(room, person), count=count)


async def follow_migration(store: Store, tx: Transaction, old: Chat, new_id: str) -> None:
    """Messages stay behind in the old chat, so every board is painted again."""
    if room := await move_room(tx, old, new_id):
        for table_id in await live_ids(store, room.id):
            tx.schedule(Job.PAINT.of(table_id))


def _live(room: str, person: Person | None = None) -> str:
    return f"live:{room}:{person.id}" if person else f"live:{room}"


def past(room: str | None, person: Person) -> str:
    """The index of a person's matches that are over: in one room, or everywhere."""
    return f"past:{room}:{person.id}" if room else f"past:{person.id}"
