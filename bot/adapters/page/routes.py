"""Serve all that the page reads: its files, its pictures, and the stream of its state."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from pathlib import PurePath
from urllib.parse import quote

from aiohttp import typedefs, web
from pydantic_core import to_json

from bot.adapters.page import guard, texts, views
from bot.adapters.page.forms import LARGEST_BODY, person, too_large
from bot.adapters.page.games import Games
from bot.adapters.page.inputs import Inputs
from bot.adapters.page.transcript import PageMessage, TranscriptStore
from bot.adapters.touch import assets
from bot.adapters.touch.board_json import Json
from bot.base.language import _, speaking, spoken
from bot.chat.intents import Person
from bot.chat.menu import MenuEntry
from bot.chat.platform import Handler
from bot.chat.screen import TEXT, Screen
from bot.rooms.terms import Terms
from bot.store.client import Unavailable
from bot.ui.scenes import board_scene, card_scene, colours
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
_WELCOME = Scene(
    Variant.LONG,
    Position.parse("24:6,20:1,19:2,18:2,17:1,11:1,9:1,8:1/24:7,21:1,19:1,18:2,16:1,10:2,5:1"),
    turn=Seat.WHITE,
    dice=(Die(6), Die(5)),
)


class Routes:
    def __init__(
        self,
        messages: TranscriptStore,
        games: Games,
        handle: Handler,
        menu: Sequence[MenuEntry],
        tables: views.TableViews,
    ) -> None:
        self._messages = messages
        self._games = games
        self._inputs = Inputs(messages, games, handle, menu)
        self._menu = menu
        self._tables = tables
        self._closing = False
        self._static = {file.name: file for file in files(__package__).joinpath("static").iterdir()}
        # The face in which the board's own numbers are set.
        self._static["inter.ttf"] = files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"

    def application(self) -> web.Application:
        middlewares = [guard.refuse_other_sites, self._in_the_pages_language, _without_redis]
        app = web.Application(middlewares=middlewares, client_max_size=LARGEST_BODY)
        app.on_response_prepare.append(guard.add_headers)
        app.on_shutdown.append(self._end_streams)
        app.add_routes(
            [
                web.get("/", self._index),
                web.get("/static/setup.js", self._setup),
                web.get("/static/welcome.jpg", self._welcome),
                web.get("/static/{name}", self._asset),
                web.get("/events", self._events, allow_head=False),
                web.get("/games/{id}", self._game),
                web.get("/games/{id}/picture", self._board),
                web.get("/messages/{id}", self._message),
                web.get("/messages/{id}/picture", self._picture),
                web.get("/messages/{id}/file", self._file),
                web.get("/messages/{id}/exercise", self._exercise),
                *assets.routes(),
                *self._inputs.routes(),
            ]
        )
        return app

    @web.middleware
    async def _in_the_pages_language(
        self, request: web.Request, handler: typedefs.Handler
    ) -> web.StreamResponse:
        """Answer in the room's language, as the app does, or in the browser's until it has one."""
        language = texts.browsers_language(request)
        with suppress(Unavailable):
            if (room := await self._games.room()) and (room.language or room.heard):
                language = room.speaks
        with speaking(language):
            return await handler(request)

    async def _index(self, request: web.Request) -> web.Response:
        template = self._static["index.html"].read_text(encoding="utf-8")
        terms = Terms()
        with suppress(Unavailable):
            if room := await self._games.room():
                terms = room.defaults
        return web.Response(
            text=texts.html(template, terms.rules.variant), content_type="text/html"
        )

    async def _setup(self, request: web.Request) -> web.Response:
        """Serve the module that holds what the scripts need before their first event."""
        room = await self._games.room()
        setup = {
            "words": texts.for_the_scripts(),
            # A name is a person, so these stay as they were when the page was first used.
            "defaultNames": texts.default_names((room and room.heard) or spoken()),
            "menu": views.menu(self._menu),
            "uploads": {"largest": LARGEST_FILE, "refusal": too_large()},
        }
        lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in setup.items())
        return web.Response(text="".join(lines), content_type=_TYPES[".js"])

    async def _asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        content_type = _TYPES.get(PurePath(name).suffix)
        if name not in self._static or not content_type:
            raise web.HTTPNotFound(text="There is no such file.")
        body = self._static[name].read_bytes()
        return web.Response(body=body, content_type=content_type)

    async def _welcome(self, request: web.Request) -> web.Response:
        return await _jpeg(replace(_WELCOME, names=colours(), home=_("Home")))

    async def _game(self, request: web.Request) -> web.Response:
        """Give a table's card, or none if it has begun, and so belongs on the touch board."""
        if not (table := await self._games.find(request.match_info["id"])):
            raise web.HTTPNotFound(text=_("That game is no longer kept."))
        card = None if table.log else views.card(table, self._tables.card(table))
        return web.json_response({"card": card})

    async def _board(self, request: web.Request) -> web.Response:
        if not (table := await self._games.find(request.match_info["id"])):
            raise web.HTTPNotFound(text="There is no such picture.")
        scene = board_scene(table) if table.log else card_scene(table)
        return await _jpeg(scene, "" if table.terms.theme == TEXT else table.terms.theme)

    async def _message(self, request: web.Request) -> web.Response:
        if not (message := await self._find(request)):
            raise web.HTTPNotFound(text=_("That message is no longer kept. Ask for it again."))
        return web.json_response(views.message(message))

    async def _picture(self, request: web.Request) -> web.Response:
        message = await self._find(request)
        if not message or not message.scene:
            raise web.HTTPNotFound(text="There is no such picture.")
        return await _jpeg(message.scene)

    async def _exercise(self, request: web.Request) -> web.Response:
        message = await self._find(request)
        if not message or not message.exercise or not isinstance(message.scene, Scene):
            raise web.HTTPNotFound(text="There is no such position.")
        profile = await self._games.profile(person(request.query.get("player", "")))
        exercise = views.exercise(message.exercise, message.scene, profile)
        return web.Response(body=to_json(exercise), content_type="application/json")

    async def _file(self, request: web.Request) -> web.Response:
        message = await self._find(request)
        content = await self._messages.file(message.id) if message else None
        if not message or message.file_name is None or content is None:
            raise web.HTTPNotFound(text=_("That file is no longer kept. Ask for it again."))
        disposition = f"attachment; filename*=UTF-8''{quote(message.file_name, safe='')}"
        kind = "image/gif" if message.is_animation else "application/octet-stream"
        headers = {"Content-Disposition": disposition}
        return web.Response(body=content, content_type=kind, headers=headers)

    async def _find(self, request: web.Request) -> PageMessage | None:
        return (await self._messages.transcript()).find(request.match_info["id"])

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """Stream server-sent events. Each is the whole state, so missing some does no harm."""
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        people = [person(name) for name in request.query.getall("player", [])[:2]]
        sent = None
        # Without Redis the stream ends: the page says that it is cut off, and tries again.
        with suppress(ConnectionError, Unavailable):
            await stream.prepare(request)
            async for _change in self._messages.changes():
                if self._closing:
                    break
                state = await self._state(people)
                # Only a write finds out that the page has gone, so there is one in any case.
                event = ":" if state == sent else f"data: {json.dumps(state)}"
                await stream.write(f"{event}\n\n".encode())
                sent = state
        return stream

    async def _state(self, people: Sequence[Person]) -> Json:
        room, transcript = await self._games.room(), await self._messages.transcript()
        with speaking(room.speaks if room and (room.language or room.heard) else spoken()):
            return {
                "language": spoken(),
                "revision": transcript.revision,
                "live": [views.game(table) for table in await self._games.live()],
                "finished": [views.game(table) for table in await self._games.finished(people)],
                "messages": [views.message(each) for each in transcript.messages if each.posted],
            }

    async def _end_streams(self, app: web.Application) -> None:
        self._closing = True
        self._messages.wake()


@web.middleware
async def _without_redis(request: web.Request, handler: typedefs.Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Unavailable:
        apology = _("I can't save anything just now. Your game is safe: try again soon.")
        raise web.HTTPServiceUnavailable(text=apology) from None


async def _jpeg(scene: Picture, theme: str = "") -> web.Response:
    picture = await Screen((), scene=scene).themed(theme).picture()
    return web.Response(body=picture, content_type="image/jpeg")
