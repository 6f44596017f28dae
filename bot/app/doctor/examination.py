"""`nardy doctor` runs every check and prints a report. One that breaks stops none of the others."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from urllib.parse import urlsplit

from bot.base.errors import REINSTALL, Finding, SetupError
from bot.base.logs import start_logging
from bot.base.settings import ENV_FILE, Settings, check_settings

_SECONDS_PER_CHECK = 90
_TOUCH_SETTINGS = ("NARDY_PUBLIC_URL", "NARDY_TOUCH_", "TELEGRAM_BOT_TOKEN", "DISCORD_BOT_TOKEN")
_Check = Callable[[], Awaitable[list[Finding]]]


def run(_: object) -> int:
    settings, mistakes = check_settings()
    formatter = start_logging(settings.model_copy(update={"nardy_log": "text"}))
    findings = asyncio.run(examine(settings, mistakes))
    print(formatter.mask(_report(findings)))
    return int(any(finding.level == "failure" for finding in findings))


async def examine(settings: Settings, mistakes: Mapping[str, SetupError]) -> list[Finding]:
    findings = [Finding.of("Settings", mistake) for mistake in mistakes.values()]
    findings = findings or [Finding("ok", "Settings", "All are valid.")]
    findings += _proxy(settings)
    place = ("REDIS_URL",) if settings.redis_url else ("REDIS_URL", "NARDY_DATA_DIR")
    checks: list[tuple[str, tuple[str, ...], _Check]] = [
        ("Telegram", ("TELEGRAM_",), partial(_platform, "telegram", settings)),
        ("Discord", ("DISCORD_",), partial(_platform, "discord", settings)),
        ("Touch board", _TOUCH_SETTINGS, partial(_touch_board, settings)),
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


def _proxy(settings: Settings) -> list[Finding]:
    if not settings.nardy_proxy:
        return []
    url = urlsplit(settings.nardy_proxy.get_secret_value())
    proxy = f"{url.scheme.upper()} proxy at {url.netloc.rpartition('@')[2]}"
    return [Finding("ok", "Proxy", f"Telegram and Discord are asked through the {proxy}.")]


async def _touch_board(settings: Settings) -> list[Finding]:
    if not settings.nardy_public_url:
        return [Finding("ok", "Touch board", "Not in use: NARDY_PUBLIC_URL is not set.")]
    return await _checkup("bot.app.doctor.touch_board", settings)


async def _checkup(module: str, *arguments: Settings) -> list[Finding]:
    """Import a check and run it, so that a broken library is a finding too."""
    findings: list[Finding] = await import_module(module).checkup(*arguments)
    return findings


async def _guarded(subject: str, check: _Check) -> list[Finding]:
    try:
        async with asyncio.timeout(_SECONDS_PER_CHECK):
            return await check()
    except SetupError as error:
        return [Finding.of(subject, error)]
    except TimeoutError:
        cure = "See that it is running and within reach, and run this again."
        return [Finding("failure", subject, f"No answer in {_SECONDS_PER_CHECK} s.", cure)]
    except Exception as error:
        text = f"The check broke on {type(error).__name__} ({error})."
        return [Finding("failure", subject, text, REINSTALL)]


def _report(findings: Sequence[Finding]) -> str:
    lines = []
    for finding in findings:
        level = finding.level.upper() if finding.level == "failure" else finding.level
        lines.append(f"{level:8} {finding.subject}: {_sentence(finding.text)}")
        if cure := finding.cure[:1].upper() + finding.cure[1:]:
            lines.append(f"{'':8} Cure: {_sentence(cure)}")
    levels = Counter(finding.level for finding in findings if finding.level != "ok")
    counts = [f"{count} {level}{'s' * (count > 1)}" for level, count in sorted(levels.items())]
    return "\n".join([*lines, "", f"{' and '.join(counts) or 'All is well'}."])


def _sentence(text: str) -> str:
    return f"{' '.join(text.split()).removesuffix('.')}."
