"""The Bot API double behind a bad network.

It posts to the webhook by itself, keeping none of the order that the plain double keeps.
"""

import asyncio
from contextlib import asynccontextmanager, suppress
from functools import partial

import aiohttp
from aiohttp import web

from bot.adapters.telegram.captions import TEXT_LIMIT, caption
from bot.adapters.telegram.privacy_mode import addressed
from bot.adapters.telegram.updates import Me
from tests.fakes.telegram.checks import too_many
from tests.fakes.telegram.server import BOT, BotApi
from tests.fakes.telegram.users import User
from tests.faults.network import Network

SECRET = "the-secret-of-the-webhook"
_PAINTING = ("send", "edit", "delete")


class UnrulyTelegram(BotApi):
    name = "telegram"

    def __init__(self, plan, counts):
        super().__init__()
        self.network = Network(self.name, plan, counts, timeout=30)
        self.ports = []
        """Those behind the webhook's address, of which each delivery tries one."""
        self.on_shown = self.on_toast = None
        self._polling = plan.polling
        self._session = None
        self._people = {}
        self._pressers = {}

    @asynccontextmanager
    async def serving(self):
        routes = [web.post("/bot{token}/{method}", self._misbehave)]
        async with aiohttp.ClientSession() as self._session, self.network.serving(routes) as at:
            self.url = f"http://{at}"
            try:
                yield self
            finally:
                await self.webhook.close()

    def person(self, name, group):
        user = User(self, name, group)
        self._people[user.id] = user
        return user

    def text_of(self, screen, chat):
        return caption(addressed(screen.caption, chat, Me(**BOT), TEXT_LIMIT), TEXT_LIMIT)[0]

    def remove(self, message):
        del message.chat.messages[message.id]

    def kick_bot(self, admin):
        admin.chat.forbidden = "bot was kicked from the supergroup chat"
        admin.change_status(BOT, "member", "kicked")

    def add_bot(self, admin):
        admin.chat.forbidden = ""
        admin.add_bot()

    async def _misbehave(self, request):
        painting = request.match_info["method"].startswith(_PAINTING)
        too_fast = web.json_response(too_many(1).body, status=429)
        return await self.network.carry(request, self.respond, too_fast, painting=painting)

    def _send(self, form, kind):
        return self._shown(super()._send(form, kind))

    def _edit(self, form, **how):
        return self._shown(super()._edit(form, **how))

    def _shown(self, sent):
        self.on_shown(self.chats[sent["chat"]["id"]].messages[sent["message_id"]])
        return sent

    def _answer_query(self, form):
        answered = super()._answer_query(form)
        self.on_toast(query := form["callback_query_id"], form.get("text", ""))
        presser = self._pressers.pop(query)
        if link := self.opened.get(query):
            presser.follow(link)
        return answered

    def push(self, **update):
        if not self._polling:
            update["update_id"] = next(self.update_ids)
        presser = (press := update.get("callback_query")) and press["from"]["id"]
        if press:
            self._pressers[press["id"]] = self._people[presser]
        # A polled copy gets another id, and a command would then be a new one.
        may_repeat = bool(press) or not self._polling
        self.network.send(partial(self._deliver, update), presser, may_repeat=may_repeat)

    async def _deliver(self, update):
        if self._polling:
            super().push(**update)
            return
        pause = 0.05
        while self.network.down or not await self._post(update):
            await asyncio.sleep(pause * self.network.chance.uniform(0.5, 1))
            pause = min(2 * pause, 5)

    async def _post(self, update):
        url = f"http://127.0.0.1:{self.network.chance.choice(self.ports)}/hook"
        headers = {"X-Telegram-Bot-Api-Secret-Token": SECRET}
        with suppress(aiohttp.ClientError, TimeoutError):
            async with self._session.post(url, json=update, headers=headers) as response:
                return response.ok
        return False
