"""Decide who gets in: the seat comes only from Telegram's signature or from a pass of ours."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from bot.adapters.passes import BadSignature, Expired, Pass, Passes
from bot.adapters.touch.messages import Hello
from bot.base.time import DAY
from bot.chat.intents import Person
from bot.chat.platform import Platform
from bot.rooms.rooms import ROOM
from bot.store.store import Store
from bot.tables.storage import live_ids, load
from bot.tables.table import Table

SESSION_LASTS = DAY

Reason = Literal[
    "signature", "expired", "no_game", "private", "too_many", "too_fast", "bad_message"
]
TelegramSignIn = Callable[[str], tuple[Person, str]]
"""This checks Telegram's signed data, and gives its user and its start parameter."""


class Refused(Exception):
    """The socket is closed, and the page shows the screen for this reason."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Visitor:
    """This is someone who has been let in."""

    person: Person
    table: str
    room: str = ""
    """They may watch the games on this group's shared boards."""
    shared_screen: bool = False
    """They play for everybody at the table."""
    session: Callable[[str], str] | None = None
    """This gives the pass with which they reconnect to a table."""

    def may_see(self, table: Table) -> bool:
        if self.shared_screen or table.seat_of(self.person) is not None:
            return True
        return bool(self.room) and table.watched_from == self.room


Admit = Callable[[Hello], Awaitable[Visitor]]
"""This turns a page's first message into a visitor, or raises `Refused`."""


@dataclass(frozen=True, slots=True)
class SignedAccess:
    store: Store
    platforms: Mapping[str, Platform]
    passes: Passes
    telegram: TelegramSignIn | None

    async def admit(self, hello: Hello) -> Visitor:
        try:
            granted = await self._pass(hello)
        except BadSignature:
            raise Refused("signature") from None
        except Expired:
            raise Refused("expired") from None
        # A session ends a day after its link was opened, however often it reconnects.
        ends = granted.session_ends or self.store.now() + SESSION_LASTS

        def session(table_id: str) -> str:
            renewed = replace(granted, table=table_id, session_ends=ends)
            return self.passes.issue(renewed, ends - self.store.now())

        return Visitor(granted.person, granted.table, granted.room, session=session)

    async def _pass(self, hello: Hello) -> Pass:
        if hello.signed_pass:
            return self.passes.read(hello.signed_pass)
        if not self.telegram:
            raise BadSignature
        person, start = self.telegram(hello.telegram)
        if wanted := start or hello.table:
            table = next(iter(await load(self.store.reader(), [wanted])), None)
        else:
            table = await self._latest_game(person)
        if not table:
            raise Refused("no_game")
        return Pass(person, table.id, await self._room_to_watch(table, person))

    async def _latest_game(self, person: Person) -> Table | None:
        """Choose for someone who opened the app from the bot's profile: first a game that waits."""
        tables = await load(self.store.reader(), await live_ids(self.store, person.id))
        games = [table for table in tables if table.log]
        return min(games, key=lambda t: t.seat_of(person) is not t.game.actor, default=None)

    async def _room_to_watch(self, table: Table, person: Person) -> str:
        """Return the table's group, unless its platform says that a spectator is not in it."""
        if table.seat_of(person) is not None or not table.watched_from:
            return ""
        room = await self.store.get(ROOM, table.watched_from)
        if not room or not person.id.startswith(f"{room.chat.platform}:"):
            return ""
        member = await self.platforms[room.chat.platform].is_member(room.chat, person)
        return "" if member is False else room.id
