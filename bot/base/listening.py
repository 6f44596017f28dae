"""Open a port for the page, the webhook or the monitor."""

import errno

from aiohttp import web

from bot.base.errors import SetupError
from bot.base.settings import Address

_CAUSES = {errno.EADDRINUSE: "is taken", errno.EACCES: "needs more rights"}


async def listen_on(runner: web.AppRunner, address: Address, setting: str) -> Address:
    """Listen, and return the address in use. It differs from the one asked for with port 0."""
    try:
        await web.TCPSite(runner, *address).start()
    except OSError as error:
        if cause := _CAUSES.get(error.errno or 0):
            problem = f"Port {address.port} {cause}: set {setting} to another port"
        else:
            problem = f"This machine cannot listen on {address}: correct {setting}"
        raise SetupError(problem) from None
    return Address(*runner.addresses[0][:2])
