"""Answer `/weekly`, and post a card of the past week on Mondays where an admin has asked for it."""

from dataclasses import dataclass, replace
from datetime import timedelta

from bot.base.language import _, ngettext
from bot.base.time import DAY, HOUR
from bot.chat.buttons import command_button
from bot.chat.intents import Command, Person
from bot.chat.screen import Answer, Refusal, Screen
from bot.chat.text import Bold, Text, clipped, lines, name, phrase
from bot.delivery.posted import MessagePlan, plan_for
from bot.features.club.week import Week, summed_up, week_of
from bot.rooms.rooms import ROOM
from bot.store.job_queue import JobKind
from bot.store.records import Kind
from bot.store.transaction import Transaction
from bot.tables.storage import PAINT
from bot.tables.table import Placement
from bot.ui.context import JobContext, RequestContext
from bot.ui.guide import not_known, to_a_group
from bot.ui.labels import GAMES, day, signed
from bot.ui.parse_terms import tidy
from bot.ui.zones import local
from renderer.events import Competitor, Highlight, Highlights

POST_WEEKLY = JobKind("weekly")
_NOON = 12
_MESSAGE = "week-"


@dataclass(frozen=True, slots=True)
class Subscription:
    thread: str
    week: int
    """The next card is of the week that begins at this time."""


SUBSCRIPTION = Kind("weekly", Subscription)
"""This is kept under a room's id."""


async def weekly(request: RequestContext, command: Command) -> Answer:
    tx, room = request.tx, request.room
    if request.chat.private:
        text = _("The weekly card belongs to groups. For yourself, there is the /daily puzzle.")
        return Answer(screen=Screen((text,), to_a_group(request.platform.group_link())))
    if words := tidy(command.words).strip(" .!"):
        if words not in ("on", "off", "stop"):
            raise Refusal(not_known(words, _("After /weekly, write on or off.")))
        await request.check_may_change_settings()
        _switch(request, await tx.get(SUBSCRIPTION, room.id), on=words == "on")
    week = await summed_up(request.store, room.id, week_of(tx.now))
    return Answer(screen=_so_far(week, on=bool(await tx.get(SUBSCRIPTION, room.id))), private=True)


def _switch(request: RequestContext, old: Subscription | None, *, on: bool) -> None:
    tx, room_id = request.tx, request.room.id
    if not on:
        tx.drop(SUBSCRIPTION, room_id)
        return
    week = old.week if old else week_of(tx.now).start
    tx.put(SUBSCRIPTION, room_id, Subscription(request.chat.thread, week))
    tx.schedule(POST_WEEKLY.of(room_id))


async def post(context: JobContext, room_id: str) -> float | None:
    """Have the past week's card painted once it is due, and return when to look again."""

    async def decide(tx: Transaction) -> float | None:
        room, wanted = await tx.get(ROOM, room_id), await tx.get(SUBSCRIPTION, room_id)
        if not room or not wanted:
            return None
        ended = local(week_of(wanted.week).end, room.zone)
        noon = ended.replace(hour=_NOON, minute=0)
        if tx.now < (due := (noon + timedelta(noon < ended)).timestamp()):
            return max(ended.timestamp(), min(due, tx.now + HOUR))
        this = week_of(tx.now)
        tx.put(SUBSCRIPTION, room_id, replace(wanted, week=this.start))
        tx.schedule(PAINT.of(f"{_MESSAGE}{room_id}-{week_of(this.start - 1).start}"))
        return this.end

    return await context.store.transact(decide)


async def plan(context: JobContext, reader: Transaction, message_id: str) -> MessagePlan | None:
    """Plan a week's card. A week with no rated match has none, so an idle group is left alone."""
    room_id, _dash, start = message_id.removeprefix(_MESSAGE).partition("-")
    if not message_id.startswith(_MESSAGE) or not start.isdecimal():
        return None
    wanted = await reader.get(SUBSCRIPTION, room_id)
    if not wanted or not (week := await summed_up(context.store, room_id, week_of(int(start)))):
        return None
    view = Placement(room_id, wanted.thread)
    return await plan_for(reader, message_id, view, lambda: _card(week, _("The week's best")), DAY)


def _so_far(week: Week | None, *, on: bool) -> Screen:
    state = _("The weekly card is off. An admin can have it posted every Monday.")
    switch = command_button(_("Post it every Monday"), "weekly on", "primary", in_place=True)
    if on:
        state = _("The weekly card is on. It comes on Monday at noon, unless nobody has played.")
        switch = command_button(_("Switch it off"), "weekly off", in_place=True)
    if not week:
        return Screen(lines([_("No rated match has ended here this week."), state]), ((switch,),))
    card = _card(week, _("This week so far"))
    return replace(card, caption=lines([card.caption, "", state]), buttons=((switch,),))


def _card(week: Week, title: str) -> Screen:
    matches = ngettext("{n} match", "{n} matches", week.matches).format(n=week.matches)
    dates = f"{day(week.span.start)} – {day(week.span.end - 1)}"
    text: list[Text | str] = [("📅 ", Bold(title), f" · {dates} · {matches}"), ""]
    person, score = week.champion
    won = _("won {wins}, lost {losses}").format(**score._asdict())
    text.append(phrase(_("🏆 <b>Champion</b>: {who}, {won}"), who=name(person, 28), won=won))
    items = [_highlight(_("Champion"), f"{score.wins}–{score.losses}", person)]
    if week.climb:
        person, game, gain = week.climb
        line = _("📈 <b>Biggest climb</b>: {who}, {gain} in {game}")
        text.append(
            phrase(line, who=name(person, 28), gain=signed(gain), game=_(GAMES[game]).lower())
        )
        items.append(_highlight(_("Biggest climb"), signed(gain), person))
    if week.rivalry:
        one, other, score = week.rivalry
        line, result = _("⚔️ <b>Best rivalry</b>: {one} {score} {other}"), "{}–{}".format(*score)
        text.append(phrase(line, one=name(one, 28), score=result, other=name(other, 28)))
        items.append(_highlight(_("Best rivalry"), result, one, other))
    onward = (
        command_button(_("Leaderboard"), "top"),
        command_button(_("Challenge a friend"), "play"),
    )
    return Screen(lines(text), (onward,), Highlights(title, dates, tuple(items), _("Player")))


def _highlight(label: str, figure: str, *people: Person) -> Highlight:
    named = (Competitor(n, clipped(each.name, 64), each.handle) for n, each in enumerate(people, 1))
    return Highlight(label, tuple(named), figure)
