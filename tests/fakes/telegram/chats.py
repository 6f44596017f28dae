"""Models the double's users, chats and their messages, in the shapes of the Bot API."""

import itertools
import re
import time
from dataclasses import dataclass, field

# What the server turns into a link by itself, unless it is code or a link already.
_FOUND = {
    "mention": r"(?<!\w)@\w{3,32}",
    "bot_command": r"(?<![\w/])/[A-Za-z]\w*(@\w+)?",
    "hashtag": r"(?<!\w)#[^\W\d]\w*",
    "url": r"\b(https://)?[\w-]+\.(com|org|net|me|ru)\b\S*",
}
_SERIALS = itertools.count(1)


def member(user, status):
    """Describe a member as Bot API 6.0 did, since a server of one's own may be that old."""
    rights = ("manage_chat", "change_info", "delete_messages", "invite_users", "restrict_members")
    rights += ("pin_messages", "promote_members", "manage_video_chats", "be_edited")
    more = {
        "creator": {"is_anonymous": False},
        "administrator": {"is_anonymous": False} | {f"can_{right}": True for right in rights},
        "restricted": {"until_date": 0, "is_member": True, "can_send_messages": False},
        "kicked": {"until_date": 0},
    }
    return {"status": status, "user": user, **more.get(status, {})}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def with_found_entities(text, given=()):
    taken = [entity for entity in given if entity["type"] != "bold"]
    for kind, pattern in _FOUND.items():
        for found in re.finditer(pattern, text):
            start, end = units(text[: found.start()]), units(text[: found.end()])
            if not any(e["offset"] < end and start < e["offset"] + e["length"] for e in taken):
                taken.append({"type": kind, "offset": start, "length": end - start})
    bold = [entity for entity in given if entity["type"] == "bold"]
    return sorted(taken + bold, key=lambda entity: entity["offset"])


@dataclass(eq=False)
class Chat:
    id: int
    type: str
    members: dict = field(default_factory=dict)
    """This holds the statuses by user id."""
    hides_members: bool = False
    last_bot: int | None = None
    """This is the id of the last bot to have sent a message here."""
    topics: set = field(default_factory=set)
    messages: dict = field(default_factory=dict)
    forbids: set = field(default_factory=set)
    """The chat may forbid "photo", "document" and "animation"."""
    forbidden: str = ""
    """This says why the bot gets a 403 here."""
    migrated_to: int | None = None
    held_until: float = 0
    sent_at: list = field(default_factory=list)
    ids: itertools.count = field(default_factory=lambda: itertools.count(1))

    def json(self):
        return {"id": self.id, "type": self.type} | ({"is_forum": True} if self.topics else {})

    def add(self, author, **parts):
        message = Message(self, next(self.ids), author, **parts)
        self.messages[message.id] = message
        if author["is_bot"]:
            self.last_bot = author["id"]
        return message

    @property
    def from_bot(self):
        """List the bot's messages, oldest first."""
        return [message for message in self.messages.values() if message.author["is_bot"]]


@dataclass(eq=False)
class Message:
    chat: Chat
    id: int
    author: dict
    text: str = ""
    entities: list = field(default_factory=list)
    buttons: list = field(default_factory=list)
    picture: bytes | None = None
    file: tuple[str, bytes] | None = None
    plays: bool = False
    """Its file is an animation."""
    topic: int | None = None
    reply_to: "Message | None" = None
    extra: dict = field(default_factory=dict)
    states_size: bool = True
    hours_old: float = 0
    serial: int = field(default_factory=lambda: next(_SERIALS))
    """This is its place among the messages of every chat."""

    @property
    def stored(self):
        """The Bot API refers to its picture or file by this."""
        ids = {"file_id": f"file{self.serial}", "file_unique_id": f"unique{self.serial}"}
        return ids | ({"file_size": len(self.file[1])} if self.file and self.states_size else {})

    @property
    def labels(self):
        return [button["text"] for row in self.buttons for button in row]

    @property
    def links(self):
        """Give the addresses of its link buttons, by label."""
        return {b["text"]: b["url"] for row in self.buttons for b in row if "url" in b}

    @property
    def web_apps(self):
        """Give the addresses of its Mini App buttons, by label."""
        rows = self.buttons
        return {b["text"]: b["web_app"]["url"] for row in rows for b in row if "web_app" in b}

    @property
    def moves(self):
        return [label for label in self.labels if "→" in label]

    def data(self, label):
        return next(b["callback_data"] for row in self.buttons for b in row if b["text"] == label)

    def marked(self, *kinds):
        """List the pieces of text under entities of these kinds."""
        text = self.text.encode("utf-16-le")
        return [
            text[2 * e["offset"] : 2 * (e["offset"] + e["length"])].decode("utf-16-le")
            for e in self.entities
            if e["type"] in kinds
        ]

    def json(self, *, nested=False):
        body = {
            "message_id": self.id,
            "date": int(time.time()),
            "chat": self.chat.json(),
            "from": self.author,
            **self.extra,
        }
        if self.picture:
            body["photo"] = [{**self.stored, "width": 1000, "height": 800}]
        if self.file:
            body["document"] = {**self.stored, "file_name": self.file[0]}
        if self.plays:
            body["animation"] = {**self.stored, "width": 500, "height": 400, "duration": 9}
        if self.text and (self.picture or self.file):
            body |= {"caption": self.text, "caption_entities": self.entities}
        elif self.text:
            body |= {"text": self.text, "entities": self.entities}
        if self.buttons:
            body["reply_markup"] = {"inline_keyboard": self.buttons}
        if self.topic:
            body |= {"message_thread_id": self.topic, "is_topic_message": True}
        elif self.reply_to and self.chat.type == "supergroup":
            body["message_thread_id"] = self.reply_to.id
        quoted = self.reply_to or self.chat.messages.get(self.topic)
        if quoted and not nested:
            body["reply_to_message"] = quoted.json(nested=True)
        return body
