"""What a process of the fault run changes in itself before it runs `nardy`."""

import time
from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import patch

from yarl import URL

from tests.fakes.forks import shorten_leases
from tests.faults.plan import IDLER

BREAKAGES = {
    "unchecked": "for i, key in ipairs(KEYS) do local held = redis.call('GET', key)"
    " ARGV[i] = held and redis.sha1hex(held) or '' end",
    "forgetful": "if redis.sha1hex(ARGV[#KEYS + 2]):sub(1, 2) == '00' then return 1 end",
}
"""Lua to put before the commit's own: it wins every race, or writes nothing one time in 256."""


def prepare(plan, discord_address, clock_error):
    _point_at_the_double(discord_address)
    _let_the_clock_step(clock_error, steady=not plan.broken_clock)
    _set_the_idlers_clock(plan.idle_clock)
    brief_pairings(plan)
    if plan.broken_commit:
        _break_the_commit(BREAKAGES[plan.broken_commit])
    if plan.request_timeout:
        _hurry(plan.request_timeout)


def brief_pairings(plan):
    """Make a short race of nackgammon, and have the lobby play it, until the stack is closed."""
    from bot.features.lobby import matching
    from core.games.short import SPEC

    def terms_for(variant):
        terms = usual(variant)
        return replace(terms, rules=replace(terms.rules, setup="nack"))

    patches, usual = ExitStack(), matching.terms_for
    if plan.brief_pairings:
        patches.enter_context(patch.dict(SPEC.setups, nack="13:2,8:2/13:2,8:2"))
        patches.enter_context(patch.object(matching, "terms_for", terms_for))
    return patches


def _point_at_the_double(address):
    import discord

    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/")


def _let_the_clock_step(error, *, steady):
    """Add the shared `error` to this process's wall clock. Its monotonic time is left alone."""
    from bot.base.time import SteadyClock

    true_time = time.time
    time.time = wall = lambda: true_time() + error.value
    SteadyClock.__init__.__defaults__ = (wall, time.monotonic)
    if not steady:
        SteadyClock.__call__ = lambda self: wall()


def _set_the_idlers_clock(seconds):
    from bot.tables import clock

    usual = clock.allowance
    clock.allowance = lambda table: (
        seconds if table.players[0].person.name.startswith(IDLER) else usual(table)
    )


def _break_the_commit(lua):
    from bot.store import store

    sound = store.script

    def script(redis, name):
        found = sound(redis, name)
        return redis.register_script(f"{lua}\n{found.script}") if name == "commit" else found

    store.script = script


def _hurry(seconds):
    from bot.adapters.discord import client, gateway, press_tokens, shards
    from bot.adapters.telegram.api import Api
    from bot.delivery import delivery_state

    Api.call.__defaults__ = (seconds,)
    client.TIMEOUT = press_tokens.TIMEOUT = seconds
    gateway.SPACING, gateway.TIMEOUT = seconds / 4, 3 * seconds
    shards.HEARTBEAT, shards.CLAIMED_FOR = seconds / 4, round(2 * seconds)
    delivery_state.LATE_EDITS_LAND_IN = 1.5 * seconds
    shorten_leases(2 * seconds)
