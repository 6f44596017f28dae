"""Answer `/tournament` and an event's buttons, by working out which event and act are meant."""

import re
from dataclasses import replace

from bot.base.language import _, mark
from bot.base.time import MINUTE
from bot.chat.buttons import BROKEN, ButtonData
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal, Screen
from bot.features.tournament import browsing, entering, notices, organising
from bot.features.tournament.event import EVENT, Event
from bot.features.tournament.storage import events_of, latest_of, live_events, save
from bot.tables.pairing import PAIRING
from bot.tables.storage import save_pairing
from bot.ui import quotas
from bot.ui.context import RequestContext
from bot.ui.parse_terms import tidy

_ON_AN_EVENT = re.compile(r"(show|results|join|leave) ([0-9a-f]{12})(?: ([0-9]{1,4}))?")
_LIST = re.compile(r"(?:past|list|history|all)(?: ([0-9]{1,4}))?")
_NEW = re.compile(r"^new\b(?! york)|\bnew$")
_ACTS = {"join", "leave", "start", "cancel", "remove"}
_PANEL = re.compile(r"[a-z]*|(?:day=7[0-9]{5}|remove=[0-9]{1,2}|confirm=[0-9a-f]{12})")
_PUBLIC_PAGES = quotas.Quota(
    "event pages", 7, MINUTE, mark("Too many presses: the limit is {most} a minute. Wait a little.")
)
"""Where the whole group sees every answer, each page costs one of the group's few messages."""


async def tournament(request: RequestContext, command: Command) -> Answer:
    if command.pressed and not (request.chat.private or request.platform.private_replies):
        await quotas.spend(request, _PUBLIC_PAGES)
    if found := _ON_AN_EVENT.fullmatch(command.words):
        return await _on_an_event(request, found[1], await _event(request, found[2]), found[3])
    words = " ".join(tidy(command.words).split()).rstrip(".!").replace("withdraw", "leave")
    if found := _LIST.fullmatch(words):
        return Answer(screen=await browsing.listing(request, int(found[1] or 1)), private=True)
    if request.chat.private:
        return await _in_private(request, words)
    live = await live_events(request.store, request.tx, request.room.id)
    if words in _ACTS:
        return await _act(request, command, words, live)
    own = [each for each in live if each.organiser.id == request.sender.id and each.is_forming]
    rest = _NEW.sub(" ", words)
    if rest != words or not live or (words and not own):
        return await organising.create(request, rest, live)
    if words:
        return await organising.amend(request, _at_the_bottom(own[0]), words, pressed=False)
    if len(live) > 1:
        return Answer(screen=await browsing.listing(request), private=True)
    return await _show(request, live[0])


async def press(request: RequestContext, data: ButtonData) -> Answer:
    event = await _event(request, data.table)
    act, _space, detail = data.detail.partition(" ")
    match act:
        case "join" | "checkin":
            return await entering.join(request, event)
        case "leave":
            return await _leave(request, event)
        case "withdraw" | "stay" if detail != request.owner:
            raise Refusal(_("This question is for someone else."))
        case "withdraw":
            await entering.leave(request, event, _own_place(request, event))
            return Answer(screen=Screen((_("You have withdrawn."),)), private=True, replaces=True)
        case "stay":
            _own_place(request, event)
            return Answer(screen=Screen((_("You are still in."),)), private=True, replaces=True)
    await organising.check_in_charge(request, event)
    return await _organise(request, event, act, detail)


async def _organise(request: RequestContext, event: Event, act: str, detail: str) -> Answer:
    panel, _space, words = detail.partition(" ")
    match act:
        case "set" if _PANEL.fullmatch(panel):
            return await organising.amend(request, replace(event, panel=panel), words, pressed=True)
        case "at" if re.fullmatch("[0-9]{1,10}", detail):
            return await organising.set_start(request, event, int(detail))
        case "start":
            return await organising.start(request, event)
        case "remove":
            return await organising.remove(request, event, event.place_by_key(detail))
        case "cancel":
            return await organising.cancel(request, event)
    raise Refusal(_(BROKEN))


async def _event(request: RequestContext, event_id: str) -> Event:
    """Load an event for its group, or in private for someone who came to it from there."""
    event = await request.tx.get(EVENT, event_id)
    if event and event.card.room == request.room.id:
        return event
    known = await request.store.place(events_of(request.sender), event_id) is not None
    if not event or not known or not request.chat.private:
        raise Refusal(_("That tournament is not here. /tournament shows what is on."))
    return event


async def _on_an_event(request: RequestContext, act: str, event: Event, page: str | None) -> Answer:
    if act == "join":
        return await entering.join(request, event)
    if act == "leave":
        return await _leave(request, event)
    if act == "results":
        return Answer(screen=await browsing.results(request, event, int(page or 1)), private=True)
    return await _show(request, event)


async def _show(request: RequestContext, event: Event) -> Answer:
    """Bring a live card to the bottom of its group. Anything else is shown as it stands."""
    if request.chat.private or not event.is_live:
        return Answer(screen=await browsing.snapshot(request, event), private=True)
    in_charge = event.organiser.id == request.sender.id
    await quotas.spend(request, quotas.OWN_CARDS if in_charge else quotas.OTHERS_CARDS)
    await save(request.tx, _at_the_bottom(event))
    if event.card.thread != request.chat.thread:
        return Answer(_("Its card is posted again where it began."))
    return Answer()


def _at_the_bottom(event: Event) -> Event:
    return replace(event, card=event.card.anew(), panel="")


async def _in_private(request: RequestContext, words: str) -> Answer:
    """Post again any pairing that waits for the sender, or else list their events."""
    tx, sender = request.tx, request.sender
    live = await latest_of(request.store, tx, sender)
    if words == "leave" and len(live) == 1:
        return await _leave(request, live[0])
    waits = False
    for encounter in (each for event in live for each in event.undecided):
        pairing = await tx.get(PAIRING, encounter.table)
        if pairing and not pairing.outcome and (seat := pairing.table.seat_of(sender)) is not None:
            table = pairing.table.with_placement(seat, pairing.table.placements[seat].anew())
            save_pairing(tx, replace(pairing, table=table))
            waits = True
    return Answer() if waits else Answer(screen=await browsing.listing(request))


async def _act(request: RequestContext, command: Command, act: str, live: list[Event]) -> Answer:
    """Obey a word such as `join`. For what cannot be undone, the card asks for confirmation."""
    sender = request.sender
    if act == "leave":
        live = [each for each in live if each.place_of(sender) is not None] or live
    elif act != "join":
        live = [each for each in live if each.organiser.id == sender.id] or live
    if not live:
        raise Refusal(_("No tournament is on here. /tournament starts one."))
    if len(live) > 1:
        raise Refusal(_("Several tournaments are on here. Use the buttons on the card of one."))
    [event] = live
    if act in ("join", "leave"):
        return await _on_an_event(request, act, event, None)
    await organising.check_in_charge(request, event)
    if act == "start" and (event.starts is None or not event.is_forming):
        return await organising.start(request, _at_the_bottom(event))
    panel = "remove=0" if act == "remove" else act
    for entrant in event.entrants if act == "remove" and command.named else ():
        if command.named and command.named.is_the_same(entrant.person):
            panel = f"confirm={entrant.key}"
    await save(request.tx, replace(_at_the_bottom(event), panel=panel))
    return Answer()


async def _leave(request: RequestContext, event: Event) -> Answer:
    player = _own_place(request, event)
    if not event.is_forming:
        return Answer(screen=notices.withdrawal(event, player), private=True)
    await entering.leave(request, event, player)
    return Answer(_("You have left the tournament."))


def _own_place(request: RequestContext, event: Event) -> int:
    player = event.place_of(request.sender)
    if player is None or player not in entering.still_in(event):
        raise Refusal(_("You are not in that tournament."))
    return player
