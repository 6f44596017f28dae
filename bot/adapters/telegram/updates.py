"""The parts of Telegram's objects that we read.

aiogram's models require every field of one version of the Bot API, so they refuse what an older
or a newer server sends: an admin without the latest right, or a reply to a new kind of post.
"""

from pydantic import BaseModel, Field

UPDATE_KINDS = ["message", "callback_query", "inline_query", "my_chat_member", "chat_member"]


class User(BaseModel):
    id: int
    is_bot: bool
    first_name: str
    last_name: str = ""
    username: str = ""
    language_code: str = ""


class Me(User):
    can_join_groups: bool = False
    supports_inline_queries: bool = False


class Place(BaseModel):
    id: int
    type: str


class Member(BaseModel):
    status: str
    user: User
    is_member: bool = True
    """Stated only of someone who is restricted."""

    @property
    def is_present(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


class MemberChange(BaseModel):
    chat: Place
    from_user: User = Field(alias="from")
    old_chat_member: Member
    new_chat_member: Member


class Entity(BaseModel):
    offset: int
    length: int
    user: User | None = None


class Document(BaseModel):
    file_id: str
    file_size: int = 0


class Sent(BaseModel):
    message_id: int


class Located(Sent):
    chat: Place
    message_thread_id: int | None = None
    is_topic_message: bool = False


class Message(Located):
    from_user: User | None = Field(default=None, alias="from")
    sender_chat: Place | None = None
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
    message: Located | None = None
    data: str | None = None


class InlineQuery(BaseModel):
    id: str
    from_user: User = Field(alias="from")
    query: str


class Update(BaseModel):
    update_id: int
    message: Message | None = None
    callback_query: CallbackQuery | None = None
    inline_query: InlineQuery | None = None
    my_chat_member: MemberChange | None = None
    chat_member: MemberChange | None = None
