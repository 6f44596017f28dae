"""Serves Discord's gateway and limits, which simcord lacks, on loopback to the real discord.py."""

import asyncio
import itertools
import json
import re
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord
from aiohttp import web
from aiohttp.test_utils import TestServer
from yarl import URL

TOKEN = "right.secret.token"
USER = {"id": "1", "username": "Nardy", "discriminator": "0", "avatar": None}
ANN = USER | {"id": "7", "username": "ann"}
MEMBER = {"user": ANN, "roles": [], "flags": 0}
APPLICATION = {
    **dict.fromkeys(["name", "description", "verify_key"], ""),
    **dict.fromkeys(["bot_public", "bot_require_code_grant", "icon"]),
    "id": "1",
    "owner": USER,
}


def reply(body, status=200, headers=()):
    # discord.py takes a content type with a charset for text, and a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google", **dict(headers)}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def refusal(status, code=0):
    return reply({"message": "No", "code": code}, status)


def too_fast(seconds, *, everywhere=False, code=0):
    headers = {"Retry-After": str(seconds), "X-RateLimit-Scope": "user"}
    if everywhere:
        headers |= {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
    return reply({"retry_after": seconds, "global": everywhere, "code": code}, 429, headers)


@dataclass
class Session:
    shard: int
    count: int
    socket: web.WebSocketResponse | None
    sequence: int = 0

    async def tell(self, event, data):
        self.sequence += 1
        await self.socket.send_json({"op": 0, "t": event, "s": self.sequence, "d": data})


class Api:
    def __init__(self):
        self.application = dict(APPLICATION)
        self.recommended = 1
        self.limit = {"total": 1000, "remaining": 1000, "reset_after": 7_000_000}
        self.buckets, self.spacing = 1, 5
        self.gateway_open = True
        self.sessions = {}
        self.logins = []
        self.violations = []
        """Discord would have refused these for coming too fast."""
        self.requests = []
        self.messages = {}
        self.attachable = True
        self.scripted = []
        """The next requests to channels and commands get these replies."""
        self.lose_replies = 0
        self.headers = {}
        self._nonces, self._last_login, self._times = {}, {}, []
        self._ids = itertools.count(100)

    @property
    def connected(self):
        return sorted(session.shard for session in self.sessions.values() if session.socket)

    def socket(self, shard):
        return next(s.socket for s in self.sessions.values() if s.socket and s.shard == shard)

    def count(self, method, part):
        return sum(used == method and part in path for used, path in self.requests)

    async def command(self, server):
        """Send a command to every session whose shard has the server."""
        interaction = {
            **dict.fromkeys(["application_id", "version", "attachment_size_limit"], 1),
            "id": str(next(self._ids)),
            "type": 2,
            "token": "interaction.secret",
            "guild_id": str(server),
            "channel": {"id": "2", "type": 0, "name": "general", "position": 0},
            "member": MEMBER,
            "data": {"name": "top"},
        }
        for session in self.sessions.values():
            if session.socket and (server >> 22) % session.count == session.shard:
                await session.tell("INTERACTION_CREATE", interaction)

    async def rest(self, request):
        path = "/" + request.match_info["path"]
        form = await request.post()
        body = json.loads(form.get("payload_json") or await request.read() or "{}")
        self.requests.append((request.method, path))
        if path.startswith("/interactions/"):
            return reply({"interaction": {"id": path.split("/")[2], "type": 2}})
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return refusal(401)
        now = time.time()
        self._times = [*(each for each in self._times if each > now - 1), now]
        if len(self._times) > 50:
            self.violations.append("over 50 requests a second")
            return too_fast(1, everywhere=True)
        if self.scripted and re.search("/channels/|/commands", path):
            return self.scripted.pop(0)
        if request.method == "POST" and path.endswith("/messages"):
            return self._post(request, body, pictured="files[0]" in form)
        if match := re.fullmatch(r"/channels/\d+/messages/(\d+)", path):
            if match[1] not in self.messages:
                return refusal(404, 10008)
            self.messages[match[1]] = body["content"]
            return self._message(match[1])
        return reply(self._resource(request, path))

    def _resource(self, request, path):
        if re.fullmatch(r"/guilds/\d+/members/7", path):
            return MEMBER
        if re.fullmatch(r"/guilds/\d+", path):
            return {"id": path.split("/")[2], "owner_id": ANN["id"]}
        return {
            "/users/@me": USER,
            "/oauth2/applications/@me": self.application,
            "/applications/1/commands": [],
            "/gateway/bot": {
                "url": f"ws://{request.host}/",
                "shards": self.recommended,
                "session_start_limit": self.limit | {"max_concurrency": self.buckets},
            },
        }[path]

    def _post(self, request, body, pictured):
        if pictured and not self.attachable:
            return refusal(403, 50013)
        if len(body["nonce"]) > 25:
            return refusal(400, 50035)
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            self._nonces[body["nonce"]] = number = str(next(self._ids))
            self.messages[number] = body["content"]
        if self.lose_replies:
            self.lose_replies -= 1
            request.transport.close()
        number = self._nonces[body["nonce"]]
        return self._message(number) if number in self.messages else refusal(404, 10008)

    def _message(self, number):
        message = {"id": number, "type": 0, "content": self.messages[number], "author": USER}
        return reply(message, headers=self.headers)

    async def gateway(self, request):
        if not self.gateway_open:
            return web.Response(status=502)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        try:
            async for frame in socket:
                operation, data = frame.json()["op"], frame.json()["d"]
                if operation == 1:
                    await socket.send_json({"op": 11})
                elif operation == 2:
                    await self._identify(request, socket, *data["shard"])
                elif session := self.sessions.get(data["session_id"]):
                    session.socket = socket
                    await session.tell("RESUMED", {})
                else:
                    await socket.send_json({"op": 9, "d": False})
        finally:
            for session in self.sessions.values():
                if session.socket is socket:
                    session.socket = None
        return socket

    async def _identify(self, request, socket, shard, count):
        self.logins.append(shard)
        self.limit["remaining"] -= 1
        bucket, now = shard % self.buckets, time.time()
        if not 0 <= shard < count:
            await socket.close(code=4010)
        elif now < self._last_login.get(bucket, 0) + self.spacing:
            self.violations.append(f"shard {shard} logged in too soon")
            await socket.send_json({"op": 9, "d": False})
        else:
            self._last_login[bucket] = now
            name = str(next(self._ids))
            self.sessions[name] = session = Session(shard, count, socket)
            ready = {"user": USER, "guilds": [], "session_id": name, "shard": [shard, count]}
            await session.tell("READY", ready | {"resume_gateway_url": f"ws://{request.host}/"})


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110 (it watches several parties)
            await asyncio.sleep(0.005)


@asynccontextmanager
async def discord_api(monkeypatch):
    api, app = Api(), web.Application()
    app.router.add_route("*", "/api/{path:.*}", api.rest)
    app.router.add_get("/", api.gateway)
    async with TestServer(app) as api.server:
        address = api.server.make_url("/")
        monkeypatch.setattr(discord.http.Route, "BASE", f"{address}api")
        gateway = URL(str(address).replace("http", "ws"))
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        yield api
