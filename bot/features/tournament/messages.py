"""Tell the painter what an event's messages must show."""

from dataclasses import replace

from bot.delivery.posted import POSTED, MessagePlan, plan_for
from bot.features.tournament import card, notices, storage
from bot.features.tournament.event import EVENT, Event
from bot.features.tournament.storage import CARD, CHAMPION, NOTICE, REMEMBERED_FOR
from bot.rooms.rooms import ROOM
from bot.store.transaction import Transaction
from bot.tables.table import TABLE, Placement
from bot.ui.context import JobContext


async def plan(context: JobContext, reader: Transaction, message_id: str) -> MessagePlan | None:
    kind, _dash, rest = message_id.partition("-")
    event_id, _dash, room = rest.partition("-")
    if kind not in (CARD, CHAMPION, NOTICE):
        return None
    await reader.fetch(EVENT.key(event_id), POSTED.key(message_id))
    if not (event := await reader.get(EVENT, event_id)):
        return None
    shown = [ROOM.key(room)] if room else [TABLE.key(each.table) for each in event.undecided]
    await reader.fetch(ROOM.key(event.card.room), *shown)
    if not (group := await reader.get(ROOM, event.card.room)):
        return None
    if kind == NOTICE:
        return await _notice(reader, message_id, event, room, group.zone)
    if kind == CHAMPION:
        below = replace(event.card, postings=0)
        return await plan_for(
            reader, message_id, below, lambda: card.champion(event), REMEMBERED_FOR
        )
    around = await card.surroundings(reader, event, *context.locate(group, event.card.thread))
    return await plan_for(
        reader, message_id, event.card, lambda: card.card(event, around, group.zone), REMEMBERED_FOR
    )


async def _notice(
    reader: Transaction, message_id: str, event: Event, room: str, zone: str
) -> MessagePlan | None:
    player = next((at for at, each in enumerate(event.entrants) if each.view.room == room), None)
    if player is not None:
        view = event.entrants[player].view
    elif (posted := await reader.get(POSTED, message_id)) and posted.message:
        view = Placement(room, postings=posted.postings)
    else:
        return None
    notice = await plan_for(
        reader, message_id, view, lambda: notices.notice(event, player, zone), REMEMBERED_FOR
    )
    # The card tells those to whom we cannot write.
    return notice and replace(notice, if_refused=storage.message_id(CARD, event.id))
