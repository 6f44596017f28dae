import os
import subprocess
import sys
from importlib.metadata import version
from pkgutil import resolve_name

import pytest

from bot.app.cli.commands import build_parser

HEAVY = {"aiogram", "discord", "aiohttp", "redis", "pydantic", "PIL", "numpy"}
NARDY = [sys.executable, "-m", "bot"]
QUESTION = '{"game": "long", "position": "24:15/24:15", "dice": "6-2"}\n'


def nardy(*words, **options):
    return subprocess.run([*NARDY, *words], capture_output=True, text=True, **options)


@pytest.mark.parametrize("words", ["--help", "--version", "run --help", "moves --batch"])
def test_quick_commands_import_no_heavy_library(words):
    profiled = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    result = nardy(*words.split(), input=QUESTION, env=profiled)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "argparse" in imported
    assert not imported & HEAVY


def test_every_command_names_a_function():
    for command in build_parser()._subparsers._group_actions[0].choices.values():
        assert callable(resolve_name(command.get_default("run")))


def test_the_version_is_the_distributions():
    assert nardy("--version").stdout == f"nardy {version('nardy')}\n"


def test_an_unknown_command_lists_the_known_ones():
    result = nardy("play")
    assert result.returncode == 2
    assert "moves" in result.stderr


def test_a_reader_that_leaves_early_causes_no_complaint():
    read, write = os.pipe()
    os.close(read)
    with os.fdopen(write) as closed:
        result = subprocess.run(
            [*NARDY, "moves", "--batch"],
            input=QUESTION,
            stdout=closed,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert (result.returncode, result.stderr) == (141, "")
