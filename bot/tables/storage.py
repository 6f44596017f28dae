"""Save a table with all that follows from its change, and find tables again."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.base.time import DAY, MINUTE
from bot.chat.intents import Chat, Person
from bot.rooms.rooms import Room, move_room
from bot.store.job_queue import JobKind
from bot.store.records import Kind, NewerData
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables import dealer
from bot.tables.clock import CLOCK, charged
from bot.tables.hooks import Hooks
from bot.tables.pairing import (
    PAIRING,
    PAIRING_KEPT_FOR,
    READY_BY,
    Outcome,
    Pairing,
    notice_id,
    paired,
)
from bot.tables.table import TABLE, Placement, Stage, Table, Viewer
from core import Seat

PAINT = JobKind("paint")
THINK = JobKind("think")

_ENGINE_PATIENCE = 3.0
"""The board waits this many seconds for the engine, so that both plays cost one edit."""
FOLLOW_TOUCH_EVERY = 2 * MINUTE
"""While everybody plays on touch boards, the chat's board is at most this far behind."""
_KEEP_UNPLAYED = 7 * DAY
_ACTIVE_FOR = 2 * MINUTE
TABLE_ID = Kind("message", str)
"""This says which table a message shows, and is kept under `message_key`."""


async def start_match(tx: Transaction, table: Table, salt: str, hooks: Sequence[Hooks]) -> None:
    """Begin and save the match at a table with two players. A job may call this as a request does.

    The salt goes into the dice, so it should be something that nobody knew with the seed.
    """
    await save(tx, dealer.begin(table, salt), hooks)


async def save(tx: Transaction, table: Table, hooks: Sequence[Hooks]) -> None:
    """Write a table with its indexes, and schedule the engine and the painter as it needs."""
    table = _discreet(await charged(tx, table))
    if table.log and not table.is_live and not table.ended:
        table = await _closed(tx, table, hooks)
    tx.put(TABLE, table.id, table, keep_for(table))
    _index(tx, table)
    thinking = dealer.awaits_engine(table)
    if thinking:
        tx.schedule(THINK.of(table.id))
    wait = FOLLOW_TOUCH_EVERY if table.on_touch else thinking * _ENGINE_PATIENCE
    for viewer in table.placements:
        tx.schedule(PAINT.of(board_id(table.id, viewer)), tx.now + wait)


def _discreet(table: Table) -> Table:
    """Take the usernames out of a table of strangers, so that no picture or file can show one."""
    if not table.strangers:
        return table
    players = (replace(each, person=replace(each.person, handle="")) for each in table.players)
    return replace(table, players=tuple(players))


async def _closed(tx: Transaction, table: Table, hooks: Sequence[Hooks]) -> Table:
    # An edit would tell nobody who won.
    if table.shared and (table.in_private or table.match.winner is not None):
        table = replace(table, shared=table.shared.anew())
    table = replace(table, ended=tx.now)
    for each in hooks:
        if each.table_closed:
            table = await each.table_closed(tx, table)
    tx.schedule(CLOCK.of(table.id))  # which clears its timer away
    for player in table.players:
        if not player.person.is_bot:
            tx.rank(past(table.room, player.person), table.id, tx.now)
            tx.rank(past(None, player.person), table.id, tx.now)
    return table


def _index(tx: Transaction, table: Table) -> None:
    # Being named in a challenge commits a person to nothing.
    seated = table.players if table.log else table.players[:1]
    scores = {_live(player.person.id): tx.now for player in seated if not player.person.is_bot}
    for viewer, view in table.placements.items():
        elsewhere = table.on_touch or (viewer is None and table.in_private)
        active = table.stage is Stage.PLAYING and not elsewhere
        scores[_live(view.room)] = tx.now if active else table.created - _ACTIVE_FOR
    for index, score in scores.items():
        if table.is_live:
            tx.rank(index, table.id, score)
        else:
            tx.unrank(index, table.id)
    if not table.log:
        index_names(tx, table)


def index_names(tx: Transaction, table: Table) -> None:
    """List a challenge under each person whom it names, so that `/forget` finds it."""
    for player in table.players:
        if player.person.id and not player.person.is_bot:
            tx.rank(named_in(player.person), table.id, tx.now, _KEEP_UNPLAYED)


def save_pairing(tx: Transaction, pairing: Pairing) -> None:
    """Write a pairing, and schedule its two messages and the end of its wait."""
    table, waiting = _discreet(pairing.table), pairing.outcome is None
    tx.put(PAIRING, table.id, replace(pairing, table=table), None if waiting else PAIRING_KEPT_FOR)
    for seat in Seat:
        tx.schedule(PAINT.of(notice_id(table.id, seat)))
        if table.person(seat).id:
            tx.rank(paired(table.person(seat)), table.id, tx.now, _KEEP_UNPLAYED)
    if waiting:
        tx.schedule(READY_BY.of(table.id), tx.now + pairing.limit)


async def call_off(tx: Transaction, table_id: str) -> Pairing | None:
    """Withdraw a pairing that still waits for its players, and return it. No hook is told."""
    pairing = await tx.get(PAIRING, table_id)
    if not pairing or pairing.outcome:
        return None
    save_pairing(tx, replace(pairing, outcome=Outcome.CALLED_OFF))
    return pairing


def reseat(tx: Transaction, table: Table, seat: Seat, view: Placement | None) -> Table:
    """Give a player's own board another place, or take it away."""
    if old := table.players[seat].view:
        tx.unrank(_live(old.room), table.id)
    return table.with_player(seat, view=view)


async def return_to_group(tx: Transaction, table: Table) -> None:
    """Bring both players of a live table back to its group's board."""
    for seat in Seat:
        table = reseat(tx, table, seat, None)
    await save(tx, replace(table, began_in_private=False), hooks=())


def keep_for(table: Table) -> int | None:
    """Return how long to keep a table. Only a challenge that came to nothing expires."""
    return None if table.is_live or table.log else _KEEP_UNPLAYED


async def live_ids(store: Store, owner_id: str) -> list[str]:
    """List a room's or a person's challenges and running matches, the latest to change first."""
    return await store.ranked(_live(owner_id))


async def count_live(store: Store, owner_id: str) -> int:
    return await store.size(_live(owner_id))


async def count_active_boards(store: Store, room: str, now: float) -> int:
    return await store.size(_live(room), least=now - _ACTIVE_FOR + 1)


async def load(tx: Transaction, ids: list[str]) -> list[Table]:
    await tx.fetch(*map(TABLE.key, ids))
    tables = []
    for table_id in ids:
        # One table that we cannot read must not keep its players from their others.
        with suppress(NewerData):
            tables.append(await tx.get(TABLE, table_id))
    return [table for table in tables if table]


async def tables_of(store: Store, tx: Transaction, room: str, person: Person) -> list[Table]:
    """List a person's running matches that have a board in this room."""
    tables = await load(tx, await live_ids(store, person.id))
    return [table for table in tables if table.log and is_shown_in(table, room)]


def is_shown_in(table: Table, room: str) -> bool:
    return any(view.room == room for view in table.placements.values())


def repaint(tx: Transaction, table_ids: Iterable[str]) -> None:
    """Schedule all boards of these tables. One that is missing or up to date costs no message."""
    for table_id in table_ids:
        for viewer in (None, *Seat):
            tx.schedule(PAINT.of(board_id(table_id, viewer)))


async def follow_migration(store: Store, tx: Transaction, old: Chat, new_id: str) -> None:
    """Move a room to its group's new id, and repaint its boards, as messages stay behind."""
    if room := await move_room(tx, old, new_id):
        repaint(tx, await live_ids(store, room.id))


def _live(owner_id: str) -> str:
    return f"live:{owner_id}"


def unshown(room: str) -> str:
    """Name the index of the finished tables, and other messages, that a room has refused."""
    return f"unshown:{room}"


def past(room: str | None, person: Person) -> str:
    """Name the index of a person's matches that are over, in one room or everywhere."""
    return f"past:{room}:{person.id}" if room else f"past:{person.id}"


def named_in(person: Person) -> str:
    """Name the index of the challenges that hold a person's name, for `/forget` to find."""
    return f"named:{person.id}"


def board_id(subject_id: str, viewer: Viewer) -> str:
    return subject_id if viewer is None else f"{subject_id}.{viewer.value}"


def parse_board_id(text: str) -> tuple[str, Viewer]:
    subject_id, _, seat = text.partition(".")
    return subject_id, Seat(int(seat)) if seat else None


def message_key(room: Room, message: str) -> str:
    """Return a message's key. It has a group's id, since a new id numbers messages afresh."""
    return f"{room.id}:{'' if room.chat.private else room.chat.id}:{message}"
