"""Serve `/health`, `/health/live` and `/metrics` for orchestrators and Prometheus."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Literal

from aiohttp import web
from prometheus_client import CollectorRegistry, Gauge, generate_latest

from bot.app.features import JOBS
from bot.app.serve import PlatformStates
from bot.base.errors import SetupError
from bot.base.listening import listen_on
from bot.base.settings import Settings
from bot.chat.platform import Platform
from bot.store.client import Unavailable
from bot.store.records import OUTDATED
from bot.store.store import Store

log = logging.getLogger(__name__)

STUCK_AFTER = 30.0
"""The worker is stuck if its loop takes this many seconds. With Redis away, it takes up to 11."""
REDIS_TIMEOUT = 2.0
"""Redis gets this many seconds, so that our answer comes before a probe gives up."""
_PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8"


class Monitor:
    def __init__(self, store: Store, platforms: Sequence[Platform], *, listening: bool) -> None:
        self.states: PlatformStates = {}
        """`serve` keeps this up to date."""
        self._store = store
        self._platforms = platforms
        self._listening = listening
        self._turned: float | None = None

    def note_turn(self) -> None:
        """Record that the worker is alive. Its loop calls this each time round."""
        self._turned = time.monotonic()

    @asynccontextmanager
    async def serving(self, settings: Settings) -> AsyncIterator[str]:
        """Serve for the length of the block. Yield the URL, or "" if it does not listen."""
        if settings.nardy_monitor == "off":
            yield ""
            return
        app = web.Application()
        app.router.add_get("/health", self._health)
        app.router.add_get("/health/live", self._live)
        app.router.add_get("/metrics", self._metrics)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=REDIS_TIMEOUT)
        await runner.setup()
        try:
            url = ""
            try:
                url = f"http://{await listen_on(runner, settings.nardy_monitor, 'NARDY_MONITOR')}"
            except SetupError as problem:
                if "nardy_monitor" in settings.model_fields_set:
                    raise
                log.warning("%s. Going on without health and metrics", problem)
            yield url
        finally:
            await runner.cleanup()

    async def _health(self, _: web.Request) -> web.Response:
        """Say whether this process can work. One that stands by is offline, and still healthy."""
        redis, worker = await self._redis(), self._worker()
        platforms = {platform.name: self._state(platform) for platform in self._platforms}
        # Degraded is no 503, or a load balancer would cut off the platform that still works.
        status = "degraded" if {"connecting", "failed"} & set(platforms.values()) else "ok"
        if redis != "ok" or worker != "running":
            status = "failing"
        cause = {"cause": OUTDATED} if redis == "newer format" else {}
        return _report(status, redis=redis, worker=worker, platforms=platforms, **cause)

    async def _live(self, _: web.Request) -> web.Response:
        """Fail only for what a restart cures, which an outage of Redis or a platform is not."""
        worker = self._worker()
        return _report("failing" if worker == "stuck" else "ok", worker=worker)

    async def _metrics(self, _: web.Request) -> web.Response:
        # Made anew for each scrape, so that a figure which cannot be read is absent, not stale.
        now = CollectorRegistry()
        redis = await self._redis() != "away"
        Gauge("nardy_redis_up", "Whether Redis answers", registry=now).set(redis)
        running = self._worker() == "running"
        Gauge("nardy_worker_up", "Whether the worker's loop turns", registry=now).set(running)
        online = Gauge(
            "nardy_platform_online", "Whether presses reach us", ["platform"], registry=now
        )
        for platform in self._platforms if self._listening else ():
            online.labels(platform.name).set(self._state(platform) == "online")
        if redis:
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(REDIS_TIMEOUT):
                    await self._measure_store(now)
        body = generate_latest() + generate_latest(now)
        return web.Response(body=body, headers={"Content-Type": _PROMETHEUS_TEXT})

    async def _measure_store(self, now: CollectorRegistry) -> None:
        jobs, overdue, wait = (
            Gauge(f"nardy_backlog_{name}", meaning, ["kind"], registry=now)
            for name, meaning in (
                ("jobs", "Jobs that are due, running or set for later"),
                ("overdue", "Jobs that are due and wait for a worker"),
                ("wait_seconds", "How long the oldest of those has waited"),
            )
        )
        for kind in JOBS:
            backlog = await self._store.jobs.backlog(kind)
            jobs.labels(kind).set(backlog.jobs)
            overdue.labels(kind).set(backlog.overdue)
            wait.labels(kind).set(backlog.longest_wait)
        count = len(await self._store.quarantine.reports())
        Gauge("nardy_set_aside", "Unreadable records and failing jobs", registry=now).set(count)

    async def _redis(self) -> Literal["ok", "away", "newer format"]:
        try:
            async with asyncio.timeout(REDIS_TIMEOUT):
                await self._store.ping()
                return "newer format" if await self._store.is_outdated() else "ok"
        except (Unavailable, TimeoutError):
            return "away"

    def _worker(self) -> Literal["starting", "running", "stuck"]:
        if self._turned is None:
            return "starting"
        return "running" if time.monotonic() - self._turned < STUCK_AFTER else "stuck"

    def _state(self, platform: Platform) -> str:
        if (state := self.states.get(platform.name, "connecting")) != "open":
            return state
        if not self._listening:
            return "sending only"
        return "online" if platform.online else "offline"


def _report(status: str, **details: object) -> web.Response:
    code = 503 if status == "failing" else 200
    return web.json_response({"status": status, **details}, status=code)
