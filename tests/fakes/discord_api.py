"""Serves Discord's gateway and limits, which simcord lacks, on loopback to the real discord.py."""

import asyncio
import itertools
import json
import math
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
BOB = USER | {"id": "8", "username": "bob"}
MEMBER = {"user": ANN, "roles": [], "flags": 0}
APPLICATION = {
    **dict.fromkeys(["name", "description", "verify_key"], ""),
    **dict.fromkeys(["bot_public", "bot_require_code_grant", "icon"]),
    "id": "1",
    "owner": USER,
}
ENTRY_POINT = {"id": "9", "type": 4, "name": "launch", "description": "Launch", "handler": 2}
"""Discord adds this command when Activities are turned on."""
TOKEN_LASTS = 15 * 60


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


@dataclass
class Interaction:
    token: str
    original: str | None
    """The token edits this message: the pressed one, unless the response is a new message."""
    sent_at: float
    answered_in: float | None = None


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
        self.connections = set()
        self.messages = {}
        self.buttons = {}
        """Each message's custom ids are kept under their labels."""
        self.channels = {}
        """Each message's channel is kept under its id."""
        self.interactions = {}
        self.commands = []
        self.files = {}
        self.latency = 0
        """A request takes this many seconds to arrive."""
        self.acknowledging = asyncio.Event()
        """While this is cleared, responses to interactions are held up on their way."""
        self.acknowledging.set()
        self.attachable = True
        self.uploads_limited = False
        self.scripted = []
        """The next requests whose paths match `scripted_for` get these replies."""
        self.scripted_for = "/channels/|/commands"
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

    async def command(self, server, name="top", *, user=ANN, channel="2", **data):
        """Send a command to every session whose shard has the server."""
        fields = {"type": 2, "data": {"name": name, **data}}
        return await self._interact(server, channel, user, fields)

    async def press(self, server, message, data, *, user=ANN):
        fields = {
            "type": 3,
            "data": {"custom_id": data, "component_type": 2},
            "message": self._described(message),
        }
        return await self._interact(server, self.channels[message], user, fields)

    async def _interact(self, server, channel, user, fields):
        number = str(next(self._ids))
        token, pressed = f"interaction.secret.{number}", fields.get("message", {}).get("id")
        self.interactions[token] = Interaction(token, pressed, time.monotonic())
        interaction = {
            **dict.fromkeys(["application_id", "version", "attachment_size_limit"], 1),
            "id": number,
            "token": token,
            "guild_id": str(server),
            "channel": {"id": channel, "type": 0, "name": "general", "position": 0},
            "member": MEMBER | {"user": user},
            "app_permissions": str(discord.Permissions.all().value),
            **fields,
        }
        for session in list(self.sessions.values()):
            if session.socket and (server >> 22) % session.count == session.shard:
                await session.tell("INTERACTION_CREATE", interaction)
        return self.interactions[token]

    async def rest(self, request):
        path = "/" + request.match_info["path"]
        form = await request.post()
        body = json.loads(form.get("payload_json") or await request.read() or "{}")
        pictured = "files[0]" in form
        await asyncio.sleep(self.latency)
        self.requests.append((request.method, path))
        by_token = path.startswith(("/interactions/", "/webhooks/"))
        if not by_token and (refused := self._admit(request)) is not None:
            return refused
        if self.scripted and re.search(self.scripted_for, path):
            return self.scripted.pop(0)
        if pictured and (self.uploads_limited or not self.attachable):
            return refusal(403, 400001 if self.uploads_limited else 50013)
        if match := re.fullmatch(r"/interactions/(\d+)/([^/]+)/callback", path):
            return await self._callback(*match.groups(), body)
        if match := re.fullmatch(r"/webhooks/1/([^/]+)(/messages/@original)?", path):
            return self._by_token(request.method, match[1], body)
        if request.method == "POST" and path.endswith("/messages"):
            return self._post(request, body)
        if match := re.fullmatch(r"/channels/\d+/messages/(\d+)", path):
            return self._change(request.method, match[1], body)
        if path == "/users/@me/channels":  # A direct message has the id of its person here.
            user = str(body["recipient_id"])
            return reply({"id": user, "type": 1, "recipients": [USER | {"id": user}]})
        if request.method == "PUT" and path.endswith("/commands"):
            return self._overwrite_commands(body)
        return reply(self._resource(request, path))

    def _admit(self, request):
        """Check the bot's token and the global limit, to which interactions are not bound."""
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return refusal(401)
        now = time.monotonic()
        self._times = [*(each for each in self._times if each > now - 1), now]
        if len(self._times) > 50:
            self.violations.append("over 50 requests a second")
            return too_fast(1, everywhere=True)
        return None

    async def _callback(self, number, token, body):
        await self.acknowledging.wait()
        if interaction := self.interactions.get(token):
            if interaction.answered_in is not None:
                return refusal(400, 40060)
            interaction.answered_in = time.monotonic() - interaction.sent_at
            if body["type"] in (4, 5):
                interaction.original = str(next(self._ids))
            if body["type"] != 6:
                self._keep(interaction.original, {"content": ""} | body.get("data", {}))
        return reply({"interaction": {"id": number, "type": 2}})

    def _by_token(self, method, token, body):
        interaction = self.interactions.get(token)
        if not interaction or interaction.answered_in is None:
            return refusal(404, 10015)
        if time.monotonic() > interaction.sent_at + TOKEN_LASTS:
            return refusal(401, 50027)
        if method != "POST":
            return self._change(method, interaction.original, body)
        self._keep(number := str(next(self._ids)), body)
        return self._message(number)

    def _change(self, method, number, body):
        if number not in self.messages:
            return refusal(404, 10008)
        if method == "DELETE":
            del self.messages[number]
            return web.Response(status=204)
        self._keep(number, body)
        return self._message(number)

    def _keep(self, number, body):
        self.messages[number] = body["content"]
        buttons = (button for row in body.get("components", ()) for button in row["components"])
        self.buttons[number] = {button["label"]: button.get("custom_id") for button in buttons}

    def _overwrite_commands(self, commands):
        kept = {command.get("id") for command in commands}
        if any(old["type"] == 4 and old["id"] not in kept for old in self.commands):
            return refusal(400, 50240)
        # Discord adds fields of its own, and drops empty ones.
        self.commands = [
            {"id": str(next(self._ids))} | {key: value for key, value in command.items() if value}
            for command in commands
        ]
        return reply(self.commands)

    async def attachment(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    def _resource(self, request, path):
        if re.fullmatch(r"/guilds/\d+/members/7", path):
            return MEMBER
        if re.fullmatch(r"/channels/\d+", path):
            return {"id": path.split("/")[2], "type": 0}
        if re.fullmatch(r"/guilds/\d+", path):
            return {"id": path.split("/")[2], "owner_id": ANN["id"]}
        return {
            "/users/@me": USER,
            "/oauth2/applications/@me": self.application,
            "/applications/1/commands": self.commands,
            "/gateway/bot": {
                "url": f"ws://{request.host}/",
                "shards": self.recommended,
                "session_start_limit": self.limit | {"max_concurrency": self.buckets},
            },
        }[path]

    def _post(self, request, body):
        if len(body["nonce"]) > 25:
            return refusal(400, 50035)
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            self._nonces[body["nonce"]] = number = str(next(self._ids))
            self.channels[number] = request.path.split("/")[-2]
            self._keep(number, body)
        if self.lose_replies:
            self.lose_replies -= 1
            request.transport.close()
        number = self._nonces[body["nonce"]]
        return self._message(number) if number in self.messages else refusal(404, 10008)

    def _message(self, number):
        return reply(self._described(number), headers=self.headers)

    def _described(self, number):
        return {
            "id": number,
            "channel_id": self.channels.get(number, "2"),
            "type": 0,
            "content": self.messages.get(number, ""),
            "author": USER,
        }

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
        bucket, now = shard % self.buckets, time.monotonic()
        if not 0 <= shard < count:
            await socket.close(code=4010)
        elif now < self._last_login.get(bucket, -math.inf) + self.spacing:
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
    @web.middleware
    async def note_connection(request, handler):
        api.connections.add(request.transport)
        return await handler(request)

    api, app = Api(), web.Application(middlewares=[note_connection])
    app.router.add_route("*", "/api/{path:.*}", api.rest)
    app.router.add_get("/attachments/{name}", api.attachment)
    app.router.add_get("/", api.gateway)
    async with TestServer(app) as api.server:
        address = api.server.make_url("/")
        monkeypatch.setattr(discord.http.Route, "BASE", f"{address}api")
        gateway = URL(str(address).replace("http", "ws"))
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        yield api
