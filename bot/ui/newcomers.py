"""Tell a newcomer from someone who has played before."""

from dataclasses import replace

from bot.chat.intents import Person
from bot.engine.levels import Level
from bot.rooms.profiles import PROFILE, Profile, Tip, profile_of
from bot.tables.storage import live_ids, load, past
from bot.tables.table import Table
from bot.ui.context import RequestContext
from core import Seat


async def met(request: RequestContext, person: Person) -> Profile:
    """Return a person's profile. The first time, a newcomer's gets the lowest level and the tips.

    These cannot be the profile's defaults, which stand for what earlier players have stored.
    """
    profile = await profile_of(request.tx, person)
    if profile.met:
        return profile
    profile = replace(profile, met=True)
    if not await _has_played(request, person):
        level = Level.NOVICE if profile.level is Profile().level else profile.level
        profile = replace(profile, level=level, to_learn=tuple(Tip))
    request.tx.put(PROFILE, person.id, profile)
    return profile


async def noted(request: RequestContext, table: Table) -> Table:
    """Note, at a table that is about to begin, which firsts its players must make themselves."""
    for seat in Seat:
        if not (person := table.person(seat)).is_bot:
            tips = (await met(request, person)).tips_to_come
            table = table.with_player(
                seat, guided=Tip.AIM in tips, new_to_bearing_off=Tip.BEARING_OFF in tips
            )
    return table


async def _has_played(request: RequestContext, person: Person) -> bool:
    store = request.store
    if await store.size(past(None, person)):
        return True
    return any(table.log for table in await load(store.reader(), await live_ids(store, person.id)))
