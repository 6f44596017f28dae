"""Take the presses of Ready, and close a pairing when both have come or its time is up."""

from collections.abc import Sequence
from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import ButtonData
from bot.chat.intents import NOBODY, Person
from bot.chat.screen import Answer, Refusal
from bot.delivery.posted import POSTED
from bot.rooms.rooms import ROOM
from bot.store.records import fingerprint
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.clock import LOOK_AGAIN_IN, uptime_of
from bot.tables.hooks import Hooks, tell_presence
from bot.tables.pairing import PAIRING, Outcome, Pairing, notice_id, paired
from bot.tables.storage import save_pairing, start_match
from bot.ui import newcomers
from bot.ui.context import JobContext, RequestContext
from core import Seat


async def press(request: RequestContext, data: ButtonData) -> Answer:
    tx = request.tx
    pairing = await tx.get(PAIRING, data.table)
    seat = pairing.table.seat_of(request.sender) if pairing else None
    if not pairing or seat is None or pairing.outcome not in (None, Outcome.BEGUN):
        raise Refusal(_("This pairing is no longer open."))
    if pairing.ready[seat]:
        return Answer()
    if await _has_left_the_group(request, pairing):
        return Answer(_("You have left that group, and so its tournament too."))
    ready = (seat is Seat.WHITE or pairing.ready[0], seat is Seat.BLACK or pairing.ready[1])
    table = pairing.table.with_player(seat, person=request.sender)
    pairing = replace(pairing, table=table, ready=ready)
    if not all(ready):
        save_pairing(tx, pairing)
        return Answer(echo=_("Waiting for your opponent."))
    for each in Seat:
        table = table.with_player(each, acted=tx.now)
    # The hash was shown before this press had an id, so that id can salt the dice.
    # It is hashed, since a stranger can export the salt and a platform's id may identify a person.
    salt = fingerprint(request.id, 16)
    await start_match(tx, await newcomers.noted(request, table), salt, request.hooks)
    await _close(tx, replace(pairing, outcome=Outcome.BEGUN), request.hooks)
    return Answer(echo=_("Game on!"))


async def _has_left_the_group(request: RequestContext, pairing: Pairing) -> bool:
    """Ask the platform and tell the features, since not every platform announces a leaver."""
    group = await request.tx.get(ROOM, pairing.table.room)
    if not group or await request.platform.is_member(group.chat, request.sender) is not False:
        return False
    await tell_presence(
        request.hooks, request.store, request.tx, group, request.sender, present=False
    )
    return True


async def check(context: JobContext, table_id: str) -> float | None:
    """Close a pairing whose time is up, or return when to look again."""

    async def decide(tx: Transaction) -> float | None:
        pairing = await tx.get(PAIRING, table_id)
        if not pairing or pairing.outcome:
            return None
        awaited = [seat for seat in Seat if not pairing.ready[seat]]
        if (left := max([await _time_left(tx, pairing, seat) for seat in awaited])) > 0:
            return tx.now + max(left, LOOK_AGAIN_IN)
        await _close(tx, replace(pairing, outcome=Outcome.MISSED), context.hooks)
        return None

    return await context.store.transact(decide)


async def _time_left(tx: Transaction, pairing: Pairing, seat: Seat) -> float:
    """Count a player's time in their platform's uptime, from the arrival of their message."""
    view = pairing.table.players[seat].view
    if not view or not (room := await tx.get(ROOM, view.room)):
        return 0
    posted = await tx.get(POSTED, notice_id(pairing.table.id, seat))
    if not posted or posted.first_sent is None:
        return LOOK_AGAIN_IN
    return posted.first_sent + pairing.limit - (await uptime_of(tx, room.chat.platform)).proven


async def _close(tx: Transaction, pairing: Pairing, hooks: Sequence[Hooks]) -> None:
    save_pairing(tx, pairing)
    for each in hooks:
        if each.pairing_closed:
            await each.pairing_closed(tx, pairing)


async def forget(store: Store, tx: Transaction, person: Person) -> None:
    """Take a person out of their pairings. The features that made them have called them off."""
    for table_id in await store.ranked(paired(person)):
        pairing = await tx.get(PAIRING, table_id)
        if pairing and (seat := pairing.table.seat_of(person)) is not None:
            table = pairing.table.with_player(seat, person=NOBODY, view=None)
            save_pairing(tx, replace(pairing, table=table))
        for seat in Seat:
            posted = await tx.get(POSTED, notice_id(table_id, seat))
            if posted and (not pairing or pairing.table.seat_of(person) is seat):
                tx.drop(POSTED, notice_id(table_id, seat))
        tx.unrank(paired(person), table_id)
