"""Ask whether to `/forget` a person, and then remove them in a job."""

from dataclasses import replace

from bot.base.language import _, ngettext
from bot.base.time import DAY, MINUTE
from bot.chat.buttons import command_button
from bot.chat.intents import NOBODY, Command, Person
from bot.chat.screen import Answer, Refusal, Screen
from bot.chat.text import SHORT_NAME, Text, lines, name, phrase
from bot.delivery.posted import POSTED
from bot.rooms.profiles import PROFILE
from bot.rooms.rooms import ROOM, drop_room, private_rooms
from bot.store.job_queue import JobKind
from bot.store.records import fingerprint
from bot.store.transaction import Transaction
from bot.tables import dealer
from bot.tables.storage import board_id, keep_for, live_ids, load, named_in, past, save
from bot.tables.table import TABLE, Stage, Table
from bot.ui import quotas
from bot.ui.context import JobContext, RequestContext
from core.actions import Forfeit

FORGET = JobKind("forget")
_STANDS_FOR = 10
"""The question stands for this many minutes, so an old one cannot be answered by a slip."""
_AT_ONCE = 20
_ORPHAN_KEPT_FOR = 7 * DAY


async def ask(request: RequestContext, command: Command) -> Answer:
    """Ask the question, or take its answer. Only the asker's own button can confirm."""
    minute = int(request.tx.now // MINUTE)
    reply, _space, token = command.words.partition(" ")
    if not command.pressed or not token:
        running = await load(request.tx, await live_ids(request.store, request.sender.id))
        playing = sum(table.stage is Stage.PLAYING for table in running)
        screen = _question(request.sender, playing, _token(request.sender, minute))
        return Answer(screen=screen, private=True)
    if token not in (_token(request.sender, minute - age) for age in range(_STANDS_FOR + 1)):
        raise Refusal(_("This question is old, or for someone else. Send /forget to be asked."))
    if reply != "yes":
        return Answer(screen=Screen((_("Nothing is removed."),)), private=True)
    request.tx.schedule(FORGET.of(request.sender.id))
    text = _("I am removing your name and records. If you come back, you start afresh.")
    return Answer(screen=Screen((text,)), private=True, forgotten=True)


async def forget(context: JobContext, person_id: str) -> float | None:
    """Remove a person from a few tables at a time, since they may have played thousands."""
    store, person = context.store, Person(person_id, "")

    async def step(tx: Transaction) -> bool:
        if running := await load(tx, await live_ids(store, person.id)):
            await _leave(context, tx, running[0], person)
        elif named := await store.ranked(named_in(person), count=_AT_ONCE):
            await _withdraw(context, tx, named, person)
        elif played := await store.ranked(past(None, person), count=_AT_ONCE):
            for table in await load(tx, played):
                await _blank(context, tx, table, person)
                tx.unrank(past(table.room, person), table.id)
            for table_id in played:
                tx.unrank(past(None, person), table_id)
        else:
            await _drop_records(context, tx, person)
            return True
        return False

    return None if await store.transact(step) else context.store.now()


def _token(person: Person, minute: int) -> str:
    return fingerprint(f"{person.id}:{minute}", 12)


async def _leave(context: JobContext, tx: Transaction, table: Table, person: Person) -> None:
    """End a live table. A match counts as lost, or this would be a way out of losing it."""
    seat = table.seat_of(person)
    assert seat is not None
    if table.stage is Stage.PLAYING:
        await save(tx, dealer.act(table, Forfeit(seat)), context.hooks)
    else:
        await save(tx, table := replace(table, stage=Stage.CANCELLED), context.hooks)
        await _blank(context, tx, table, person)


async def _withdraw(
    context: JobContext, tx: Transaction, challenges: list[str], person: Person
) -> None:
    """Remove a person from challenges. Those that became matches are handled as past matches."""
    for table in await load(tx, challenges):
        if table.stage is Stage.OPEN and table.seat_of(person) is not None:
            await _leave(context, tx, table, person)
        elif not table.log:
            await _blank(context, tx, table, person)
    for table_id in challenges:
        tx.unrank(named_in(person), table_id)


async def _blank(context: JobContext, tx: Transaction, table: Table, person: Person) -> None:
    """Remove a person from a table. The match stays, move for move, for the opponent."""
    if (seat := table.seat_of(person)) is None:
        return
    table = table.with_player(seat, person=NOBODY, view=None, rating=None, last_press="")
    wanted = any(player.person.id and not player.person.is_bot for player in table.players)
    # Else it lapses, rather than going at once, as a group's board may have yet to show its end.
    tx.put(TABLE, table.id, table, keep_for(table) if wanted else _ORPHAN_KEPT_FOR)
    tx.drop(POSTED, board_id(table.id, seat))
    for each in context.hooks:
        if each.forget_at_table:
            await each.forget_at_table(tx, table, person)


async def _drop_records(context: JobContext, tx: Transaction, person: Person) -> None:
    store = context.store
    for each in context.hooks:
        if each.forget:
            await each.forget(store, tx, person)
    for job in await store.ranked(quotas.waiting_for(person)):
        tx.unrank(quotas.waiting_for(person), job)
    tx.drop(PROFILE, person.id)
    for room_id in await store.ranked(private_rooms(person.id)):
        tx.unrank(private_rooms(person.id), room_id)
        if room := await tx.get(ROOM, room_id):
            drop_room(tx, room)


def _question(person: Person, playing: int, token: str) -> Screen:
    text: list[Text | str] = [
        phrase(_("<b>Shall I forget you</b>, {who}?"), who=name(person, SHORT_NAME)),
        _(
            "Your name, ratings, history, lessons, drill and settings go for good, in every chat."
            " Your opponents keep their games, with “?” in your place. Messages already sent to a"
            " chat stay."
        ),
    ]
    if playing:
        lost = ngettext(
            "You lose the {n} game that you are playing.",
            "You lose the {n} games that you are playing.",
            playing,
        )
        text.append(lost.format(n=playing))
    keep = command_button(_("No, keep it all"), f"forget no {token}", in_place=True)
    go = command_button(_("Yes, forget me"), f"forget yes {token}", "danger", in_place=True)
    return Screen(lines(text), ((keep,), (go,)), awaits=person)
