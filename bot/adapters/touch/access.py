"""Decide who gets in: the seat comes only from Telegram's signature or from a pass of ours."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from bot.adapters.passes import REVIEW_START, BadSignature, Expired, Pass, Passes
from bot.adapters.touch.messages import Hello
from bot.base.time import DAY
from bot.chat.intents import Person
from bot.chat.platform import Platform
from bot.rooms.rooms import ROOM
from bot.store.store import Store
from bot.tables.storage import live_ids, load
from bot.tables.table import Table
from bot.ui.review_view import MatchView, ReviewViews

SESSION_LASTS = DAY

Reason = Literal[
    "signature",
    "expired",
    "no_game",
    "private",
    "no_review",
    "private_review",
    "too_many",
    "too_fast",
    "bad_message",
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
    """They may watch the games on this group's shared boards, and see its reviews."""
    shared_screen: bool = False
    """They play for everybody at the table."""
    session: Callable[[str], str] | None = None
    """This gives the pass with which they reconnect to a table."""
    review: str = ""
    """They want this review. If they came in by a `table`, it must be of that one."""

    def may_see(self, table: Table) -> bool:
        if self.shared_screen or table.seat_of(self.person) is not None:
            return True
        return bool(self.room) and table.watched_from == self.room

    def may_see_review(self, match: MatchView) -> bool:
        if self.table and self.table != match.table:
            return False
        return self.room == match.room or match.seat_of(self.person) is not None


Admit = Callable[[Hello], Awaitable[Visitor]]
"""This turns a page's first message into a visitor, or raises `Refused`."""


@dataclass(frozen=True, slots=True)
class SignedAccess:
    store: Store
    platforms: Mapping[str, Platform]
    passes: Passes
    telegram: TelegramSignIn | None
    reviews: ReviewViews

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

        review = granted.review or hello.review
        return Visitor(granted.person, granted.table, granted.room, session=session, review=review)

    async def _pass(self, hello: Hello) -> Pass:
        if hello.signed_pass:
            return self.passes.read(hello.signed_pass)
        if not self.telegram:
            raise BadSignature
        person, start = self.telegram(hello.telegram)
        if start.startswith(REVIEW_START):
            return await self._review_pass(person, start.removeprefix(REVIEW_START))
        wanted = start or hello.table
        if hello.review and not wanted:
            return await self._review_pass(person, hello.review)
        if wanted:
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

    async def _review_pass(self, person: Person, review_id: str) -> Pass:
        if not (match := await self.reviews.match(self.store.reader(), review_id)):
            raise Refused("no_review")
        seated = match.seat_of(person) is not None
        room = "" if seated else await self._room_if_in_it(match.room, person)
        return Pass(person, "", room, review=review_id)

    async def _room_to_watch(self, table: Table, person: Person) -> str:
        if table.seat_of(person) is not None or not table.watched_from:
            return ""
        return await self._room_if_in_it(table.watched_from, person)

    async def _room_if_in_it(self, room_id: str, person: Person) -> str:
        """Return a person's own private room, or a group unless it is known not to have them.

        Telegram does not always say who is in a group. A forwarded link then lets a stranger watch,
        which is better than shutting the members out. It never gives a seat.
        """
        room = await self.store.get(ROOM, room_id)
        if not room or not person.id.startswith(f"{room.chat.platform}:"):
            return ""
        if room.chat.private:
            return room.id if room.owner == person.id else ""
        member = await self.platforms[room.chat.platform].is_member(room.chat, person)
        return "" if member is False else room.id
