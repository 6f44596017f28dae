"""Answer every request that the page makes."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from importlib.resources import files
from pathlib import PurePath
from urllib.parse import quote

from aiohttp import typedefs, web

from bot.adapters.page import guard, texts
from bot.adapters.page.forms import LARGEST_BODY, CommandForm, PressForm, UploadForm, too_large
from bot.adapters.page.transcript import PageMessage, Transcript, TranscriptStore
from bot.base.language import _
from bot.chat.intents import Intent
from bot.chat.menu import MenuEntry
from bot.chat.platform import Handler, MessageGone
from bot.chat.screen import Screen
from bot.store.client import Unavailable
from core import Variant
from core.mat import LARGEST_FILE
from core.position import Position, Seat
from renderer import Die, Scene
from renderer.pictures import Picture

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_NOT_IN_THE_MENU = {"join", "start"}
"""These are left out: nobody is invited from elsewhere, and the page has its own welcome."""
_WELCOME = Scene(
    Variant.LONG,
    Position.parse("24:6,20:1,19:2,18:2,17:1,11:1,9:1,8:1/24:7,21:1,19:1,18:2,16:1,10:2,5:1"),
    turn=Seat.WHITE,
    dice=(Die(6), Die(5)),
)


class Routes:
    def __init__(
        self, messages: TranscriptStore, handle: Handler, menu: Sequence[MenuEntry]
    ) -> None:
        self._messages = messages
        self._handle = handle
        self._menu = menu
        self._closing = False
        self._static = {file.name: file for file in files(__package__).joinpath("static").iterdir()}
        # The face in which the board's own numbers are set.
        self._static["inter.ttf"] = files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"

    def application(self) -> web.Application:
        middlewares = [guard.refuse_other_sites, texts.in_the_browsers_language, _without_redis]
        app = web.Application(middlewares=middlewares, client_max_size=LARGEST_BODY)
        app.on_response_prepare.append(guard.add_headers)
        app.on_shutdown.append(self._end_streams)
        app.add_routes(
            [
                web.get("/", self._index),
                web.get("/static/words.js", self._words),
                web.get("/static/welcome.jpg", self._welcome),
                web.get("/static/{name}", self._asset),
                web.get("/events", self._events, allow_head=False),
                web.get("/messages/{id}/picture", self._picture),
                web.get("/messages/{id}/file", self._file),
                web.post("/commands", self._command),
                web.post("/presses", self._press),
                web.post("/uploads", self._upload),
            ]
        )
        return app

    async def _index(self, request: web.Request) -> web.Response:
        template = self._static["index.html"].read_text(encoding="utf-8")
        return web.Response(text=texts.html(template), content_type="text/html")

    async def _words(self, request: web.Request) -> web.Response:
        return web.Response(text=texts.script(), content_type=_TYPES[".js"])

    async def _asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        content_type = _TYPES.get(PurePath(name).suffix)
        if name not in self._static or not content_type:
            raise web.HTTPNotFound(text="There is no such file.")
        body = self._static[name].read_bytes()
        return web.Response(body=body, content_type=content_type)

    async def _welcome(self, request: web.Request) -> web.Response:
        return await _jpeg(_WELCOME)

    async def _picture(self, request: web.Request) -> web.Response:
        message = (await self._messages.transcript()).find(request.match_info["id"])
        if not message or not message.scene:
            raise web.HTTPNotFound(text="There is no such picture.")
        return await _jpeg(message.scene)

    async def _file(self, request: web.Request) -> web.Response:
        message = (await self._messages.transcript()).find(request.match_info["id"])
        content = await self._messages.file(message.id) if message else None
        if not message or message.file_name is None or content is None:
            raise web.HTTPNotFound(text=_("That file is no longer kept. Ask for it again."))
        disposition = f"attachment; filename*=UTF-8''{quote(message.file_name, safe='')}"
        kind = "image/gif" if message.is_animation else "application/octet-stream"
        headers = {"Content-Disposition": disposition}
        return web.Response(body=content, content_type=kind, headers=headers)

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """Stream server-sent events. Each is the whole chat, so missing some does no harm."""
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        revision = None
        # Without Redis the stream ends: the page says that it is cut off, and tries again.
        with suppress(ConnectionError, Unavailable):
            await stream.prepare(request)
            while not self._closing:
                if transcript := await self._messages.next_after(revision):
                    revision = transcript.revision
                    chat = _chat(transcript, self._menu)
                    await stream.write(f"data: {json.dumps(chat)}\n\n".encode())
                else:
                    await stream.write(b":\n\n")  # only a write finds out that the page has gone
        return stream

    async def _end_streams(self, app: web.Application) -> None:
        self._closing = True
        self._messages.wake()

    async def _command(self, request: web.Request) -> web.Response:
        return await self._reply((await CommandForm.read(request)).intent(self._menu))

    async def _upload(self, request: web.Request) -> web.Response:
        return await self._reply((await UploadForm.read(request)).intent())

    async def _press(self, request: web.Request) -> web.Response:
        form = await PressForm.read(request)
        return await self._reply(form.intent(), pressed=form.message)

    async def _reply(self, intent: Intent, pressed: str = "") -> web.Response:
        answer = await self._handle(intent)
        message = None
        if answer.screen and answer.replaces:
            with suppress(MessageGone):
                message = await self._messages.replace(pressed, answer.screen)
        if answer.screen and not message:
            message = await self._messages.add(answer.screen, posted=False)
        # A posted message reaches every page through the events.
        shown = _view(message) if message and not message.posted else None
        return web.json_response({"toast": answer.toast, "echo": answer.echo, "message": shown})


@web.middleware
async def _without_redis(request: web.Request, handler: typedefs.Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Unavailable:
        apology = _("I can't save anything just now. Your game is safe: try again soon.")
        raise web.HTTPServiceUnavailable(text=apology) from None


async def _jpeg(scene: Picture) -> web.Response:
    return web.Response(body=await Screen((), scene=scene).picture(), content_type="image/jpeg")


def _chat(transcript: Transcript, menu: Sequence[MenuEntry]) -> dict[str, object]:
    return {
        "revision": transcript.revision,
        "messages": [_view(message) for message in transcript.messages if message.posted],
        "uploads": {"largest": LARGEST_FILE, "refusal": too_large()},
        "menu": [
            {
                "name": entry.name,
                "summary": _(entry.summary),
                "needsWords": any(option.required for option in entry.options),
            }
            for entry in menu
            if entry.name not in _NOT_IN_THE_MENU
        ],
    }


def _view(message: PageMessage) -> dict[str, object]:
    address = f"/messages/{message.id}"
    return {
        "id": message.id,
        "revision": message.revision,
        "caption": [asdict(span) for span in message.caption],
        "buttons": [[asdict(button) for button in row] for row in message.buttons],
        "awaits": message.awaits,
        "players": message.players,
        "picture": message.scene and f"{address}/picture?revision={message.revision}",
        "alt": message.description,
        "isGame": message.is_game,
        "file": message.file_name
        and {
            "name": message.file_name,
            "url": f"{address}/file?revision={message.revision}",
            "plays": message.is_animation,
        },
    }
