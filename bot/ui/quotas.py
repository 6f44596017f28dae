"""Limit how much one person may have open or waiting, and how much they may add to the store."""

from typing import NamedTuple

from bot.base.language import _, mark
from bot.base.time import DAY, MINUTE
from bot.chat.intents import Person
from bot.chat.screen import Refusal
from bot.store.job_queue import JobKind
from bot.store.records import Kind, fingerprint
from bot.tables.storage import count_live, live_ids, load
from bot.tables.table import Stage, Table
from bot.ui.context import RequestContext

MOST_GAMES = 50
"""This counts challenges too."""
MOST_CHALLENGES = 20
MOST_WAITING = 5
"""This counts one person's reviews and animations together."""
MOST_WAITING_IN_ALL = 200
"""This holds for each of the two kinds, and is about ten minutes of work for one engine."""


class Quota(NamedTuple):
    """One person may do something at most so often in each span of seconds."""

    name: str
    most: int
    seconds: int
    refusal: str


NEW_GAMES = Quota(
    "games", 500, DAY, mark("You have reached the limit of {most} new games a day. Play tomorrow.")
)
CARDS = Quota("cards", 500, DAY, mark("The limit is {most} cards a day. Send me /play."))
NEW_REVIEWS = Quota(
    "reviews", 200, DAY, mark("You have reached the limit of {most} reviews a day. Ask tomorrow.")
)
OWN_BOARDS = Quota(
    "reposts",
    5,
    5 * MINUTE,
    mark("In a group you can have a board posted again only {most} times in five minutes."),
)
OTHERS_BOARDS = Quota(
    "boards",
    1,
    5 * MINUTE,
    mark("An onlooker can have a board posted again only once in five minutes."),
)
OWN_CARDS = Quota(
    "own cards",
    5,
    5 * MINUTE,
    mark("You can have a tournament's card posted again only {most} times in five minutes."),
)
OTHERS_CARDS = Quota(
    "others' cards",
    1,
    5 * MINUTE,
    mark("You can have a tournament's card posted again only once in five minutes."),
)

_USED = Kind("used", int)


async def spend(request: RequestContext, quota: Quota) -> None:
    """Count one more against the sender's quota, or refuse."""
    tx = request.tx
    # Hashed, since /forget could not find a person's id here.
    key = fingerprint(f"{quota.name} {tx.now // quota.seconds} {request.sender.id}", 24)
    if (used := await tx.get(_USED, key) or 0) >= quota.most:
        raise Refusal(_(quota.refusal).format(most=quota.most))
    tx.put(_USED, key, used + 1, quota.seconds)


async def check_games(request: RequestContext) -> None:
    # This comes first. Two requests at once then race for its record, and the loser counts again.
    await spend(request, NEW_GAMES)
    await check_open_games(request)
    await check_boards(request)


async def check_open_games(request: RequestContext) -> None:
    if await count_live(request.store, request.sender.id) >= MOST_GAMES:
        text = _("You have reached the limit of {most} open games. Finish one: see /games.")
        raise Refusal(text.format(most=MOST_GAMES))


async def check_boards(request: RequestContext) -> None:
    """Refuse one more board in this group if the sender has their share of them."""
    most, sender = request.platform.most_boards_each, request.sender
    if most is None or request.chat.private:
        return
    if len(ids := await live_ids(request.store, sender.id)) < most:
        return
    rooms = [_board_room(table, sender) for table in await load(request.store.reader(), ids)]
    if rooms.count(request.room.id) >= most:
        text = _(
            "You have reached the limit of {most} live boards in one group."
            " Finish one, or send me /games in private to move it there."
        )
        raise Refusal(text.format(most=most))


def _board_room(table: Table, person: Person) -> str | None:
    seat = table.seat_of(person)
    placement = None if seat is None else table.placements.get(table.viewer(seat))
    return placement.room if placement else None


async def check_host(request: RequestContext, host: Person) -> None:
    """Check the host's quota too, as an inline card is no open game until someone accepts."""
    if await count_live(request.store, host.id) > MOST_GAMES:
        raise Refusal(_("Your opponent has too many open games to start another."))


async def check_challenges(request: RequestContext) -> None:
    ids = await live_ids(request.store, request.sender.id)
    if len(ids) < MOST_CHALLENGES:
        return
    tables = await load(request.store.reader(), ids)
    if sum(table.stage is Stage.OPEN for table in tables) >= MOST_CHALLENGES:
        text = _("You have reached the limit of {most} open challenges. Cancel one: see /games.")
        raise Refusal(text.format(most=MOST_CHALLENGES))


async def join_the_queue(request: RequestContext, kind: JobKind, subject_id: str) -> bool:
    """Count a review or an animation against the quotas, and say whether others are before it."""
    store, index, job = request.store, waiting_for(request.sender), kind.of(subject_id)
    waiting = 0
    for other in set(await store.ranked(index)) - {job}:
        if await store.jobs.is_waiting(other):
            waiting += 1
        else:
            request.tx.unrank(index, other)
    if waiting >= MOST_WAITING:
        text = _("You have reached the limit of {most} reviews and animations waiting. Ask later.")
        raise Refusal(text.format(most=MOST_WAITING))
    if (in_all := await store.jobs.count(kind)) >= MOST_WAITING_IN_ALL:
        raise Refusal(_("Too many people are waiting for that just now. Ask in a few minutes."))
    request.tx.rank(index, job, request.tx.now, keep_for=DAY)
    return in_all > await store.jobs.is_waiting(job)


def waiting_for(person: Person) -> str:
    return f"waiting:{person.id}"
