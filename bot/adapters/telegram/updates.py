"""Model the parts of Telegram's objects that we read.

aiogram's models require every field of one version of the Bot API, so they refuse what an older or
a newer server sends: an admin without the latest right, or a reply to a new kind of post.
"""

from pydantic import BaseModel, Field

from bot.chat.intents import Person

UPDATE_KINDS = [
    "message",
    "edited_message",
    "callback_query",
    "inline_query",
    "my_chat_member",
    "chat_member",
]
PLATFORM = "telegram"


class User(BaseModel):
    id: int
    is_bot: bool
    first_name: str
    last_name: str = ""
    username: str = ""
    language_code: str = ""


class Me(User):
    can_join_groups: bool = False
    can_read_all_group_messages: bool = False
    supports_inline_queries: bool = False
    has_main_web_app: bool = False


class ChatInfo(BaseModel):
    id: int
    type: str


class ChatMember(BaseModel):
    status: str
    user: User
    is_member: bool = True
    """Telegram states this only of someone who is restricted."""

    @property
    def is_present(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


class MemberChange(BaseModel):
    chat: ChatInfo
    from_user: User = Field(alias="from")
    old_chat_member: ChatMember
    new_chat_member: ChatMember


class Entity(BaseModel):
    offset: int
    length: int
    user: User | None = None


class Document(BaseModel):
    file_id: str
    file_size: int = 0


class MessageId(BaseModel):
    message_id: int


class MessageInChat(MessageId):
    chat: ChatInfo
    message_thread_id: int | None = None
    is_topic_message: bool = False


class Message(MessageInChat):
    from_user: User | None = Field(default=None, alias="from")
    date: int = 0
    edit_date: int | None = None
    sender_chat: ChatInfo | None = None
    via_bot: User | None = None
    forward_origin: object = None
    reply_to_message: "Message | None" = None
    text: str = ""
    entities: tuple[Entity, ...] = ()
    caption: str = ""
    document: Document | None = None
    animation: object = None
    new_chat_members: tuple[User, ...] = ()
    left_chat_member: User | None = None
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None


class CallbackQuery(BaseModel):
    id: str
    from_user: User = Field(alias="from")
    message: MessageInChat | None = None
    data: str | None = None


class InlineQuery(BaseModel):
    id: str
    from_user: User = Field(alias="from")
    query: str


class Update(BaseModel):
    update_id: int
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: CallbackQuery | None = None
    inline_query: InlineQuery | None = None
    my_chat_member: MemberChange | None = None
    chat_member: MemberChange | None = None


def person_of(user: User) -> Person:
    name = f"{user.first_name} {user.last_name}" if user.last_name else user.first_name
    return Person(f"{PLATFORM}:{user.id}", name, user.username, user.is_bot, user.language_code)


def user_id(person: Person) -> int | None:
    """Give the person's Telegram id, or None if they are not known to have one."""
    platform, _, number = person.id.partition(":")
    return int(number) if platform == PLATFORM and number.isdecimal() else None
