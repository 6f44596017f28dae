"""Check the Telegram setup for `nardy doctor`, and change nothing."""

from urllib.parse import urlsplit

from aiogram.methods import GetWebhookInfo
from aiogram.types import WebhookInfo

from bot.adapters.telegram.api import DELIVERY_ERRORS, Api
from bot.adapters.telegram.updates import Me
from bot.adapters.telegram.webhook import REMOVAL
from bot.base.errors import Finding, SetupError
from bot.base.settings import Settings
from bot.base.time import Clock, system_clock
from bot.chat.platform import Outage, RateLimited

_TOKEN, _UPDATES, _INLINE = "Telegram token", "Telegram updates", "Telegram inline mode"
_CONNECTION, _MINI_APP = "Telegram connection", "Telegram Mini App"
_PRIVACY = "Telegram privacy mode"
_PORTS = (None, 443, 80, 88, 8443)
_RECENT = 300
"""An error counts for this many seconds. Telegram retries at least every two minutes."""


async def checkup(settings: Settings, now: Clock = system_clock) -> list[Finding]:
    if not settings.telegram_bot_token:
        return []
    try:
        api = Api(settings)
        try:
            await api.identify()
            updates = await _updates(api, settings, now)
        finally:
            await api.close()
    except SetupError as error:
        return [Finding.of(_TOKEN, error)]
    except Outage as error:
        return [_unreachable(settings, error)]
    except RateLimited as error:
        return [Finding("warning", _TOKEN, f"Telegram did not say ({error})", "try again")]
    accepted = Finding("ok", _TOKEN, f"Accepted for @{api.me.username}")
    findings = [accepted, updates, _inline_mode(api.me), _privacy_mode(api.me)]
    if url := settings.nardy_public_url:
        findings.append(_mini_app(api.me, url))
    return findings


def _inline_mode(me: Me) -> Finding:
    if me.supports_inline_queries:
        return Finding("ok", _INLINE, "On")
    text = "Off, so players cannot post invitation cards in other chats"
    return Finding("warning", _INLINE, text, "send /setinline to @BotFather")


def _privacy_mode(me: Me) -> Finding:
    """Report privacy mode. It is no warning, as it is Telegram's default and Nardy works in it."""
    if me.can_read_all_group_messages:
        return Finding("ok", _PRIVACY, "Off, so a bare /play works in groups that add the bot now")
    text = (
        f"On, so players in a group write /play@{me.username}, unless the bot is an admin there."
        " /setprivacy in @BotFather turns it off"
    )
    return Finding("ok", _PRIVACY, text)


def _mini_app(me: Me, url: str) -> Finding:
    if me.has_main_web_app:
        text = f"On. Telegram does not tell its address, which must be {url} in @BotFather"
        return Finding("ok", _MINI_APP, text)
    return Finding(
        "warning",
        _MINI_APP,
        "Off, so a group's Open board goes by way of the private chat, which takes two more taps",
        f"send /mybots to @BotFather, choose @{me.username}, Bot Settings, Configure Mini App,"
        f" Enable Mini App, and send it {url}; then restart Nardy",
    )


def _unreachable(settings: Settings, error: Outage) -> Finding:
    cure = "check the network, or set NARDY_PROXY if Telegram is blocked here"
    if settings.nardy_proxy:
        cure = "check NARDY_PROXY"
    return Finding("failure", _CONNECTION, f"Cannot reach Telegram ({error})", cure)


async def _updates(api: Api, settings: Settings, now: Clock) -> Finding:
    try:
        info = await api.call(GetWebhookInfo(), time_limit=10)
    except DELIVERY_ERRORS as error:
        return Finding("warning", _UPDATES, f"Telegram did not say ({error})", "try again")
    if settings.telegram_webhook_url:
        return _webhook(info, settings, settings.telegram_webhook_url, now())
    if not info.url:
        return Finding("ok", _UPDATES, f"By polling; {info.pending_update_count} waiting")
    return Finding(
        "warning",
        _UPDATES,
        f"TELEGRAM_WEBHOOK_URL is not set, but Telegram posts to {urlsplit(info.url).hostname}",
        f"`nardy run` removes a webhook that it set itself; for any other, {REMOVAL}",
    )


def _webhook(info: WebhookInfo, settings: Settings, url: str, now: float) -> Finding:
    """Check the webhook. Only the host of an address is shown: the rest may hold a password."""
    try:
        settings.webhook_secret()
    except SetupError as error:
        return Finding.of(_UPDATES, error)
    parts, waiting = urlsplit(url), info.pending_update_count
    if not settings.telegram_api_url and (parts.scheme != "https" or parts.port not in _PORTS):
        text = "Telegram posts only over HTTPS, to port 443, 80, 88 or 8443"
        return Finding("failure", _UPDATES, text, "correct TELEGRAM_WEBHOOK_URL")
    if info.url != url:
        text = "Telegram has no webhook yet"
        if info.url:
            text = f"Telegram posts to another address, at {urlsplit(info.url).hostname}"
        return Finding("warning", _UPDATES, text, "start `nardy run`, which sets ours")
    failed_at = info.last_error_date
    if waiting and failed_at and now - failed_at.timestamp() < _RECENT:
        host, port = settings.telegram_webhook_listen
        return Finding(
            "failure",
            _UPDATES,
            f"Telegram cannot deliver ({info.last_error_message}); {waiting} waiting",
            f"see that the bot is running, and that TELEGRAM_WEBHOOK_URL leads to {host}:{port}",
        )
    return Finding("ok", _UPDATES, f"By webhook at {parts.hostname}; {waiting} waiting")
