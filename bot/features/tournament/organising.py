"""Do what an organiser asks: set an event up, change it, start it, remove a player or cancel."""

import secrets
from dataclasses import replace

from bot.base.language import _, mark, ngettext
from bot.base.time import DAY
from bot.chat.screen import Answer, Refusal
from bot.chat.text import SHORT_NAME, clipped
from bot.features.tournament import entering, parse_event, rounds, starting
from bot.features.tournament.event import FEWEST, Event, Phase, Status
from bot.features.tournament.storage import events_of, save
from bot.ui import quotas
from bot.ui.context import RequestContext
from bot.ui.guide import left_out
from bot.ui.parse_terms import rules_without_effect
from bot.ui.parse_times import Start
from bot.ui.zones import UTC

MOST_AT_ONCE = 3
"""A group may have this many events forming or running. Anyone but an admin may have one."""
_NEW_EVENTS = quotas.Quota(
    "events", 10, DAY, mark("You have reached the limit of {most} new tournaments a day.")
)


async def create(request: RequestContext, words: str, live: list[Event]) -> Answer:
    tx, room = request.tx, request.room
    terms = parse_event.usual_terms(room.defaults)
    event = Event(secrets.token_hex(6), request.placement, request.sender, terms, 1, tx.now)
    event, answer = await _amended(request, event, words, pressed=False)
    if room.admins_organise and not await request.is_admin():
        raise Refusal(_("In this group only admins organise tournaments."))
    if len(live) >= MOST_AT_ONCE:
        text = _("This group has {n} tournaments on, which is the limit. See /tournament.")
        raise Refusal(text.format(n=MOST_AT_ONCE))
    if (
        any(each.organiser.id == request.sender.id for each in live)
        and not await request.is_admin()
    ):
        raise Refusal(_("You have a tournament on already. Finish or cancel it first."))
    await quotas.spend(request, _NEW_EVENTS)
    tx.rank(events_of(request.sender), event.id, tx.now)
    await save(tx, event)
    return answer


async def check_in_charge(request: RequestContext, event: Event) -> None:
    if event.organiser.id != request.sender.id and not await request.is_admin():
        text = _("Only its organiser, {who}, or an admin can do that.")
        raise Refusal(text.format(who=clipped(event.organiser.name, SHORT_NAME)))
    if not event.is_live:
        raise Refusal(_("That tournament is over. /tournament starts a new one."))


async def amend(request: RequestContext, event: Event, words: str, *, pressed: bool) -> Answer:
    answer = Answer()
    if words:
        _check_forming(event)
        event, answer = await _amended(request, event, words, pressed=pressed)
    await save(request.tx, event)
    return answer


async def set_start(request: RequestContext, event: Event, at: float) -> Answer:
    _check_forming(event)
    parse_event.check_start(Start(at), request.tx.now, request.room.zone)
    await save(request.tx, await starting.set_for(request.tx, replace(event, panel=""), at))
    return Answer()


async def _amended(
    request: RequestContext, old: Event, words: str, *, pressed: bool
) -> tuple[Event, Answer]:
    tx, zone = request.tx, request.room.zone
    event, start, names_players = parse_event.amended(old, words, tx.now, zone, pressed=pressed)
    if start or (event.starts, event.is_slow) != (old.starts, old.is_slow):
        event = await starting.set_for(tx, event, start.at if start else event.starts)
    if start and start.zone == zone == UTC and "utc" not in words.lower():
        note = _("I read that time in UTC. Add your city to it, or have an admin send /timezone.")
        return event, Answer(note)
    if names_players:
        note = _("I need no number of players: anyone may join. For matches to 9, write: 9 points")
        return event, Answer(note)
    return event, Answer(left_out(rules_without_effect(event.terms, words)))


async def start(request: RequestContext, event: Event) -> Answer:
    if event.phase is Phase.RUNNING:
        return Answer(echo=_("It has begun."))
    players = await starting.able_to_play(request.tx, event)
    if (n := len(players)) < FEWEST:
        text = ngettext(
            "Too few players: a tournament needs {fewest}, and {n} has joined.",
            "Too few players: a tournament needs {fewest}, and {n} have joined.",
            n,
        )
        if n < len(event.entrants):
            text = _(
                "Too few players: a tournament needs {fewest}. Only those count who have checked"
                " in when asked, and to whom I can write: {n} so far."
            )
        raise Refusal(text.format(fewest=FEWEST, n=n))
    await starting.begin(request.tx, event, players)
    return Answer(echo=_("It has begun."))


async def remove(request: RequestContext, event: Event, player: int | None) -> Answer:
    if player is None or player not in entering.still_in(event):
        raise Refusal(_("That player is not in this tournament."))
    await entering.take_out(request.tx, replace(event, panel=""), player, Status.REMOVED)
    who = clipped(event.entrants[player].person.name, SHORT_NAME)
    return Answer(_("{who} is removed.").format(who=who))


async def cancel(request: RequestContext, event: Event) -> Answer:
    await rounds.cancel(request.tx, event)
    return Answer(echo=_("The tournament is cancelled."))


def _check_forming(event: Event) -> None:
    if not event.is_forming:
        raise Refusal(_("It has begun, so its terms can no longer change."))
