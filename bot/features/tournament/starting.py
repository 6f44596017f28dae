"""Take an event to its start: its set time, its check-in, and the draw of its players."""

import random
from dataclasses import replace

from bot.features.tournament.event import FEWEST, STANDS_FOR, Entrant, Event, Phase
from bot.features.tournament.storage import save
from bot.rooms.rooms import ROOM
from bot.store.transaction import Transaction
from bot.tables.clock import LOOK_AGAIN_IN, Uptime, uptime_of

_WORTH_TELLING = 30
"""The card's start is put back once downtime has delayed it by so many seconds."""


async def set_for(tx: Transaction, event: Event, starts: float | None) -> Event:
    """Set an event's start. If that is soon, its check-in opens at once."""
    event = replace(event, phase=Phase.OPEN, starts=starts)
    if starts is None:
        return replace(event, created=tx.now)
    event = replace(event, check_in_from=starts - event.check_in_lasts)
    return await _checking_in(tx, event, starts) if event.check_in_from <= tx.now else event


async def advance(tx: Transaction, event: Event) -> float | None:
    """Do what has come due in an event that is forming, and return when to look again."""
    if event.starts is None:
        if tx.now < event.created + STANDS_FOR:
            return event.created + STANDS_FOR
        await save(tx, replace(event, phase=Phase.EXPIRED))
        return None
    if event.phase is Phase.CHECK_IN:
        return await _close_check_in(tx, event, event.starts)
    if (late := tx.now - event.check_in_from) < 0:
        return event.check_in_from
    # If we were down when it should have opened, it still lasts its whole time.
    opened = await _checking_in(tx, event, event.starts + late * (late > _WORTH_TELLING))
    await save(tx, replace(opened, card=event.card.anew(), panel=""))
    return None


async def _close_check_in(tx: Transaction, event: Event, starts: float) -> float | None:
    uptime = await _uptime(tx, event)
    if (left := event.check_in_ends - uptime.proven) > 0:
        if uptime.is_up(tx.now) and tx.now + left > starts + _WORTH_TELLING:
            await save(tx, replace(event, starts=tx.now + left))
        return tx.now + max(left, LOOK_AGAIN_IN)
    if len(players := await able_to_play(tx, event)) < FEWEST:
        await save(tx, replace(event, phase=Phase.TOO_FEW, card=event.card.anew()))
    else:
        await begin(tx, event, players)
    return None


async def able_to_play(tx: Transaction, event: Event) -> list[Entrant]:
    """List the entrants to whom we can write, and who have checked in if there is a check-in."""
    shut_out = await unreachable(tx, event)
    return [
        each
        for each in event.entrants
        if each not in shut_out and (event.phase is Phase.OPEN or event.has_checked_in(each))
    ]


async def unreachable(tx: Transaction, event: Event) -> list[Entrant]:
    await tx.fetch(*(ROOM.key(each.view.room) for each in event.entrants))
    rooms = [await tx.get(ROOM, each.view.room) for each in event.entrants]
    return [
        each for each, room in zip(event.entrants, rooms, strict=True) if not room or room.closed
    ]


async def begin(tx: Transaction, event: Event, players: list[Entrant]) -> None:
    """Draw lots for the players' order. A job then pairs the first round, and shows the card."""
    drawn = tuple(random.sample(players, len(players)))
    await save(tx, replace(event, phase=Phase.RUNNING, entrants=drawn, panel=""), card_in=None)


async def _checking_in(tx: Transaction, event: Event, starts: float) -> Event:
    ends = (await _uptime(tx, event)).at(tx.now) + starts - tx.now
    return replace(event, phase=Phase.CHECK_IN, starts=starts, check_in_ends=ends)


async def _uptime(tx: Transaction, event: Event) -> Uptime:
    return await uptime_of(tx, (await tx.need(ROOM, event.card.room)).chat.platform)
