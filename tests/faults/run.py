"""A fault run from start to end: two `nardy run`, a worker, Redis and the Telegram double."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack

from bot.store.client import client
from tests.fakes.telegram.host import LIFTED, running
from tests.fakes.telegram.server import TOKEN
from tests.faults.evidence import gather, jobs_in
from tests.faults.hall import Hall
from tests.faults.mischief import MISCHIEF, OUTAGES, Mischief
from tests.faults.processes import Nardy, RedisServer
from tests.faults.telegram import REQUEST_FAULTS, SECRET, UPDATE_FAULTS, UnrulyApi

_OF_PLAYERS = ("update out of order", "both players at once", "two buttons at once")


def faults_of(plan):
    """Those that must each happen for the run to count."""
    faults = (*MISCHIEF, *REQUEST_FAULTS, *UPDATE_FAULTS, *_OF_PLAYERS)
    return list(dict.fromkeys(faults + (OUTAGES if plan.outage else ())))


async def fault_run(plan, folder, watch=None):
    """`watch` is given the hall, and runs beside the games."""
    counts = Counter()
    async with AsyncExitStack() as stack:
        redis = RedisServer(folder)
        stack.push_async_callback(redis.kill)
        await redis.start()
        api = await stack.enter_async_context(UnrulyApi(plan, counts).serving())
        hall, environment = Hall(api, plan, counts), _environment(plan, api, redis)
        processes = [Nardy(role, folder, environment, plan) for role in ("run", "run", "worker")]
        api.ports = [process.port for process in processes if process.command == "run"]
        for process in processes:
            await stack.enter_async_context(running(process.keep_running()))
        async with asyncio.timeout(120):
            while not all(process.ready for process in processes):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        if watch:
            await stack.enter_async_context(running(watch(hall)))
        api.calm = False
        async with running(hall.play()) as playing:
            await Mischief(hall, api, redis, processes).during(playing)
        api.calm = True
        await _settle(plan, api, redis)
        return await gather(redis.url, hall, api, folder)


def _environment(plan, api, redis):
    hook = {"TELEGRAM_WEBHOOK_URL": "https://nardy.invalid/hook", "TELEGRAM_WEBHOOK_SECRET": SECRET}
    return {
        "TELEGRAM_BOT_TOKEN": TOKEN,
        "TELEGRAM_API_URL": api.url,
        "REDIS_URL": redis.url,
        "NARDY_MONITOR": "off",
        "NARDY_LOG": "text",
        **{name.upper(): str(limit) for name, limit in LIFTED.items()},
        **({} if plan.polling else hook),
    }


async def _settle(plan, api, server):
    """Until nothing is left to do, or else until the audit may say what is."""
    deadline = time.monotonic() + plan.stuck_after
    async with client(server.url) as redis:
        while time.monotonic() < deadline:
            if not (api.under_way or api.updates or await jobs_in(redis)):
                return
            await asyncio.sleep(0.1)
