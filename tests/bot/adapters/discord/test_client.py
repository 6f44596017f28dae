"""What simcord leaves out: discord.py's own HTTP client and gateway, against a loopback server."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from yarl import URL

from bot.adapters.discord import Discord, failures, logins
from bot.adapters.platform import Held, MessageGone
from bot.config import Settings
from bot.errors import SetupError
from bot.play.intents import Chat
from bot.screens.screen import Screen
from bot.store import transaction

TOKEN = "right.secret.token"
USER = {"id": "1", "username": "Nardy", "discriminator": "0", "avatar": None}
APPLICATION = {
    **dict.fromkeys(["name", "description", "verify_key"], ""),
    **dict.fromkeys(["bot_public", "bot_require_code_grant", "icon"]),
    "id": "1",
    "owner": USER,
}


def reply(body, status=200):
    # discord.py takes a content type with a charset for text, and a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=discord.utils._to_json(body).encode(), status=status, headers=headers)


class Api:
    def __init__(self):
        self.application = dict(APPLICATION)
        self.sockets = []
        self.retry_after = 90.5

    async def rest(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        if "/channels/" in request.path:
            await request.read()
            return reply({"retry_after": self.retry_after, "global": False}, 429)
        return reply(self.application if "applications/@me" in request.path else USER)

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.sockets.append(socket)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            if frame.json()["op"] == 2:
                ready = {"user": USER, "guilds": [], "session_id": "s"}
                ready["resume_gateway_url"] = str(request.url)
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
        return socket


@pytest.fixture
async def api(monkeypatch):
    api, app = Api(), web.Application()
    app.router.add_route("*", "/api/{path:.*}", api.rest)
    app.router.add_get("/", api.gateway)
    async with TestServer(app) as api.server:
        address = api.server.make_url("/")
        monkeypatch.setattr(discord.http.Route, "BASE", f"{address}api")
        gateway = URL(str(address).replace("http", "ws"))
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        yield api


@pytest.fixture
async def platform(api, store, request):
    platform = Discord(Settings(discord_bot_token=getattr(request, "param", TOKEN)), store)
    yield platform
    await platform.close()


@pytest.mark.parametrize("platform", ["wrong.secret", "a\nsecret", "секрет", " "], indirect=True)
async def test_a_wrong_token_is_one_line_that_does_not_quote_it(platform, caplog):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(SetupError, match=r"^Discord refused DISCORD_BOT_TOKEN: .*$") as refusal:
        await platform.open()
    assert "secret" not in caplog.text + str(refusal.value)


async def test_an_unreachable_discord_is_one_line(api, platform):
    await api.server.close()
    with pytest.raises(SetupError, match=r"^Cannot reach Discord .*$"):
        await platform.open()


async def test_an_unreachable_gateway_is_one_line(api, platform, handler, monkeypatch):
    monkeypatch.setattr(discord.backoff.ExponentialBackoff, "delay", lambda _: 0)
    await platform.open()
    await api.server.close()
    with pytest.raises(SetupError, match="gateway"):
        await platform.listen(handler)


async def test_an_endpoint_that_would_take_every_command_is_named(api, platform):
    api.application["interactions_endpoint_url"] = "https://elsewhere.example"
    with pytest.raises(SetupError, match="Interactions Endpoint URL"):
        await platform.open()


async def test_the_bot_is_online_until_its_token_is_reset(api, platform, handler, store, caplog):
    caplog.set_level(logging.DEBUG)
    await platform.open()
    assert not platform.online
    listening = asyncio.create_task(platform.listen(handler))
    await platform.client.wait_for("connect", timeout=20)
    await asyncio.sleep(0)
    assert platform.online
    assert await store.get(logins.LOGINS, "1")
    await api.sockets[0].close(code=4004)
    with pytest.raises(SetupError, match="DISCORD_BOT_TOKEN"):
        await listening
    assert not platform.online
    assert "oauth2/authorize?client_id=1" in caplog.text
    assert TOKEN not in caplog.text


async def edit_a_message(platform, age):
    await platform.open()
    message = discord.utils.time_snowflake(discord.utils.utcnow() - age)
    await platform.edit(Chat("discord", "1", thread="2"), str(message), Screen(("Hi",)))


async def test_a_long_rate_limit_holds_the_chat(platform):
    with pytest.raises(Held, match=r"90\.5"):
        await edit_a_message(platform, timedelta(minutes=50))


@pytest.mark.parametrize("retry_after", [90.5, 20])
async def test_an_old_board_whose_edits_are_rationed_is_posted_anew(
    api, platform, monkeypatch, retry_after
):
    api.retry_after = retry_after
    monkeypatch.setattr(failures, "OLD_EDIT_PATIENCE", 0.2)
    with pytest.raises(MessageGone):
        await edit_a_message(platform, timedelta(minutes=70))


async def test_a_crash_loop_stays_far_below_a_thousand_logins_a_day(store, monkeypatch):
    clock = SimpleNamespace(now=0.0)

    async def sleep(seconds):
        clock.now += seconds
        if clock.now > 24 * 3600:
            raise TimeoutError

    monkeypatch.setattr(transaction, "time", SimpleNamespace(time=lambda: clock.now))
    monkeypatch.setattr(logins, "asyncio", SimpleNamespace(sleep=sleep))
    times = []
    with suppress(TimeoutError):
        while len(times) < 1000:
            await logins.wait_to_log_in(store, "1")
            times.append(clock.now)
    assert len(times) == 500
    assert times.count(0) == logins.BURST
