"""`nardy health` is a container's health check. It finds the monitor by the bot's settings."""

from http.client import HTTPConnection, HTTPException

from bot.base.errors import SetupError
from bot.base.settings import load_settings

_TIMEOUT = 5


def run(_: object) -> int:
    address = load_settings().nardy_monitor
    if address == "off":
        print("NARDY_MONITOR is off, so there is nothing to ask.")
        return 0
    if not address.port:
        raise SetupError("NARDY_MONITOR takes any free port, which cannot be found: name one")
    connection = HTTPConnection(*address.local, timeout=_TIMEOUT)
    try:
        connection.request("GET", "/health/live")
        answer = connection.getresponse()
        print(answer.read(200).decode(errors="replace"))
    except (OSError, HTTPException) as error:
        raise SetupError(
            f"Nothing answers at {address} ({error}): start the bot, or correct NARDY_MONITOR"
        ) from None
    finally:
        connection.close()
    return 0 if answer.status == 200 else 1
