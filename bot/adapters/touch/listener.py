"""Run the touch board's own listener, which a host's HTTPS proxy leads to."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from string import Template

from aiohttp import web

from bot.adapters.touch import assets
from bot.adapters.touch.sockets import Sockets
from bot.base.listening import listen_on
from bot.base.settings import Address

_SHUTDOWN_TIMEOUT = 1.0
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    # Safari before version 16 does not count a WebSocket as 'self'.
    " connect-src 'self' {socket_origin}; base-uri 'none'; form-action 'none';"
    " frame-ancestors https://web.telegram.org"
)


@asynccontextmanager
async def listening(sockets: Sockets, address: Address, public_url: str) -> AsyncIterator[Address]:
    """Serve the board during the block, and give the address in use."""
    headers = {
        "Content-Security-Policy": _POLICY.format(
            socket_origin=public_url.replace("http", "ws", 1)
        ),
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(headers)

    app = web.Application()
    app.on_response_prepare.append(add_headers)
    app.add_routes([web.get("/", _serve_page), web.get("/touch/ping", _ping), *assets.routes()])
    sockets.add_to(app)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_SHUTDOWN_TIMEOUT)
    await runner.setup()
    try:
        yield await listen_on(runner, address, "NARDY_TOUCH_LISTEN")
    finally:
        await runner.cleanup()


async def _serve_page(request: web.Request) -> web.Response:
    return _page().response(request)


async def _ping(request: web.Request) -> web.Response:
    """Tell `nardy doctor` that the public address leads here."""
    return web.Response(text="nardy")


@cache
def _page() -> assets.Asset:
    """Name every module in the page, so that none waits for the one that imports it."""
    modules = ["setup.js", *(name for name in assets.STATIC if name.endswith(".js"))]
    links = (f'<link rel="modulepreload" href="/touch/{name}">' for name in sorted(modules))
    page = Template(assets.STATIC["index.html"].read_text("utf-8"))
    return assets.Asset.of("text/html", page.substitute(modules="\n".join(links)).encode())
