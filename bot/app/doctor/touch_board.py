"""Check that the touch board can listen, and that its public address leads to it."""

import asyncio
import errno
import socket
import ssl
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from bot.base.errors import Finding
from bot.base.settings import Address, Settings, is_loopback

TIMEOUT = 10
_LISTENER, _ADDRESS = "Touch board's listener", "Touch board's address"
_START = "start `nardy run`, and run this again to check the whole way"
_NOTHING_BEHIND = (502, 503, 504)


class _Reply(NamedTuple):
    status: int
    is_ours: bool
    location: str


async def checkup(settings: Settings) -> list[Finding]:
    if not (settings.telegram_bot_token or settings.discord_bot_token):
        text = "NARDY_PUBLIC_URL is not used: with no token, Nardy serves only its local page"
        cure = "set TELEGRAM_BOT_TOKEN or DISCORD_BOT_TOKEN"
        return [Finding("warning", "Touch board", text, cure)]
    return await asyncio.to_thread(_check, settings)


def _check(settings: Settings) -> list[Finding]:
    url, listen = settings.nardy_public_url, settings.nardy_touch_listen
    assert url
    running = _answers_at(listen)
    listener = Finding("ok", _LISTENER, f"Nardy answers on {listen}")
    findings = [listener if running else _port(settings), _address(url, listen, running=running)]
    if is_loopback(urlsplit(url).hostname or ""):
        text = f"{url} opens on this machine only, and never inside Telegram"
        cure = "for players, set NARDY_PUBLIC_URL to a public HTTPS address"
        findings.append(Finding("warning", _ADDRESS, text, cure))
    return findings


def _answers_at(listen: Address) -> bool:
    with suppress(OSError, HTTPException):
        return _ping(f"http://{listen.local}").is_ours
    return False


def _port(settings: Settings) -> Finding:
    """Say whether a bot that is not running could listen."""
    listen, cure = settings.nardy_touch_listen, "set NARDY_TOUCH_LISTEN to another"
    webhook = settings.telegram_webhook_url and settings.telegram_webhook_listen
    others = {"NARDY_MONITOR": settings.nardy_monitor, "TELEGRAM_WEBHOOK_LISTEN": webhook}
    for name, other in others.items():
        if listen.port and other == listen:
            return Finding("failure", _LISTENER, f"{name} has the same address, {listen}", cure)
    family = socket.AF_INET6 if ":" in listen.host else socket.AF_INET
    try:
        socket.create_server(listen, family=family).close()
    except OSError as error:
        text = f"This machine cannot listen on {listen}"
        if error.errno == errno.EADDRINUSE:
            text = f"Another program has taken {listen}"
        return Finding("failure", _LISTENER, text, f"{cure}, and point your proxy there")
    return Finding("ok", _LISTENER, f"{listen} is free; Nardy is not running here")


def _address(url: str, listen: Address, *, running: bool) -> Finding:
    try:
        reply = _ping(url)
    except (OSError, HTTPException) as error:
        return _unanswered(url, listen, error, running=running)
    cure = f"have your HTTPS proxy pass every path of {url} to {listen}"
    if reply.is_ours:
        return Finding("ok", _ADDRESS, f"{url} leads to Nardy")
    if reply.location:
        text = f"{url} redirects to {reply.location}, and Telegram needs one fixed address"
        cure = f"set NARDY_PUBLIC_URL to the final address, or {cure}"
    elif reply.status not in _NOTHING_BEHIND:
        text = f"Another site answers at {url}, with status {reply.status}"
    elif running:
        text = f"The proxy at {url} does not reach Nardy (status {reply.status})"
    else:
        text = f"The proxy at {url} answers, and has no Nardy behind it yet"
        return Finding("warning", _ADDRESS, text, _START)
    return Finding("failure", _ADDRESS, text, cure)


def _unanswered(url: str, listen: Address, error: Exception, *, running: bool) -> Finding:
    parts = urlsplit(url)
    has_no_proxy = is_loopback(parts.hostname or "") and parts.port == listen.port
    match error:
        case ConnectionRefusedError() if has_no_proxy and not running:
            text = f"Nothing answers at {url}, since Nardy is not running yet"
            return Finding("warning", _ADDRESS, text, _START)
        case socket.gaierror():
            text = f"The name {parts.hostname} is not found"
            cure = "correct NARDY_PUBLIC_URL, or give the name a DNS record for this machine"
        case ssl.SSLCertVerificationError():
            text = f"The certificate of {url} is not valid ({error.verify_message})"
            cure = "get one for this name from a public authority, as Caddy does by itself"
        case ssl.SSLError():
            text = f"{url} does not speak HTTPS, or has no certificate yet ({error.reason})"
            cure = "read your proxy's log; Caddy needs ports 80 and 443 open to get a certificate"
        case _:
            text = f"Cannot reach {url} ({getattr(error, 'strerror', None) or 'no proper answer'})"
            cure = (
                f"start an HTTPS proxy that leads to {listen}, and open its port. Some home"
                " routers hide their own address, so try it from a phone too"
            )
    return Finding("failure", _ADDRESS, text, cure)


def _ping(url: str) -> _Reply:
    """Ask directly, as a player's browser does, and follow no redirect."""
    parts = urlsplit(url)
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    with closing(kind(parts.netloc, timeout=TIMEOUT)) as connection:
        connection.request("GET", "/touch/ping")
        with connection.getresponse() as response:
            is_ours = response.status == 200 and response.read(16) == b"nardy"
            location = response.getheader("Location", "") if response.status // 100 == 3 else ""
            return _Reply(response.status, is_ours, location.partition("?")[0][:200])
