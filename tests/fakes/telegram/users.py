"""Turns what people do in Telegram into the updates that the bot would get."""

import hmac
import json
import re
import time
from urllib.parse import quote, urlencode

from tests.fakes.telegram import checks
from tests.fakes.telegram.chats import Chat, member, with_found_entities
from tests.fakes.telegram.server import BOT

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}
NEVER_STARTED = "bot can't initiate conversation with a user"


class User:
    def __init__(self, api, name, chat, handle=None):
        self.api = api
        self.name = name
        self.chat = chat
        """They speak here, unless told otherwise."""
        self.id = 100 + len(api.users)
        self.json = {"id": self.id, "is_bot": False, "first_name": name}
        if handle:
            self.json["username"] = handle
        api.users[self.id] = self.json
        chat.members[self.id] = "member"
        self.private = api.chats[self.id] = Chat(self.id, "private")

    def say(self, text, chat=None, entities=(), *, as_typed=False, **parts):
        """Send a message. In privacy mode a command gets the bot's name, as from the menu."""
        if not as_typed:
            text = self._from_the_menu(text, chat or self.chat)
        entities = with_found_entities(text, entities)
        return self._send(chat or self.chat, text=text, entities=entities, **parts)

    def edit(self, message, text, *, seconds_later=5):
        """Change the words of one of their messages, and give the update that tells of it."""
        message.text = self._from_the_menu(text, message.chat)
        message.entities = with_found_entities(message.text)
        edited = message.json()
        edited |= {"date": edited["date"] - seconds_later, "edit_date": edited["date"]}
        if self.api.hears(message):
            self.api.push(edited_message=edited)
        return edited

    def forward(self, text, chat=None):
        origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Eve"}
        return self.say(text, chat, as_typed=True, extra={"forward_origin": origin})

    def block_bot(self):
        self.private.forbidden = "bot was blocked by the user"
        self.change_status(BOT, "member", "kicked", self.private)

    def unblock_bot(self):
        self.private.forbidden = ""
        self.change_status(BOT, "kicked", "member", self.private)

    def send_file(self, filename, content, chat=None, caption="", **parts):
        words = {"text": caption, "entities": with_found_entities(caption)}
        return self._send(chat or self.chat, file=(filename, content), **words, **parts)

    def follow(self, link):
        """Open a link to the bot, and press Start."""
        found = re.fullmatch(
            rf"https://t\.me/{BOT['username']}\?start=([\w-]{{1,64}})", link, re.ASCII
        )
        assert found, f"{link} does not start the bot"
        if self.private.forbidden == NEVER_STARTED:
            self.private.forbidden = ""
        return self.say(f"/start {found[1]}", self.private)

    def init_data(self, start_param="", age=0, *, now=None, token=None, **changes):
        """Sign what a Mini App is told, by Telegram's algorithm. A field of None is left out."""
        user = {"last_name": "", **self.json, "allows_write_to_pm": True}
        del user["is_bot"]
        fields = {
            "user": json.dumps(user, ensure_ascii=False, separators=(",", ":")),
            "chat_instance": "-4172" if start_param else None,
            "start_param": start_param or None,
            "auth_date": int((now or time.time()) - age),
            "signature": "for-third-parties_only",
        }
        fields = {name: value for name, value in (fields | changes).items() if value is not None}
        checked = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
        key = hmac.digest(b"WebAppData", (token or self.api.token).encode(), "sha256")
        fields["hash"] = hmac.digest(key, checked.encode(), "sha256").hex()
        return urlencode(fields, quote_via=quote)

    async def open_board(self, message, label="Open board", *, platform="android", **signing):
        """Follow a message's button as a client does, and return the address that it loads."""
        url, start_param = message.web_apps.get(label), ""
        to_the_app = rf"https://t\.me/{BOT['username']}\?startapp=([\w-]{{1,64}})"
        if not url and (found := re.fullmatch(to_the_app, message.links[label], re.ASCII)):
            assert self.api.main_web_app, "The bot has no main Mini App"
            start_param = found[1]
            url = f"{self.api.main_web_app.rstrip('/')}/?tgWebAppStartParam={start_param}"
        elif not url:
            said = self.follow(message.links[label])
            answer, *_ = await self.api.until(
                lambda: [m for m in said.chat.from_bot if m.id > said.id and not m.picture]
            )
            assert answer.web_apps, f"The bot answered: {answer.text}"
            [url] = answer.web_apps.values()
        launch = {
            "tgWebAppData": self.init_data(start_param, **signing),
            "tgWebAppVersion": "8.0",
            "tgWebAppPlatform": platform,
        }
        return f"{url}#{urlencode(launch, quote_via=quote)}"

    async def ask_inline(self, words):
        """Type the bot's name and these words in some chat, and return the bot's answer."""
        queries = self.api.inline_queries
        query_id = str(9_000_000 + len(queries))
        queries[query_id] = None
        self.api.push(
            inline_query={"id": query_id, "from": self.json, "query": words, "offset": ""}
        )
        return await self.api.until(lambda: queries[query_id])

    def send_card(self, result, chat=None):
        return self._send(chat or self.chat, **checks.card(result), extra={"via_bot": BOT})

    def say_anonymously(self, text):
        text = self._from_the_menu(text, self.chat)
        message = self.chat.add(self.json, text=text, extra={"sender_chat": self.chat.json()})
        self.api.push(message=message.json() | {"from": ANONYMOUS_ADMIN})

    def press(self, message, data):
        """Send a press without waiting, and return its id. A message may be given as JSON."""
        query_id = str(4_000_000 + len(self.api.queries))
        query = {"id": query_id, "from": self.json, "chat_instance": "1", "data": data}
        if message is not None:
            query["message"] = message if isinstance(message, dict) else message.json()
        self.api.queries[query_id] = None
        self.api.push(callback_query=query)
        return query_id

    async def toast(self, query_id):
        await self.api.until(lambda: self.api.queries[query_id] is not None)
        return self.api.queries[query_id]

    async def tap(self, message, label):
        return await self.toast(self.press(message, message.data(label)))

    def join(self):
        self.chat.members[self.id] = "member"
        self._send(self.chat, extra={"new_chat_members": [self.json]})

    def leave(self):
        self.chat.members[self.id] = "left"
        self._send(self.chat, extra={"left_chat_member": self.json})

    def add_bot(self):
        self.change_status(BOT, "left", "member")
        self._send(self.chat, extra={"new_chat_members": [BOT]})

    def change_status(self, user, old, new, chat=None):
        change = {
            "chat": (chat or self.chat).json(),
            "from": self.json,
            "date": int(time.time()),
            "old_chat_member": member(user, old),
            "new_chat_member": member(user, new),
        }
        self.api.push(**{"my_chat_member" if user == BOT else "chat_member": change})

    def open_topic(self):
        created = {"forum_topic_created": {"name": "Games", "icon_color": 0}}
        root = self._send(self.chat, extra=created)
        self.chat.topics.add(root.id)
        return root.id

    def upgrade_group(self):
        """Turn their group into a supergroup, where the old messages cannot be edited."""
        old, new = self.chat, self.api.group()
        old.migrated_to, new.members = new.id, old.members
        self._send(old, extra={"migrate_to_chat_id": new.id})
        self._send(new, extra={"migrate_from_chat_id": old.id})
        return new

    def _from_the_menu(self, text, chat):
        if self.api.hears_everything(chat):
            return text
        return re.sub(r"\A/\w+(?![\w@])", rf"\g<0>@{BOT['username']}", text, flags=re.ASCII)

    def _send(self, chat, **parts):
        message = chat.add(self.json, **parts)
        if self.api.hears(message):
            self.api.push(message=message.json())
        return message
