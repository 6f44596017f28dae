"""Implement `Platform` for the local page: one group, served on loopback.

The page reads its games from their tables, so painting a board only has it look at them again.
"""

import asyncio
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Self

from aiohttp import web

from bot.adapters.page.games import Games
from bot.adapters.page.routes import Routes
from bot.adapters.page.transcript import TranscriptStore
from bot.adapters.page.views import TableViews
from bot.adapters.touch.sockets import Sockets
from bot.base.language import _
from bot.base.listening import listen_on
from bot.base.settings import LOOPBACK, Address, Settings
from bot.chat.buttons import Button
from bot.chat.intents import Chat, Intent, Person
from bot.chat.menu import MenuEntry
from bot.chat.platform import Handler
from bot.chat.screen import Answer, Screen
from bot.store.store import Store

_SHUTDOWN_TIMEOUT = 1.0
"""A response under way gets this many seconds when the server stops."""


class Page:
    name = "web"
    private_replies = True
    most_active_boards: int | None = None
    most_boards_each: int | None = None
    touch_board = None

    def __init__(
        self, settings: Settings, store: Store, menu: Sequence[MenuEntry], tables: TableViews
    ) -> None:
        self.url = ""
        """This is the page's address, once it is open."""
        self._port = settings.nardy_port
        self._store = store
        self._menu = menu
        self._tables = tables
        self._messages = TranscriptStore(store)
        self._games = Games(store)
        self._runner: web.AppRunner | None = None
        self._handle: Handler | None = None
        self._started = asyncio.Event()
        self._in_progress: set[asyncio.Future[Answer]] = set()

    def link(self, payload: str) -> str:
        return ""

    def group_link(self) -> str:
        return ""

    def message_link(self, chat: Chat, message: str) -> str:
        return ""

    def share_link(self, link: str) -> str:
        return ""

    @property
    def review_board(self) -> Self:
        return self

    def review_button(self, chat: Chat, review_id: str) -> Button:
        return Button(_("Step through"), "", url=f"/#review={review_id}")

    def review_entrance(self, chat: Chat, review_id: str, person: Person, room: str) -> Screen:
        text = _("This opens the review on the touch board.")
        return Screen((text,), ((self.review_button(chat, review_id),),))

    @property
    def online(self) -> bool:
        return self._handle is not None

    async def open(self) -> None:
        routes = Routes(self._messages, self._games, self._deliver, self._menu, self._tables)
        app = routes.application()
        views, admit = self._tables, self._games.admit
        Sockets(self._store, admit, views.touch, views.reviews, self._deliver).add_to(app)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=_SHUTDOWN_TIMEOUT)
        await self._runner.setup()
        address = await listen_on(self._runner, Address(LOOPBACK, self._port), "NARDY_PORT")
        self.url = f"http://{address}"

    async def listen(self, handle: Handler) -> None:
        self._handle = handle
        self._started.set()
        try:
            await asyncio.Event().wait()
        finally:
            self._handle = None
            if self._in_progress:
                await asyncio.wait(self._in_progress)

    async def close(self) -> None:
        self._started.set()
        if runner := self._runner:
            self._runner = None
            await runner.cleanup()

    def slot(
        self, chat: Chat, *, urgent: bool = True, owner: str = "", editing: str = ""
    ) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    async def post(self, chat: Chat, screen: Screen) -> str:
        if screen.table:
            self._messages.wake()
            return screen.table
        return (await self._messages.add(screen, posted=True)).id

    async def edit(self, chat: Chat, message: str, screen: Screen) -> None:
        if screen.table:
            self._messages.wake()
        else:
            await self._messages.replace(message, screen)

    async def delete(self, chat: Chat, message: str) -> None:
        await self._messages.remove(message)

    async def private_chat(self, person: Person) -> Chat | None:
        return None

    async def is_member(self, chat: Chat, person: Person) -> bool | None:
        return True

    async def is_admin(self, chat: Chat, person: Person) -> bool:
        return True

    async def _deliver(self, intent: Intent) -> Answer:
        await self._started.wait()
        if not self._handle:
            raise web.HTTPServiceUnavailable(text=_("Nardy is stopping."))
        answer = asyncio.ensure_future(self._handle(intent))
        self._in_progress.add(answer)
        answer.add_done_callback(self._in_progress.discard)
        return await answer
