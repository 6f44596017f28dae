"""Tell a newcomer, to the bot or to one game, from someone who has played before."""

from dataclasses import replace

from bot.chat.intents import Person
from bot.engine.levels import Level
from bot.rooms.profiles import PROFILE, Profile, Tip, profile_of
from bot.tables.storage import live_ids, load, past
from bot.tables.table import Table
from bot.ui.context import RequestContext
from core import Seat, Variant
from core.games import GAME_SPECS
from core.games.spec import FenceRule, HeadRule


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
            tips = (await _introduced(request, person, table.terms.rules.variant)).tips_to_come
            table = table.with_player(
                seat, guided=Tip.AIM in tips, new_to_bearing_off=Tip.BEARING_OFF in tips
            )
    return table


def own_tips(variant: Variant) -> list[Tip]:
    """List the tips on those of a game's rules that even an old hand may not know."""
    spec = GAME_SPECS[variant]
    has = {
        Tip.FREE_HEAD: spec.head is HeadRule.FREE and not spec.hits,
        Tip.FIRST_CHECKER: spec.head is HeadRule.FIRST_PASSES,
        **dict.fromkeys((Tip.FULL_QUARTER, Tip.TRAP), spec.fences is FenceRule.QUARTER_AND_STACK),
        **dict.fromkeys((Tip.RUN, Tip.LEFTOVER), spec.runs),
    }
    return [tip for tip in has if has[tip]]


async def _introduced(request: RequestContext, person: Person, variant: Variant) -> Profile:
    """Give a person the game's own tips, unless they have had them before."""
    profile = await met(request, person)
    if new := [tip for tip in own_tips(variant) if tip not in profile.introduced]:
        to_learn = tuple(dict.fromkeys([*profile.to_learn, *new]))
        profile = replace(profile, to_learn=to_learn, introduced=(*profile.introduced, *new))
        request.tx.put(PROFILE, person.id, profile)
    return profile


async def _has_played(request: RequestContext, person: Person) -> bool:
    store = request.store
    if await store.size(past(None, person)):
        return True
    return any(table.log for table in await load(store.reader(), await live_ids(store, person.id)))
