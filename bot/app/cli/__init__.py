"""The `nardy` command. Each subcommand has a file, and imports what is heavy only when it runs."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence

from bot.app.cli import (
    analyse,
    backup,
    doctor,
    health,
    hint,
    moves,
    replay,
    restore,
    run,
    train,
    verify,
    worker,
)
from bot.base.errors import SetupError
from core.errors import NardyError

COMMANDS = (
    run,
    worker,
    doctor,
    health,
    backup,
    restore,
    moves,
    hint,
    replay,
    verify,
    analyse,
    train,
)


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for terminals that have no arrows
    try:
        arguments = _parser().parse_args(words or ["run"])
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except (SetupError, NardyError) as error:
        print("nardy:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nardy",
        description="Long nardy and backgammon in Telegram and Discord chats.",
        epilog="With no command, nardy runs the bot.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.add_parser(commands)
    return parser


class _Version(argparse.Action):
    """Looking the version up is slow enough to notice, so it waits until it is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("nardy", version("nardy"))
        parser.exit()
