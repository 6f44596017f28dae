"""Simulates one Telegram group with the whole of Nardy in it."""

import asyncio
from contextlib import asynccontextmanager
from copy import copy

from bot.adapters.telegram import Telegram
from bot.app.features import MENU
from bot.app.serve import serve
from tests.fakes.idle import idle
from tests.fakes.telegram.host import running, settings
from tests.fakes.telegram.server import bot_api
from tests.fakes.telegram.users import User


class Venue:
    def __init__(self, api, store, telegram):
        self.api = api
        self.group = api.group()
        self._store = store
        self._telegram = telegram
        self._users = {}
        self._private = set()
        """A file was sent to these private chats."""

    def user(self, name):
        if name not in self._users:
            handle = name.lower() if name.isascii() and name.isalpha() else None
            self._users[name] = User(self.api, name, self.group, handle)
        return self._users[name]

    def speaks(self, name, language):
        self.user(name).json["language_code"] = language

    async def say(self, name, text, *, private=False, **parts):
        user = self.user(name)
        chat = user.private if private else parts.pop("chat", self.group)
        return await self._answer_to(user.say(text, chat, **parts))

    async def follow(self, name, link):
        return await self._answer_to(self.user(name).follow(link))

    async def post_card(self, name, words=""):
        """Post an invitation to the group through inline mode."""
        [result] = (await self.user(name).ask_inline(words))["results"]
        return self.user(name).send_card(result)

    async def upload(self, name, filename, content):
        user = self.user(name)
        self._private.add(user.private)
        return await self._answer_to(user.send_file(filename, content, user.private))

    async def _answer_to(self, said):
        await self.settle()
        answers = [m for m in said.chat.from_bot if m.id > said.id and not m.picture]
        return "\n".join(answer.text for answer in answers)

    async def tap(self, name, label, *, private=False):
        own = self.user(name).private
        chats = [own] if private else [self.group, own]
        message = self._newest(lambda sent: label in sent.labels, f"a button {label!r}", chats)
        toast = await self.user(name).tap(message, label)
        await self.settle()
        return toast

    async def board(self, *, of=None):
        """Give the newest picture: in the group, or in the private chat `of` someone."""
        await self.settle()
        chats = [self.user(of).private] if of else None
        return copy(self._newest(lambda message: message.picture, "a picture", chats))

    async def shown(self, *, of=None):
        """List the bot's messages in the group or a private chat, the oldest first."""
        await self.settle()
        return [copy(sent) for sent in (self.user(of).private if of else self.group).from_bot]

    async def last_file(self):
        await self.settle()
        return self._newest(lambda message: message.file, "a file").file

    async def settle(self):
        await self.api.until(lambda: not self.api.updates)
        # Nothing outside the adapter shows that it has no answer left to send.
        while answers := self._telegram._answers._tasks:
            await asyncio.wait(answers)
        await idle(self._store)

    def _newest(self, has, what, chats=None):
        chats = chats or (self.group, *self._private)
        sent = [message for chat in chats for message in chat.from_bot]
        found = [message for message in sent if has(message)]
        assert found, f"No message has {what}: {[(m.text, m.labels) for m in sent]}"
        return max(found, key=lambda message: message.serial)


@asynccontextmanager
async def venue(store, *, main_web_app=True, **changes):
    async with bot_api() as api:
        if url := changes.get("nardy_public_url"):
            api.main_web_app = url if main_web_app else ""
            api.test_environment = url.startswith("http://")
        telegram = Telegram(settings(api, **changes), store, MENU)
        async with running(serve(store, [telegram])):
            await api.until(lambda: "getUpdates" in api.calls)
            yield Venue(api, store, telegram)
