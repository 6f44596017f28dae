"""`nardy health`: a container's health check, which finds the monitor as the bot does."""

import argparse

from bot.base.errors import SetupError

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_PATIENCE = 5


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "health",
        help="ask the running bot whether it needs a restart",
        description="Ask /health/live at NARDY_MONITOR. The exit status is 1 if the process is"
        " stuck or does not answer, and 0 if it is alive or its monitor is off.",
    )
    parser.set_defaults(run=run)


def run(_: argparse.Namespace) -> int:
    from http.client import HTTPConnection, HTTPException

    from bot.base.settings import load_settings

    address = load_settings().nardy_monitor
    if address == "off":
        print("NARDY_MONITOR is off, so there is nothing to ask.")
        return 0
    if not address.port:
        raise SetupError("NARDY_MONITOR takes any free port, which cannot be found: name one")
    host = _EVERYWHERE.get(address.host, address.host)
    connection = HTTPConnection(host, address.port, timeout=_PATIENCE)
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
