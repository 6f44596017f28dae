"""Someone at the local page, with no browser, who presses the first move on offer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Self

from aiohttp import ClientSession, ClientTimeout

Json = dict[str, Any]

_NAME = "Ann"
_PATIENCE = 60


class Visitor:
    def __init__(self, http: ClientSession) -> None:
        self._http = http

    @classmethod
    @asynccontextmanager
    async def at(cls, url: str) -> AsyncIterator[Self]:
        timeout = ClientTimeout(_PATIENCE)
        async with ClientSession(url, timeout=timeout, raise_for_status=True) as http:
            yield cls(http)

    async def get(self, path: str) -> bytes:
        return await (await self._http.get(path)).read()

    async def command(self, name: str, words: str) -> Json:
        return await self._post("/commands", name=name, words=words)

    async def play_the_bot(self, terms: str, moves: int) -> list[Json]:
        """Press so many move buttons, and return the touch board's view before each."""
        table, views = (await self.command("bot", terms))["game"], list[Json]()
        async with self._http.ws_connect("/touch/socket") as socket:
            await socket.send_json({"type": "hello", "name": _NAME, "table": table})
            pressed = None
            while len(views) < moves:
                view = await socket.receive_json(timeout=_PATIENCE)
                rows = view["chat"]["buttons"] if view["type"] == "view" else []
                data = next((key["data"] for row in rows for key in row if "→" in key["label"]), "")
                if data and data != pressed:
                    views.append(view)
                    await self._post("/presses", data=(pressed := data))
        return views

    async def _post(self, path: str, **form: str) -> Json:
        reply: Json = await (await self._http.post(path, json={"sender": _NAME, **form})).json()
        return reply
