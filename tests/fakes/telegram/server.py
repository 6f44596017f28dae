"""Serves a strict Bot API on loopback, for the real aiogram to talk to."""

import asyncio
import itertools
import json
import math
import re
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web

from tests.fakes.telegram import checks
from tests.fakes.telegram.chats import Chat, member, units
from tests.fakes.telegram.checks import Refusal, bad, too_many
from tests.fakes.telegram.files import Files
from tests.fakes.telegram.polls import Polls
from tests.fakes.telegram.webhook import Webhook

TOKEN = "7000:a-Secret_for-tests"
BOT = {"id": 7000, "is_bot": True, "first_name": "Nardy", "username": "NardyBot"}

_JSON_FIELDS = {
    *("chat_id", "message_id", "message_thread_id", "user_id", "offset", "timeout", "limit"),
    *("entities", "caption_entities", "reply_markup", "reply_parameters", "media"),
    *("commands", "scope", "allowed_updates"),
    *("results", "button", "cache_time", "is_personal", "show_alert"),
    *("max_connections", "drop_pending_updates"),
}
_SUPERGROUP_IDS_FROM = 10**12
_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly"
    " the same as a current content and reply markup of the message"
)


class BotApi:
    def __init__(self):
        self.url = ""
        self.token = TOKEN
        self.chats = {}
        self.users = {}
        self.menus = {}
        """By scope and language, this holds each command's description."""
        self.descriptions = {}
        """This holds the texts by field and language."""
        self.privacy_mode = True
        self.inline_mode = True
        self.main_web_app = ""
        """The host gave @BotFather this address for the main Mini App."""
        self.test_environment = False
        """Telegram's test environment, unlike the real one, opens Mini Apps over plain HTTP."""
        self.inline_queries = {}
        """These may be answered, and each has its answer once it has been."""
        self.files = Files(self)
        self.polls = Polls(self)
        self.webhook = Webhook(self)
        self.targets = []
        """The webhook's address leads to these in turn, and a dead one is skipped."""
        self.allowed = {"message", "edited_message", "callback_query", "inline_query"}
        self.allowed.add("my_chat_member")
        self.updates = []
        """These are not yet confirmed."""
        self.update_ids = itertools.count(500)
        self.queries = {}
        """These presses may be answered, and each has its toast once it has been."""
        self.alerts = set()
        """The toast of these presses stays until it is dismissed."""
        self.opened = {}
        """The answers to these presses open these links."""
        self.calls = []
        self.refusals = []
        self.limits = None
        """These limit the messages a minute in a group, a second in a chat and a second in all."""
        self.faults = defaultdict(list)
        """Each method gives these refusals before it works again."""
        self.delays = defaultdict(list)
        """Each method's next requests are on their way for these seconds."""
        self._sent_at = []
        self._changed = asyncio.Event()
        self._methods = {
            "getMe": self._get_me,
            "getMyDescription": partial(self._get_description, "description"),
            "setMyDescription": partial(self._set_description, "description"),
            "getMyShortDescription": partial(self._get_description, "short_description"),
            "setMyShortDescription": partial(self._set_description, "short_description"),
            "setMyCommands": self._set_commands,
            "setWebhook": self.webhook.set,
            "deleteWebhook": self.webhook.delete,
            "getWebhookInfo": self.webhook.info,
            "getFile": self.files.get,
            "getChatMember": self._get_member,
            "getChatAdministrators": self._get_admins,
            "answerCallbackQuery": self._answer_query,
            "answerInlineQuery": self._answer_inline_query,
            "sendAnimation": lambda form: self._send(form, "animation"),
            "sendMessage": lambda form: self._send(form, "text"),
            "sendPhoto": lambda form: self._send(form, "photo"),
            "sendDocument": lambda form: self._send(form, "document"),
            "editMessageText": self._edit,
            "editMessageMedia": self._edit,
            "editMessageReplyMarkup": partial(self._edit, buttons_only=True),
            "deleteMessage": self._delete,
        }

    def group(self, kind="supergroup"):
        number = 1000 + len(self.chats)
        chat = Chat(-number - (_SUPERGROUP_IDS_FROM if kind == "supergroup" else 0), kind)
        self.chats[chat.id] = chat
        return chat

    def push(self, **update):
        self.updates.append({"update_id": next(self.update_ids), **update})
        self._notify()

    async def until(self, condition, seconds=20):
        """Wait until the condition is true of the server, and return its value."""
        async with asyncio.timeout(seconds):
            while not (value := condition()):
                await self._changed.wait()
        return value

    def _notify(self):
        self._changed.set()
        self._changed = asyncio.Event()

    async def respond(self, request):
        method, form = request.match_info["method"], await _form(request)
        if self.delays[method]:
            await asyncio.sleep(self.delays[method].pop(0))
        self.calls.append(method)
        self._notify()
        try:
            if request.match_info["token"] != self.token:
                raise Refusal(401, "Unauthorized")
            if self.faults[method]:
                raise self.faults[method].pop(0)
            if method == "getUpdates":
                result = await self.polls.get(form)
            elif method in self._methods:
                result = self._methods[method](form)
            else:
                raise Refusal(404, "Not Found")
        except Refusal as refusal:
            self.refusals.append(refusal)
            return web.json_response(refusal.body, status=refusal.code)
        finally:
            self._notify()
        return web.json_response({"ok": True, "result": result})

    def allow(self, form):
        self.allowed = set(form.get("allowed_updates") or self.allowed)

    def is_allowed(self, update):
        return set(update) <= {"update_id", *self.allowed}

    def hears_everything(self, chat):
        is_admin = chat.members.get(BOT["id"]) == "administrator"
        return chat.type == "private" or is_admin or not self.privacy_mode

    def hears(self, message):
        """Say whether privacy mode lets a person's message through. Captions do not count."""
        if self.hears_everything(message.chat) or not (message.text or message.file):
            return True
        if message.reply_to and message.reply_to.author["is_bot"]:
            return message.reply_to.author == BOT
        if command := not message.file and re.match(r"/\w+(?:@(\w+))?", message.text, re.ASCII):
            if command[1]:
                return command[1].lower() == BOT["username"].lower()
            return message.chat.last_bot == BOT["id"]
        return message.extra.get("via_bot") == BOT

    def _get_me(self, form):
        return BOT | {
            "supports_inline_queries": self.inline_mode,
            "has_main_web_app": bool(self.main_web_app),
            "can_join_groups": True,
            "can_read_all_group_messages": not self.privacy_mode,
        }

    def _get_description(self, field, form):
        return {field: self.descriptions.get((field, form.get("language_code", "")), "")}

    def _set_description(self, field, form):
        self.descriptions[field, form.get("language_code", "")] = checks.description(form, field)
        return True

    def _set_commands(self, form):
        scope = form.get("scope", {}).get("type", "default")
        self.menus[scope, form.get("language_code", "")] = checks.commands(form)
        return True

    def _get_member(self, form):
        chat = self._chat(form)
        if chat.hides_members and chat.members.get(BOT["id"]) != "administrator":
            raise bad("CHAT_ADMIN_REQUIRED")
        status = chat.members.get(form["user_id"])
        if status is None:
            raise bad("PARTICIPANT_ID_INVALID")
        return member(self.users[form["user_id"]], status)

    def _get_admins(self, form):
        chat = self._chat(form)
        if chat.type == "private":
            raise bad("there are no administrators in the private chat")
        return [
            member(self.users.get(number, BOT), status)
            for number, status in chat.members.items()
            if status in ("creator", "administrator")
        ]

    def _answer_query(self, form):
        if self.queries.get(form["callback_query_id"], "answered") is not None:
            raise bad("query is too old and response timeout expired or query ID is invalid")
        if units(form.get("text", "")) > 200:
            raise bad("MESSAGE_TOO_LONG")
        if link := checks.link_to_open(form, BOT):
            self.opened[form["callback_query_id"]] = link
        self.queries[form["callback_query_id"]] = form.get("text", "")
        if form.get("show_alert"):
            self.alerts.add(form["callback_query_id"])
        return True

    def _answer_inline_query(self, form):
        if self.inline_queries.get(form["inline_query_id"], "answered") is not None:
            raise bad("query is too old and response timeout expired or query ID is invalid")
        self.inline_queries[form["inline_query_id"]] = checks.inline_results(form)
        return True

    def _send(self, form, kind):
        chat = self._charged_chat(form)
        topic = form.get("message_thread_id")
        if topic and topic not in chat.topics:
            raise bad("message thread not found")
        reply = form.get("reply_parameters", {})
        quoted = chat.messages.get(reply.get("message_id"))
        if reply and not quoted and not reply.get("allow_sending_without_reply"):
            raise bad("message to be replied not found")
        if kind == "text":
            parts = checks.text(form)
        else:
            parts = checks.caption(form) | checks.attachment(form, kind, form.get(kind), chat)
        buttons = self._buttons(form, chat)
        return chat.add(BOT, buttons=buttons, topic=topic, reply_to=quoted, **parts).json()

    def _edit(self, form, buttons_only=False):
        if (chat := self.chats.get(form["chat_id"])) and chat.migrated_to:
            # The server names the new id only to a call that needs the right to write.
            raise bad("message can't be edited")
        chat = self._charged_chat(form)
        message = chat.messages.get(form["message_id"])
        if message is None:
            raise bad("message to edit not found")
        if message.author != BOT:
            raise bad("message can't be edited")
        if buttons_only:
            parts = {}
        elif media := form.get("media"):
            parts = checks.attachment(form, media["type"], media["media"], chat)
            parts |= checks.caption(media)
        elif message.picture or message.file:
            raise bad("there is no text in the message to edit")
        else:
            parts = checks.text(form)
        parts["buttons"] = self._buttons(form, chat)
        if all(getattr(message, name) == part for name, part in parts.items()):
            raise bad(_NOT_MODIFIED)
        vars(message).update(parts)
        return message.json()

    def _buttons(self, form, chat):
        return checks.buttons(form, chat.type == "private", self.test_environment)

    def _delete(self, form):
        messages = self._charged_chat(form).messages
        if form["message_id"] not in messages:
            raise bad("message to delete not found")
        if messages[form["message_id"]].hours_old >= 48:
            raise bad("message can't be deleted for everyone")
        del messages[form["message_id"]]
        return True

    def _chat(self, form):
        chat = self.chats.get(form["chat_id"])
        if chat is None:
            raise bad("chat not found")
        if chat.migrated_to:
            reason = "group chat was upgraded to a supergroup chat"
            raise bad(reason, migrate_to_chat_id=chat.migrated_to)
        if chat.forbidden:
            raise Refusal(403, f"Forbidden: {chat.forbidden}")
        return chat

    def _charged_chat(self, form):
        """Edits, deletions and requests that go on to fail all count against the limits."""
        chat, now = self._chat(form), time.monotonic()
        if self.limits:
            in_group, in_chat, in_all = self.limits
            windows = [(chat.sent_at, in_chat, 1), (self._sent_at, in_all, 1)]
            if chat.type != "private":
                windows.append((chat.sent_at, in_group, 60))
            for sent_at, count, seconds in windows:
                if len(sent_at) >= count:
                    chat.held_until = max(chat.held_until, sent_at[-count] + seconds)
        if now < chat.held_until:
            raise too_many(math.ceil(chat.held_until - now))
        chat.sent_at.append(now)
        self._sent_at.append(now)
        return chat


async def _form(request):
    form = {}
    for name, value in (await request.post()).items():
        if isinstance(value, web.FileField):
            with value.file:
                form[name] = value.filename, value.file.read()
        else:
            form[name] = json.loads(value) if name in _JSON_FIELDS else value
    return form


@asynccontextmanager
async def bot_api():
    api = BotApi()
    app = web.Application(client_max_size=50 << 20)
    app.router.add_post("/bot{token}/{method}", api.respond)
    app.router.add_get("/file/bot{token}/{path:.+}", api.files.download)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        api.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        yield api
    finally:
        await api.webhook.close()
        await runner.cleanup()
