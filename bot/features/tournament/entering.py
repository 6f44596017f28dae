"""Let people into an event and out of it: joining, checking in, withdrawing and being forgotten."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.intents import NOBODY, Person
from bot.chat.screen import Answer, Refusal
from bot.delivery.posted import POSTED
from bot.features.tournament import rounds
from bot.features.tournament.event import ROUND_ROBIN, Entrant, Event, Phase, Status
from bot.features.tournament.standings import contenders
from bot.features.tournament.storage import (
    CARD,
    NOTICE,
    events_of,
    latest_of,
    live_events,
    load,
    message_id,
    paint,
    put,
    save,
)
from bot.rooms.rooms import ROOM, Room, private_rooms, titles
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables import dealer
from bot.tables.storage import load as load_tables
from bot.tables.table import Placement
from bot.ui import private_chats
from bot.ui.context import RequestContext
from core.actions import Forfeit

JOINS_GATHER_FOR = 2
CHECK_INS_GATHER_FOR = 60
"""The card waits so many seconds after one person's press, to show others' in the same edit."""


async def join(request: RequestContext, event: Event) -> Answer:
    """Enter the sender, check them in, or bring them back. It never takes them out."""
    tx, sender = request.tx, request.sender
    player = event.place_of(sender)
    _check_room_for(event, player)
    tx.rank(events_of(sender), event.id, tx.now)
    if request.chat.private:
        group = await tx.need(ROOM, event.card.room)
        if await request.platform.is_member(group.chat, sender) is False:
            raise Refusal(_("Only the members of its group can play in that tournament."))
    reachable = await private_chats.known(request, sender)
    if not (chat := reachable or await private_chats.of_sender(request)):
        return private_chats.invitation(request, f"tournament_join_{event.id}")
    if player is None:
        # Its message is posted anew, even if they have joined and left before.
        entrant = Entrant(sender, replace(chat, postings=int(tx.now)), tx.now)
        await save(tx, replace(event, entrants=(*event.entrants, entrant)), JOINS_GATHER_FOR)
        return _welcome(request, event, _("You are in."))
    old = event.entrants[player]
    checks_in = event.phase is Phase.CHECK_IN and not event.has_checked_in(old)
    if reachable and old.status is Status.IN and not checks_in:
        await save(tx, event, JOINS_GATHER_FOR)  # The card may say that we cannot write to them.
        return Answer(_("You are already in."))
    view = old.view if reachable else Placement(chat.room, postings=old.view.postings + 1)
    event = event.with_entrant(player, view=view, confirmed=tx.now, status=Status.IN)
    await save(tx, event, CHECK_INS_GATHER_FOR if checks_in and reachable else JOINS_GATHER_FOR)
    return _welcome(request, event, _("You have checked in.") if checks_in else _("You are in."))


def _welcome(request: RequestContext, event: Event, text: str) -> Answer:
    if request.chat.private:
        return Answer(echo=text)
    return Answer(" ".join([text, _("Your pairings will come in our private chat.")]))


def may_enter(event: Event, player: int | None) -> bool:
    """Say whether a newcomer, or an entrant who is away, would still have something to play."""
    if event.phase is not Phase.RUNNING:
        return event.is_forming
    if player is None:
        return max(len(event.rounds), 1) < event.lives
    if event.entrants[player].status is Status.REMOVED:
        return False
    return player in contenders(event.with_entrant(player, status=Status.IN))


def _check_room_for(event: Event, player: int | None) -> None:
    if not event.is_live:
        raise Refusal(_("That tournament is over. /tournament starts a new one."))
    if player is None and len(event.entrants) >= event.most_players:
        raise Refusal(_("It is full: this format takes {n} players.").format(n=event.most_players))
    if may_enter(event, player):
        return
    if player is not None:
        raise Refusal(_("You are out of this tournament."))
    if event.lives > 1:
        raise Refusal(_("Late entry closed when round {n} began.").format(n=event.lives))
    raise Refusal(_("It has begun, and this format takes no late entries."))


def still_in(event: Event) -> list[int]:
    """List the entrants who have anything to withdraw from. One who is out keeps their place."""
    if not event.is_live:
        return []
    return event.present if event.lives == ROUND_ROBIN else contenders(event)


async def leave(request: RequestContext, event: Event, player: int) -> None:
    """Withdraw the sender. A match that they are playing is lost, as if they had resigned it."""
    own = [each.table for each in event.undecided if player in each.players]
    await take_out(request.tx, event, player, Status.WITHDRAWN)
    for table in await load_tables(request.tx, own):
        if table.is_live and (seat := table.seat_of(request.sender)) is not None:
            await request.save(dealer.act(table, Forfeit(seat)))


async def take_out(tx: Transaction, event: Event, player: int, status: Status) -> None:
    await save(tx, await _without(tx, event, player, status), JOINS_GATHER_FOR)


async def _without(tx: Transaction, event: Event, player: int, status: Status) -> Event:
    if not event.is_forming:
        return await rounds.without(tx, event, player, status)
    return replace(event, entrants=event.entrants[:player] + event.entrants[player + 1 :])


async def note_presence(
    store: Store, tx: Transaction, room: Room, person: Person, present: bool
) -> None:
    """Withdraw someone who has left the group. If they have blocked us, the card says so."""
    if present:
        return
    if room.chat.private:
        for event in await latest_of(store, tx, person):
            paint(tx, CARD, event.id)
    for event in await live_events(store, tx, room.id):
        if (player := event.place_of(person)) is not None and player in still_in(event):
            await take_out(tx, event, player, Status.WITHDRAWN)


async def forget(store: Store, tx: Transaction, person: Person) -> None:
    """Withdraw a person, and leave “?” in their place. The others' results stand."""
    ids, rooms = await store.ranked(events_of(person)), await store.ranked(private_rooms(person.id))
    for event in await load(tx, ids):
        if (player := event.place_of(person)) is not None and player in still_in(event):
            event = await _without(tx, event, player, Status.WITHDRAWN)
        if (player := event.place_of(person)) is not None:
            event = event.with_entrant(player, person=NOBODY, view=Placement(""))
        if event.organiser.id == person.id:
            event = replace(event, organiser=NOBODY)
        if event.is_live:
            await save(tx, event)
        else:
            put(tx, event)
        tx.unrank(titles(event.card.room, person), event.id)
    for event_id in ids:
        tx.unrank(events_of(person), event_id)
        for room in rooms:
            tx.drop(POSTED, message_id(NOTICE, event_id, room))
