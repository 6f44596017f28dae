"""Keep other sites, open in the same browser, away from the page."""

from aiohttp import web
from aiohttp.typedefs import Handler

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_NAMES = ("127.0.0.1", "localhost")
_HTTP_PORT = 80


@web.middleware
async def refuse_other_sites(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "").lower()
    # A site that points its own name at 127.0.0.1 is same-origin in every other respect.
    if host not in _own_hosts(request):
        raise web.HTTPForbidden(text="This page answers only at 127.0.0.1 or localhost.")
    origin = f"http://{host}"
    from_here = request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
    if request.headers.get("Origin", origin) != origin or not (from_here or _is_link(request)):
        raise web.HTTPForbidden(text="Requests from other sites are refused.")
    # No form can send JSON, and a script elsewhere needs a preflight, which we never pass.
    if request.method == "POST" and request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send application/json.")
    return await handler(request)


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


def _own_hosts(request: web.Request) -> list[str]:
    _, port = request.get_extra_info("sockname", ("", 0))
    hosts = [f"{name}:{port}" for name in _NAMES]
    return [*hosts, *_NAMES] if port == _HTTP_PORT else hosts


def _is_link(request: web.Request) -> bool:
    """Say whether someone followed a link to the page, which tells the linking site nothing."""
    destination = request.headers.get("Sec-Fetch-Dest")
    return (request.method, request.path, destination) == ("GET", "/", "document")
