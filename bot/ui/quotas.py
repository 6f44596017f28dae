"""Limit how much one person may have open or waiting."""

from bot.base.language import _
from bot.base.time import DAY
from bot.chat.intents import Person
from bot.chat.screen import Refusal
from bot.store.job_queue import JobKind
from bot.tables.storage import count_live, live_ids, load
from bot.tables.table import Stage
from bot.ui.context import RequestContext

MOST_GAMES = 50
"""This counts challenges too."""
MOST_CHALLENGES = 20
MOST_WAITING = 5
"""This counts one person's reviews and animations together."""
MOST_WAITING_IN_ALL = 200
"""This holds for each of the two kinds, and is about ten minutes of work for one engine."""


async def check_games(request: RequestContext) -> None:
    if await count_live(request.store, request.sender.id) >= MOST_GAMES:
        text = _("You have reached the limit of {most} open games. Finish one: see /games.")
        raise Refusal(text.format(most=MOST_GAMES))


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


async def join_the_queue(request: RequestContext, kind: JobKind, subject_id: str) -> None:
    """Count a review or an animation against the quotas, before its job is scheduled."""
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
    if await store.jobs.count(kind) >= MOST_WAITING_IN_ALL:
        raise Refusal(_("Too many people are waiting for that just now. Ask in a few minutes."))
    request.tx.rank(index, job, request.tx.now, keep_for=DAY)


def waiting_for(person: Person) -> str:
    return f"waiting:{person.id}"
