"""The Discord double behind a bad network, with members who can play on it.

Its channels are mirrored in the Telegram double's `Chat` and `Message`, so that the same players
and the same audit read both. Each server has one channel, under the server's own id.
"""

import asyncio
import itertools
import re
import time
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from functools import partial

import discord
from aiohttp import web

from bot.adapters.discord.answering import DEFER_AFTER
from bot.adapters.discord.client import TIMEOUT
from bot.adapters.discord.markdown import markdown
from tests.fakes.discord_api import MEMBER, USER, Api, Interaction, refusal, too_fast
from tests.fakes.telegram.chats import Chat, Message
from tests.faults.network import Network
from tests.faults.players import TRY_AGAIN

_ANSWER_WITHIN = 3
_BOT = {"id": 1, "is_bot": True}
_TEXT = discord.AppCommandOptionType.string.value
_picture = ContextVar("the picture in the request that is being answered")


class Member:
    def __init__(self, api, name, chat):
        self.api, self.name, self.chat = api, name, chat
        self.private = api.group("private")
        self.json = USER | {"id": str(self.private.id), "username": name}

    def press(self, message, data):
        return self.api.press_as(self, message, data)

    def say(self, text, chat=None):
        self.api.network.start(self.api.command_as(self, text, chat or self.chat))


class UnrulyDiscord(Api):
    name = "discord"

    def __init__(self, plan, counts):
        super().__init__()
        self.network = Network(self.name, plan, counts, TIMEOUT)
        self.address = ""
        self.chats = {}
        self.on_shown = self.on_toast = None
        # Processes are killed far more often here than Discord would let them log in.
        self.limit |= {"total": 10**6, "remaining": 10**6}
        self.spacing = 0
        self._patience = plan.patience
        self._names = {}
        self._listeners = {}
        """By token, this is told the words of the interaction's answer."""
        self._numbers = itertools.count(10**9)

    @asynccontextmanager
    async def serving(self):
        routes = [web.route("*", "/api/{path:.*}", self._misbehave), web.get("/", self.gateway)]
        async with self.network.serving(routes) as self.address:
            yield self

    def group(self, kind="server"):
        chat = Chat(next(self._numbers), kind)
        self.chats[chat.id] = chat
        return chat

    def person(self, name, group):
        member = Member(self, name, group)
        self._names[member.json["id"]] = name
        return member

    def text_of(self, screen, chat):
        return self._plain(markdown(screen.caption))

    def remove(self, message):
        del message.chat.messages[message.id], self.messages[str(message.id)]

    def kick_bot(self, admin):
        admin.chat.forbidden = "Missing Access"

    def add_bot(self, admin):
        """Discord does not tell a bot that it is back, so someone must."""
        admin.chat.forbidden = ""
        admin.say("/start")

    async def drop_sockets(self):
        """Give the number that were open."""
        sockets = [session.socket for session in self.sessions.values() if session.socket]
        await asyncio.gather(*(socket.close(code=4000) for socket in sockets))
        return len(sockets)

    def press_as(self, member, message, data):
        number = str(next(self._numbers))
        fields = {
            "type": 3,
            "data": {"custom_id": data, "component_type": 2},
            "message": self._described(str(message.id)),
        }
        self._send(number, member, message.chat, fields, partial(self.on_toast, number))
        return number

    async def command_as(self, member, text, chat):
        """Send a command until it is carried out, since Discord keeps none for a bot that is away.

        It keeps its id, so that one game is asked for. Its words go in a single option.
        """
        number, (name, _, words) = str(next(self._numbers)), text[1:].partition(" ")
        data = {"name": name, "options": [{"name": "words", "type": _TEXT, "value": words}]}
        done = asyncio.Event()

        def hear(answer):
            if not TRY_AGAIN.search(answer):
                done.set()

        while not done.is_set():
            self._send(number, member, chat, {"type": 2, "data": data}, hear)
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), self._patience)

    def _send(self, number, member, chat, fields, hear):
        token, pressed = f"interaction.secret.{next(self._numbers)}", fields.get("message", {})
        self.interactions[token] = Interaction(token, pressed.get("id"), time.monotonic())
        self._listeners[token] = hear
        where = {"channel": {"id": str(chat.id), "type": 1}, "user": member.json}
        if chat.type != "private":
            channel = {"id": str(chat.id), "type": 0, "name": "general", "position": 0}
            sender = MEMBER | {"user": member.json}
            where = {"guild_id": str(chat.id), "channel": channel, "member": sender}
        event = dict.fromkeys(["application_id", "version", "attachment_size_limit"], 1)
        event |= {"id": number, "token": token, **where, **fields}
        event["app_permissions"] = str(discord.Permissions.all().value)
        self.network.send(partial(self._deliver, event), pressed and member.name)

    async def _deliver(self, event):
        for session in list(self.sessions.values()):
            if session.socket:
                with suppress(ConnectionError):
                    await session.tell("INTERACTION_CREATE", event)

    async def _misbehave(self, request):
        painting = request.method != "GET" and "/messages" in request.path
        return await self.network.carry(request, self._respond, too_fast(1), painting=painting)

    async def _respond(self, request):
        channel = re.search(r"/channels/(\d+)", request.path)
        if channel and self.chats[int(channel[1])].forbidden:
            return refusal(403, 50001)
        upload = (await request.post()).get("files[0]")
        _picture.set(upload and upload.file.read())
        return await self.rest(request)

    def _resource(self, request, path):
        if found := re.fullmatch(r"/guilds/\d+/members/(\d+)", path):
            return MEMBER | {"user": USER | {"id": found[1]}}
        return super()._resource(request, path)

    async def _callback(self, number, token, body):
        if time.monotonic() > self.interactions[token].sent_at + _ANSWER_WITHIN:
            return refusal(404, 10062)
        response = await super()._callback(number, token, body)
        # The bot defers a slow interaction before its commit, so only a quick deferral is a yes.
        words = body.get("data", {}).get("content", "")
        if response.status == 200 and (words or self.interactions[token].answered_in < DEFER_AFTER):
            self._listeners[token](words)
        return response

    def _by_token(self, method, token, body):
        response = super()._by_token(method, token, body)
        is_a_board = method == "PATCH" and self.interactions[token].original in self.channels
        if response.status < 300 and not is_a_board:
            self._listeners[token](body.get("content", ""))
        return response

    def _change(self, method, number, body):
        response = super()._change(method, number, body)
        if method == "DELETE" and number in self.channels:
            self.chats[int(self.channels[number])].messages.pop(int(number), None)
        return response

    def _keep(self, number, body):
        super()._keep(number, body)
        if number not in self.channels:
            return  # It answers an interaction.
        chat = self.chats[int(self.channels[number])]
        message = chat.messages.setdefault(int(number), Message(chat, int(number), _BOT))
        message.text, message.picture = self._plain(body["content"]), _picture.get()
        message.buttons = [list(map(_button, row["components"])) for row in body["components"]]
        self.on_shown(message)

    def _plain(self, content):
        """Give the words as a client shows them, with names for mentions and no markup."""
        named = re.sub(r"<@(\d+)>", lambda mention: self._names[mention[1]], content)
        return re.sub(r"\\(.)|\*\*|`", r"\1", named)


def _button(button):
    data = {"callback_data": button["custom_id"]} if "custom_id" in button else {}
    return {"text": button["label"], **data}
