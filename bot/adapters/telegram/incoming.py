"""Turn an update into the intents that it asks for."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.adapters.telegram import updates
from bot.adapters.telegram.api import DELIVERY_ERRORS, Api
from bot.adapters.telegram.updates import PLATFORM, Message, User, person_of
from bot.base.language import _, mark, speaking
from bot.base.time import HOUR
from bot.chat.intents import (
    NARDY,
    Attachment,
    Chat,
    Command,
    Intent,
    Membership,
    Migration,
    Person,
    Press,
    Reply,
    owner_of,
)
from bot.chat.menu import MenuEntry
from bot.chat.screen import Refusal
from core.mat import LARGEST_FILE

log = logging.getLogger(__name__)

ANONYMOUS = mark("I can't tell who you are. Please send that from your own account.")
NO_MESSAGE = mark("I can't tell which chat this button is in. Send /board for a fresh one.")
NOT_FETCHED = mark("I couldn't get that file from Telegram. Please send it again.")
TOO_LARGE = mark("That file is too large for a match.")
_EDITS_COUNT_FOR = HOUR
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(?:\s+|$)")
_HANDLE = re.compile(r"(?<!\w)@([A-Za-z]\w*)", re.ASCII)


@dataclass(frozen=True, slots=True)
class ParsedUpdate:
    """This holds the intents of one update, and says where their answers go."""

    chat: Chat | None
    intents: tuple[Intent, ...] = ()
    message: int | None = None
    """This is the message that was sent, or whose button was pressed."""
    query: str | None = None
    """A press has this id, which Telegram wants answered."""
    refusal: str = ""
    """This tells a sender who expects something to happen why there is no intent."""
    inline_query: str | None = None
    """An inline query has this id, and is answered with a list of results."""
    greets: bool = False
    """We have just been added to a group, or a link has sent us there."""

    @property
    def owner(self) -> str:
        """Name the sender, from whose share of the chat the answer is sent."""
        sent = (each for each in self.intents if isinstance(each, Command | Reply | Press))
        return owner_of(*(each.sender for each in sent))

    @property
    def starts_in_group(self) -> bool:
        """Say whether the answer is a group's greeting, whether or not someone typed `/start`."""
        return any(
            isinstance(intent, Command) and intent.name == "start" and not intent.chat.private
            for intent in self.intents
        )

    @property
    def retryable(self) -> bool:
        """Say whether it is still worth doing after an outage. A query's sender tries again."""
        return not (self.query or self.inline_query)


def parse(
    update: updates.Update, me: User, api: Api, menu: Sequence[MenuEntry]
) -> ParsedUpdate | None:
    if update.callback_query:
        return _press(update.callback_query)
    if update.inline_query:
        return _invitation(update.inline_query)
    if message := update.message:
        return _service_message(message) or _user_message(update.update_id, message, me, api, menu)
    if (message := update.edited_message) and _is_a_mended_command(message):
        return _user_message(update.update_id, message, me, api, menu)
    if change := update.my_chat_member or update.chat_member:
        return _member_change(update.update_id, change, me)
    return None


def _is_a_mended_command(message: Message) -> bool:
    """Tell a fresh edit from a late one, and from the changes that Telegram reports as edits."""
    fresh = message.edit_date is not None and message.edit_date - message.date <= _EDITS_COUNT_FOR
    return fresh and not message.forward_origin and bool(_COMMAND.match(message.text))


def _press(query: updates.CallbackQuery) -> ParsedUpdate:
    message = query.message
    if message is None or query.data is None:
        return ParsedUpdate(
            None, query=query.id, refusal=_translated_for(query.from_user, NO_MESSAGE)
        )
    chat = _chat_with_topic(message)
    press = Press(query.id, chat, person_of(query.from_user), query.data, str(message.message_id))
    return ParsedUpdate(chat, (press,), message.message_id, query.id)


def _invitation(query: updates.InlineQuery) -> ParsedUpdate:
    chat = Chat(PLATFORM, str(query.from_user.id), private=True)
    words = " ".join(query.query.split())
    command = Command(f"inline:{query.id}", chat, person_of(query.from_user), "invite", words)
    return ParsedUpdate(chat, (replace(command, inline=True),), inline_query=query.id)


def _translated_for(user: User, text: str) -> str:
    with speaking(user.language_code):
        return _(text)


def _service_message(message: Message) -> ParsedUpdate | None:
    chat = _chat(message.chat)
    if message.migrate_to_chat_id:
        new_id = str(message.migrate_to_chat_id)
        return ParsedUpdate(Chat(PLATFORM, new_id), (Migration(chat, new_id),))
    if message.migrate_from_chat_id:
        old = Chat(PLATFORM, str(message.migrate_from_chat_id))
        return ParsedUpdate(chat, (Migration(old, chat.id),))
    if joined := message.new_chat_members:
        return _memberships(chat, joined, present=True)
    if left := message.left_chat_member:
        return _memberships(chat, [left], present=False)
    return None


def _member_change(update_id: int, change: updates.MemberChange, me: User) -> ParsedUpdate | None:
    present = change.new_chat_member.is_present
    if change.chat.type == "channel" or present == change.old_chat_member.is_present:
        return None
    chat, user = _chat(change.chat), change.new_chat_member.user
    if chat.private:
        # Whoever unblocks us is known by the next thing that they send.
        return None if present else _memberships(chat, [change.from_user], present=False)
    if user.id == me.id and present:
        greeting = Command(f"{update_id}:{chat.id}", chat, person_of(change.from_user), "start")
        return ParsedUpdate(chat, (greeting,), greets=True)
    return _memberships(chat, [user], present=present)


def _memberships(chat: Chat, users: Sequence[User], *, present: bool) -> ParsedUpdate:
    people = [person_of(user) for user in users if not user.is_bot]
    return ParsedUpdate(chat, tuple(Membership(chat, person, present) for person in people))


def _user_message(
    update_id: int, message: Message, me: User, api: Api, menu: Sequence[MenuEntry]
) -> ParsedUpdate | None:
    if not message.from_user or (message.via_bot and message.via_bot.id == me.id):
        return None
    chat, sender = _chat_with_topic(message), person_of(message.from_user)
    intent_id = f"{update_id}:{chat.id}:{message.message_id}"
    quoted = _quoted(message)
    ours = quoted and quoted.from_user and quoted.from_user.id == me.id
    reply_to = str(quoted.message_id) if quoted and ours else ""

    # Forwarded words are someone else's, so they are answered in private but never obeyed.
    own_words = "" if message.forward_origin else message.text
    intent: Intent
    greets = False
    if document := _document(message):
        if not (chat.private or _asks_for_review(message.caption, me)):
            return None
        intent = Command(intent_id, chat, sender, "review", file=attachment(api, document))
    elif command := _COMMAND.match(own_words):
        name, addressee = command[1].lower(), command[2]
        known = chat.private or any(name in entry.names for entry in menu)
        if not known or (addressee and not _has_handle(me, addressee)):
            return None
        text, named = _take_mention(message, message.from_user, me)
        words = " ".join(text.split()[1:])
        if name == "start" and words and not chat.private:
            # A `startgroup` link. Our payloads are for private chats.
            words, greets = "", True
        named = named or _author(quoted, unless=(me.id, message.from_user.id))
        document = _document(quoted) if quoted and name == "review" else None
        file = attachment(api, document) if document else None
        intent = Command(intent_id, chat, sender, name, words, named, reply_to, file)
        intent = replace(intent, message=str(message.message_id), edited=bool(message.edit_date))
    elif (message.text and chat.private) or (own_words and reply_to):
        intent = Reply(intent_id, chat, sender, own_words, reply_to)
    else:
        return None

    if message.sender_chat:
        return ParsedUpdate(
            chat, message=message.message_id, refusal=_translated_for(message.from_user, ANONYMOUS)
        )
    return (
        None if sender.is_bot else ParsedUpdate(chat, (intent,), message.message_id, greets=greets)
    )


def _document(message: Message) -> updates.Document | None:
    # For the sake of old bots, Telegram gives a GIF as a document too.
    return None if message.animation else message.document


def _asks_for_review(caption: str, me: User) -> bool:
    command = _COMMAND.match(caption)
    if not command or command[1].lower() != "review":
        return False
    return not command[2] or _has_handle(me, command[2])


def _take_mention(message: Message, sender: User, me: User) -> tuple[str, Person | None]:
    """Give the text without its mentions, and the first person whom they name, Nardy last."""
    units = bytearray(message.text.encode("utf-16-le"))
    named, ourselves = [], None
    for entity in message.entities:
        if entity.user:
            start, end = 2 * entity.offset, 2 * (entity.offset + entity.length)
            units[start:end] = (" " * entity.length).encode("utf-16-le")
            if entity.user.id != me.id:
                named.append(person_of(entity.user))
            else:
                ourselves = NARDY
    text = units.decode("utf-16-le", "ignore")
    for handle in _HANDLE.findall(text):
        if _has_handle(sender, handle):
            named.append(person_of(sender))
        elif _has_handle(me, handle):
            ourselves = NARDY
        else:
            named.append(Person("", f"@{handle}", handle, handle.lower().endswith("bot")))
    return _HANDLE.sub("", text), named[0] if named else ourselves


def _quoted(message: Message) -> Message | None:
    # In a forum topic, a message that replies to nothing is given as a reply to the topic.
    quoted = message.reply_to_message
    if quoted and message.is_topic_message and quoted.message_id == message.message_thread_id:
        return None
    return quoted


def _author(message: Message | None, unless: tuple[int, ...]) -> Person | None:
    if not message or not message.from_user or message.sender_chat:
        return None
    return None if message.from_user.id in unless else person_of(message.from_user)


def _has_handle(user: User, handle: str) -> bool:
    return handle.lower() == user.username.lower()


def _chat(chat: updates.ChatInfo, thread: str = "") -> Chat:
    return Chat(PLATFORM, str(chat.id), chat.type == "private", thread)


def _chat_with_topic(message: updates.MessageInChat) -> Chat:
    # A chain of replies has a thread id too, but nothing can be sent to it.
    topic = message.message_thread_id if message.is_topic_message else None
    return _chat(message.chat, str(topic or ""))


def attachment(api: Api, document: updates.Document) -> Attachment:
    """Offer a document that is fetched only if read. One of unstated size counts as empty."""
    most = document.file_size or LARGEST_FILE

    async def read() -> bytes:
        try:
            content = await api.download(document.file_id, most + 1)
        except DELIVERY_ERRORS as error:
            log.warning("Could not get a file from Telegram: %s", error)
            raise Refusal(_(NOT_FETCHED)) from None
        if len(content) > most:
            raise Refusal(_(NOT_FETCHED if document.file_size else TOO_LARGE))
        return content

    return Attachment(document.file_size, read)
