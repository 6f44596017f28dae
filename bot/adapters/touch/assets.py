"""Serve the files of the touch board: its modules, its styles, its art and its words."""

import asyncio
import gzip
import hashlib
import json
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import NamedTuple

from aiohttp import web

from bot.adapters.touch.words import words
from bot.base.language import LANGUAGES, speaking
from renderer import Look, parts

STATIC = {file.name: file for file in files(__package__).joinpath("static").iterdir()}
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ART_THREAD = ThreadPoolExecutor(1, "art")


class Asset(NamedTuple):
    content_type: str
    body: bytes
    zipped: bytes | None
    etag: str

    @classmethod
    def of(cls, content_type: str, body: bytes) -> "Asset":
        zipped = gzip.compress(body) if content_type.startswith("text/") else None
        return cls(content_type, body, zipped, hashlib.sha256(body).hexdigest()[:16])

    def response(self, request: web.Request) -> web.Response:
        """Have the browser ask each time, so that it never mixes the files of two releases."""
        response = web.Response(headers={"Cache-Control": "no-cache", "Vary": "Accept-Encoding"})
        response.etag = self.etag
        if any(tag.value == self.etag for tag in request.if_none_match or ()):
            response.set_status(web.HTTPNotModified.status_code)
            return response
        response.content_type, response.body = self.content_type, self.body
        if self.zipped and "gzip" in request.headers.get("Accept-Encoding", ""):
            response.body, response.headers["Content-Encoding"] = self.zipped, "gzip"
        return response


def routes() -> list[web.RouteDef]:
    return [
        web.get("/touch/setup.js", _serve_setup),
        web.get("/touch/art/{look}/{name}.webp", _serve_art),
        web.get(r"/touch/{name:[\w-]+\.(?:css|js|svg)}", _serve_static),
    ]


async def _serve_setup(request: web.Request) -> web.Response:
    return _setup().response(request)


async def _serve_art(request: web.Request) -> web.Response:
    look, name = request.match_info["look"], request.match_info["name"]
    if look not in list(Look) or name not in parts.SPRITES:
        raise web.HTTPNotFound(text="There is no such picture.")
    # Other requests wait for the same future, so one that is cancelled must leave it running.
    art = await asyncio.shield(asyncio.wrap_future(_art(Look(look), name)))
    return art.response(request)


async def _serve_static(request: web.Request) -> web.Response:
    if (name := request.match_info["name"]) not in STATIC:
        raise web.HTTPNotFound(text="There is no such file.")
    return _static(name).response(request)


@cache
def _static(name: str) -> Asset:
    return Asset.of(_TYPES[PurePath(name).suffix], STATIC[name].read_bytes())


@cache
def _art(look: Look, name: str) -> Future[Asset]:
    """Draw a picture once, however many ask for it meanwhile, and keep no other work waiting."""
    return _ART_THREAD.submit(lambda: Asset.of("image/webp", parts.webp(look, name)))


@cache
def _setup() -> Asset:
    """Write the module that `setup.d.ts` describes."""
    languages = {}
    for language in LANGUAGES:
        with speaking(language):
            languages[language] = words()
    exports = {
        "languages": languages,
        "palettes": {look: parts.palette(look) for look in Look},
        "sprites": list(parts.SPRITES),
    }
    lines = [
        f"export const {name} = {json.dumps(value, ensure_ascii=False)};\n"
        for name, value in exports.items()
    ]
    return Asset.of(_TYPES[".js"], "".join(lines).encode())
