"""Save an event with all that follows from its change, and find events again."""

from dataclasses import replace

from bot.base.time import DAY
from bot.chat.intents import Person
from bot.features.tournament.event import EVENT, Event, Phase
from bot.features.tournament.news import news_for_all
from bot.features.tournament.standings import champion, is_decided, tallies
from bot.rooms.rooms import live_events_in, titles
from bot.store.job_queue import JobKind
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.storage import PAINT

ADVANCE = JobKind("event")
CARD, CHAMPION, NOTICE = "event", "champion", "entrant"
"""These are the kinds of message that an event has."""
_LATEST = 20
_KEEP_UNPLAYED = 7 * DAY
REMEMBERED_FOR = 90 * DAY
"""An event's messages are remembered this long after their last change."""


async def save(tx: Transaction, event: Event, card_in: float | None = 0) -> None:
    """Write an event, and end it if that was its last result.

    Its card follows within `card_in` seconds, so that many changes cost the group one edit.
    With None, the card is left as it is.
    """
    old = await tx.get(EVENT, event.id)
    if event.phase is Phase.RUNNING and is_decided(event):
        event = replace(event, phase=Phase.FINISHED)
    if not event.is_live and not event.ended:
        event, card_in = _closed(tx, event), 0
    put(tx, _notify_entrants(tx, old, event))
    if event.is_forming:
        tx.rank(live_events_in(event.card.room), event.id, event.created)
        tx.schedule(ADVANCE.of(event.id))
    elif event.is_live and (due := event.next_round_at) is not None:
        tx.schedule(ADVANCE.of(event.id), max(due, tx.now))
    if card_in is not None:
        paint(tx, CARD, event.id, within=card_in)


def put(tx: Transaction, event: Event) -> None:
    tx.put(EVENT, event.id, event, None if event.is_live or event.rounds else _KEEP_UNPLAYED)


def _closed(tx: Transaction, event: Event) -> Event:
    room = event.card.room
    tx.unrank(live_events_in(room), event.id)
    if event.rounds:
        tx.rank(past_in(room), event.id, tx.now)
    if event.phase is Phase.FINISHED:
        paint(tx, CHAMPION, event.id)
    if (winner := champion(event)) is not None and tallies(event)[winner].has_played:
        tx.rank(titles(room, event.entrants[winner].person), event.id, tx.now)
    return replace(event, ended=tx.now, panel="")


def _notify_entrants(tx: Transaction, old: Event | None, event: Event) -> Event:
    """Repaint the private message of each entrant who has news.

    News that is worth a notification needs a new message, which the event that is returned notes.
    """
    before = {}
    if old:
        before = dict(zip((each.view for each in old.entrants), news_for_all(old), strict=True))
    moved = old is not None and old.starts != event.starts
    for player, news in enumerate(news_for_all(event)):
        view = event.entrants[player].view
        if view in before and before[view] != news and news.notifies:
            event = event.with_entrant(player, view=view.anew())
        if before.get(view) != news or moved:
            paint(tx, NOTICE, event.id, view.room)
    for room in {view.room for view in before} - {each.view.room for each in event.entrants}:
        paint(tx, NOTICE, event.id, room)
    return event


def paint(tx: Transaction, *message: str, within: float = 0) -> None:
    """Have a message painted within so many seconds. It is named as for `message_id`."""
    tx.schedule(PAINT.of(message_id(*message)), tx.now + within)


def message_id(*parts: str) -> str:
    """Name a message by its kind and its event's id. A notice adds the id of its private room."""
    return "-".join(parts)


async def load(tx: Transaction, ids: list[str]) -> list[Event]:
    await tx.fetch(*map(EVENT.key, ids))
    return [event for each in ids if (event := await tx.get(EVENT, each))]


async def live_events(store: Store, tx: Transaction, room: str) -> list[Event]:
    """List a group's events that are forming or running, the newest first."""
    events = await load(tx, await store.ranked(live_events_in(room)))
    return [event for event in events if event.is_live]


async def latest_of(store: Store, tx: Transaction, person: Person) -> list[Event]:
    """List the live events that a person has entered, among the latest that they came to."""
    events = await load(tx, await store.ranked(events_of(person), count=_LATEST))
    return [each for each in events if each.is_live and each.place_of(person) is not None]


def past_in(room: str) -> str:
    return f"events:past:{room}"


def events_of(person: Person) -> str:
    """Name the index of the events that a person has organised, or asked to join in their group."""
    return f"events:{person.id}"
