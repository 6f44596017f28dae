"""A fault run from start to end: two `nardy run`, a worker, Redis and both platforms' doubles."""

import asyncio
import multiprocessing
import time
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial

from bot.store.client import client
from tests.fakes import discord_api
from tests.fakes.telegram.host import LIFTED, running
from tests.fakes.telegram.server import TOKEN
from tests.faults import launcher
from tests.faults.discord import UnrulyDiscord
from tests.faults.evidence import gather, hurry_deadlines, jobs_in
from tests.faults.hall import Hall
from tests.faults.mischief import MISCHIEF, OUTAGES, Mischief
from tests.faults.network import REQUEST_FAULTS, UPDATE_FAULTS
from tests.faults.processes import Nardy, RedisServer
from tests.faults.telegram import SECRET, UnrulyTelegram

_OF_PLAYERS = ("update out of order", "both players at once", "two buttons at once")
_OF_NETWORKS = tuple(
    f"{platform.name}: {fault}"
    for platform in (UnrulyTelegram, UnrulyDiscord)
    for fault in (*REQUEST_FAULTS, *UPDATE_FAULTS)
)


def faults_of(plan):
    """Those that must each happen for the run to count."""
    faults = (*MISCHIEF, *_OF_NETWORKS, *_OF_PLAYERS)
    return list(dict.fromkeys(faults + (OUTAGES if plan.outage else ())))


async def fault_run(plan, folder, watch=None):
    """`watch` is given the hall, and runs beside the games."""
    counts, clock_error = Counter(), multiprocessing.RawValue("d")
    async with AsyncExitStack() as stack:
        redis = RedisServer(folder)
        stack.push_async_callback(redis.kill)
        await redis.start()
        telegram = await stack.enter_async_context(UnrulyTelegram(plan, counts).serving())
        discord = await stack.enter_async_context(UnrulyDiscord(plan, counts).serving())
        hall = Hall([telegram, discord], plan, counts, faults_of(plan))
        environment = _environment(plan, telegram, redis)
        prepare = partial(launcher.prepare, plan, discord.address, clock_error)
        processes = [Nardy(role, folder, environment, prepare) for role in ("run", "run", "worker")]
        telegram.ports = [process.port for process in processes if process.command == "run"]
        for process in processes:
            await stack.enter_async_context(running(process.keep_running()))
        async with asyncio.timeout(120):
            while not (discord.connected and all(p.ready for p in processes)):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        if watch:
            await stack.enter_async_context(running(watch(hall)))
        telegram.network.calm = discord.network.calm = False
        mischief = Mischief(hall, redis, processes, clock_error)
        async with running(hall.play()) as playing:
            await mischief.during(playing)
        telegram.network.calm = discord.network.calm = True
        await _settle(plan, telegram, discord, redis)
        return await gather(redis.url, hall, folder, mischief.outages, mischief.half_commits)


def _environment(plan, api, redis):
    hook = {"TELEGRAM_WEBHOOK_URL": "https://nardy.invalid/hook", "TELEGRAM_WEBHOOK_SECRET": SECRET}
    return {
        "TELEGRAM_BOT_TOKEN": TOKEN,
        "TELEGRAM_API_URL": api.url,
        "DISCORD_BOT_TOKEN": discord_api.TOKEN,
        "REDIS_URL": redis.url,
        "NARDY_MONITOR": "off",
        "NARDY_LOG": "text",
        **{name.upper(): str(limit) for name, limit in LIFTED.items()},
        **({} if plan.polling else hook),
    }


async def _settle(plan, telegram, discord, server):
    """Until nothing is left to do, or else until the audit may say what is."""
    deadline = time.monotonic() + plan.stuck_after
    async with client(server.url) as redis:
        while time.monotonic() < deadline:
            under_way = telegram.network.under_way or discord.network.under_way
            if not (under_way or telegram.updates or await jobs_in(redis)):
                return
            await hurry_deadlines(redis)
            await asyncio.sleep(0.1)
