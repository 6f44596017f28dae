"""Someone at the local page, over HTTP, who presses the first move on offer."""

import json
import time
from collections.abc import Iterator
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

Board = dict[str, Any]

_NAME = "Ann"
_PATIENCE = 60


class Visitor:
    def __init__(self, url: str, language: str) -> None:
        self._url = url
        self._opener = build_opener(ProxyHandler({}))
        self._opener.addheaders = [("Accept-Language", language)]

    def get(self, path: str) -> bytes:
        with self._opener.open(self._url + path, timeout=_PATIENCE) as response:
            content: bytes = response.read()
        return content

    def command(self, name: str, words: str) -> None:
        self._post("/commands", name=name, words=words)

    def play_the_bot(self, terms: str) -> Iterator[Board]:
        """Each new board of a game. If it is my turn, I move when the next one is asked for."""
        with self._opener.open(f"{self._url}/events", timeout=_PATIENCE) as events:
            chats = _chats(events)
            earlier = {message["id"] for message in next(chats)}
            self.command("bot", terms)
            shown = None
            for chat in chats:
                board = next((each for each in chat if each["id"] not in earlier), None)
                if not board or board["buttons"] == shown:
                    continue
                shown = board["buttons"]
                yield board
                moves = [key for row in shown for key in row if "→" in key["label"]]
                if moves:
                    self._post("/presses", message=board["id"], data=moves[0]["data"])

    def _post(self, path: str, **form: str) -> None:
        body = json.dumps({"sender": _NAME, **form}).encode()
        request = Request(self._url + path, body, {"Content-Type": "application/json"})
        self._opener.open(request, timeout=_PATIENCE).close()


def _chats(events: Iterator[bytes]) -> Iterator[list[Board]]:
    """An idle stream is kept alive with comments, so its own timeout would never come."""
    changed = time.monotonic()
    for line in events:
        if line.startswith(b"data:"):
            yield json.loads(line.removeprefix(b"data:"))["messages"]
            changed = time.monotonic()
        elif time.monotonic() > changed + _PATIENCE:
            raise TimeoutError(f"The page has not changed for {_PATIENCE} s")
    raise ConnectionError("The bot has stopped")
