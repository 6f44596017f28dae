import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from bot.app.cli import main
from bot.app.doctor import engines, examination, fonts, translations
from bot.base import language
from bot.base.errors import Finding, SetupError
from bot.base.logs import MaskingFormatter
from bot.base.settings import Settings
from bot.engine.process import EngineProcess
from core import Variant
from renderer import lettering
from tests.fakes import faulty_engines

PO = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\nmsgid "Hi {name}"\n'


def test_the_doctor_reports_every_mistake_and_checks_the_rest(tmp_path):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        (tmp_path / ".env").write_text(
            "NARDY_PORT=1:hidden-token\nDISCORD_BOT_TOKEN=Bot hidden.token\n"
            "NARDY_PROXY=socks5h://hidden:hidden@127.0.0.1:1080\n"
            f"REDIS_URL=redis://:hidden@127.0.0.1:{reserved.getsockname()[1]}\n"
        )
        result = subprocess.run(
            [sys.executable, "-m", "bot", "doctor"],
            cwd=tmp_path,
            env={"PATH": os.environ["PATH"], "PYTHONPATH": str(Path(__file__).parents[4])},
            capture_output=True,
            text=True,
        )
    assert (result.returncode, result.stderr) == (1, "")
    assert "hidden" not in result.stdout
    lines = result.stdout.splitlines()
    for number, line in enumerate(lines):
        if line.startswith(("FAILURE", "warning")):
            assert lines[number + 1].lstrip().startswith("Cure: ")
    for expected in (
        "FAILURE  Settings: NARDY_PORT",
        "FAILURE  Settings: DISCORD_BOT_TOKEN",
        "warning  Discord: Not checked",
        "FAILURE  Redis: Cannot reach",
        "ok       Proxy: Telegram and Discord are asked through the SOCKS5 proxy at 127.0.0.1:1080",
        "ok       Fonts",
        "ok       Translations",
        "ok       Engines: Our net for long nardy opens",
        "ok       Engines: Our net for backgammon opens 3-1 with 8/5 6/5",
        "\n3 failures and ",
    ):
        assert expected in result.stdout


@pytest.mark.parametrize(
    ("mistake", "skipped"),
    [
        ("TELEGRAM_API_URL", ["Telegram"]),
        ("REDIS_URL", ["Redis"]),
        (".env", ["Telegram", "Discord", "Touch board", "Redis"]),
        ("NARDY_TOUCH_LISTEN", ["Touch board"]),
    ],
)
async def test_no_default_stands_in_for_a_bad_setting(monkeypatch, mistake, skipped):
    async def broken(module, *_):
        raise ImportError(module)

    monkeypatch.setattr(examination, "_checkup", broken)
    tokens = {"telegram_bot_token": "1:a", "discord_bot_token": "a.b"}
    settings = Settings(**tokens, nardy_public_url="https://nardy.invalid")
    _, *findings = await examination.examine(settings, {mistake: SetupError("Bad: mend it")})
    assert [f.subject for f in findings if f.text == "Not checked."] == skipped
    assert sum("broke on ImportError" in f.text for f in findings) == 7 - len(skipped)


def test_warnings_alone_pass_and_are_masked(monkeypatch, tmp_path, capsys):
    async def examine(*_):
        return [Finding("warning", "Telegram", "POST /bot1:hidden-token", "try again")]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", "1:hidden-token")
    monkeypatch.setattr(examination, "examine", examine)
    monkeypatch.setattr(examination, "start_logging", MaskingFormatter)
    assert main(["doctor"]) == 0
    assert capsys.readouterr().out == (
        "warning  Telegram: POST /bot***.\n         Cure: Try again.\n\n1 warning.\n"
    )


async def test_a_font_without_cyrillic_is_a_failure(monkeypatch):
    monkeypatch.setattr(lettering, "_substitute", lambda sign: sign if sign.isascii() else "")
    monkeypatch.setattr(fonts, "jpeg", lambda _: b"")
    [finding] = await fonts.checkup()
    assert finding.level == "failure"
    assert "абв" in finding.text


@pytest.mark.parametrize(
    ("ending", "level"),
    [
        ('msgstr "Salut {name}"', "ok"),
        ('msgstr ""', "warning"),
        ('msgstr "Salut {nom}"', "failure"),
        ('msgstr "Salut {name"', "failure"),
        ("Salut", "failure"),
    ],
)
async def test_a_catalogue_is_read_through(monkeypatch, tmp_path, ending, level):
    (tmp_path / "fr.po").write_text(PO + ending)
    monkeypatch.setitem(language._CATALOGUES, "fr", tmp_path / "fr.po")
    monkeypatch.setattr(translations, "LANGUAGES", ("fr",))
    assert [finding.level for finding in await translations.checkup()] == [level]


async def test_a_broken_net_is_a_failure_and_a_broken_bgsage_a_warning(monkeypatch):
    run = EngineProcess.run
    monkeypatch.setattr(EngineProcess, "run", lambda self, *_: run(self, faulty_engines.raises))
    findings = await engines.checkup()
    assert [finding.level for finding in findings] == ["failure"] * len(Variant) + ["warning"]
    assert all("\n" not in finding.text for finding in findings)
