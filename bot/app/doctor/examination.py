"""Every check in turn. One that cannot run, or breaks, stops none of the others."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from importlib import import_module

from bot.base.errors import REINSTALL, Finding, SetupError
from bot.base.settings import ENV_FILE, Settings

PATIENCE = 90
"""Seconds for one check."""

_Check = Callable[[], Awaitable[list[Finding]]]


async def examine(settings: Settings, mistakes: Mapping[str, SetupError]) -> list[Finding]:
    findings = [Finding.of("Settings", mistake) for mistake in mistakes.values()]
    findings = findings or [Finding("ok", "Settings", "All are valid.")]
    place = ("REDIS_URL",) if settings.redis_url else ("REDIS_URL", "NARDY_DATA_DIR")
    checks: list[tuple[str, tuple[str, ...], _Check]] = [
        ("Telegram", ("TELEGRAM_",), partial(_platform, "telegram", settings)),
        ("Discord", ("DISCORD_",), partial(_platform, "discord", settings)),
        ("Redis", place, partial(_checkup, "bot.app.doctor.storage", settings)),
        ("Fonts", (), partial(_checkup, "bot.app.doctor.fonts")),
        ("Translations", (), partial(_checkup, "bot.app.doctor.translations")),
        ("Engines", (), partial(_checkup, "bot.app.doctor.engines")),
    ]
    for subject, needs, check in checks:
        # With a default in place of a bad setting, it would check something else than was meant.
        if needs and (bad := [name for name in mistakes if name.startswith((*needs, ENV_FILE))]):
            cure = f"Correct {' and '.join(bad)}, and run this again."
            findings.append(Finding("warning", subject, "Not checked.", cure))
        else:
            findings += await _guarded(subject, check)
    return findings


async def _platform(name: str, settings: Settings) -> list[Finding]:
    token = f"{name}_bot_token"
    if not getattr(settings, token):
        return [Finding("ok", name.capitalize(), f"Not in use: {token.upper()} is not set.")]
    return await _checkup(f"bot.adapters.{name}.checkup", settings)


async def _checkup(module: str, *arguments: Settings) -> list[Finding]:
    """Imported only now, so that a library which is broken is a finding too."""
    findings: list[Finding] = await import_module(module).checkup(*arguments)
    return findings


async def _guarded(subject: str, check: _Check) -> list[Finding]:
    try:
        async with asyncio.timeout(PATIENCE):
            return await check()
    except SetupError as error:
        return [Finding.of(subject, error)]
    except TimeoutError:
        cure = "See that it is running and within reach, and run this again."
        return [Finding("failure", subject, f"No answer in {PATIENCE} s.", cure)]
    except Exception as error:
        text = f"The check broke on {type(error).__name__} ({error})."
        return [Finding("failure", subject, text, REINSTALL)]
