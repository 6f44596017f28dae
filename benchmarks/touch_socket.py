"""Talk to the touch board's socket as its page does, in `session.js` and `connection.js`."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from urllib.parse import parse_qs, urlsplit

from aiohttp import ClientSession, ClientWebSocketResponse, WSMsgType
from pydantic_core import from_json

_PING_AFTER = 8
_REPLAY = 0.7
"""The page takes about these seconds to show a play, and only then reports the next turn."""
_PATIENCE = 60


class Page:
    """It reports each turn as shown, and pings after a silence. Any refusal ends the run."""

    def __init__(self, socket: ClientWebSocketResponse, tasks: asyncio.TaskGroup) -> None:
        self.view: dict = {}
        self.arrived = 0.0
        """The first view of the present turn came at this time."""
        self._socket, self._tasks = socket, tasks
        self._to_report: int | None = None
        self._changed = asyncio.Event()

    @property
    def turn(self) -> tuple[str, int] | None:
        return (self.view["table"], self.view["turn"]) if self.view else None

    async def send(self, kind: str, **fields: object) -> None:
        await self._socket.send_json({"type": kind, **fields})

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(_PATIENCE):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    async def listen(self) -> None:
        while True:
            try:
                frame = await self._socket.receive(_PING_AFTER)
            except TimeoutError:
                await self.send("ping")
                continue
            assert frame.type is WSMsgType.TEXT, f"The socket was closed: {frame}"
            self._take(from_json(frame.data))

    def _take(self, message: dict) -> None:
        assert message["type"] != "refused", message
        if message["type"] == "view":
            before, self.view = self.turn, message
            if self.turn != before:
                self.arrived = time.monotonic()
            self._changed.set()
        elif message["type"] == "clock":
            self._to_report = message["report"]
            if self._to_report is not None:
                self._tasks.create_task(self._report(self._to_report))

    async def _report(self, turn: int) -> None:
        await asyncio.sleep(self.arrived + _REPLAY - time.monotonic())
        if self._to_report == turn:
            self._to_report = None
            await self.send("shown", turn=turn)


@asynccontextmanager
async def open_page(address: str, url: str) -> AsyncIterator[Page]:
    """Open the address that Open board leads to, at the process that listens at `url`."""
    [signed] = parse_qs(urlsplit(address).fragment)["tgWebAppData"]
    async with (
        ClientSession() as session,
        session.ws_connect(f"{url}/touch/socket") as socket,
        asyncio.TaskGroup() as tasks,
    ):
        page = Page(socket, tasks)
        listener = tasks.create_task(page.listen())
        await page.send("hello", telegram=signed, visible=True)
        await page.until(lambda: page.view)
        yield page
        listener.cancel()
