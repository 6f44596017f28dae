"""`nardy restore`: the store, from a backup."""

import argparse
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

from bot.app.cli.backup import backup_file
from bot.base.errors import SetupError

if TYPE_CHECKING:
    from bot.store.archive import Archive


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "restore",
        help="bring all games and records back from a backup",
        description="Check a file that `nardy backup` wrote, then load it. Stop every bot and"
        " worker first. The time since the backup counts against nobody's clock.",
    )
    parser.add_argument("file", metavar="FILE", help="plain or gzipped; - is standard input")
    parser.add_argument(
        "--force",
        action="store_true",
        help="replace the data that Nardy has now, after backing it up beside FILE",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    import asyncio

    from bot.store.archive import Archive

    name = "Standard input" if arguments.file == "-" else arguments.file
    try:
        with ExitStack() as stack:
            archive = Archive(_seekable(arguments.file, stack), name)
            asyncio.run(_restore(archive, arguments))
    except OSError as error:
        raise SetupError(f"Cannot read {name}: {error.strerror}") from None
    taken = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(archive.begun))
    print(f"Restored {archive.entries:,} entries from the backup of {taken}.")
    return 0


def _seekable(name: str, stack: ExitStack) -> IO[bytes]:
    """It is read to its end before anything changes, so a pipe is kept in a nameless file."""
    file = (
        sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).expanduser().open("rb"))
    )
    if file.seekable():
        return file
    kept = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(file, kept)
    return kept


async def _restore(archive: "Archive", arguments: argparse.Namespace) -> None:
    from bot.base.settings import load_settings
    from bot.delivery.delivery_state import redraw_boards
    from bot.store.checkup import refuse_unfit
    from bot.store.client import Unavailable, client
    from bot.store.opening import redis_address
    from bot.store.restore import restore
    from bot.store.store import Store

    try:
        async with redis_address(load_settings()) as url, client(url) as redis:
            await refuse_unfit(redis)
            keep_old = partial(_keep_old, url, arguments.file) if arguments.force else None
            await restore(redis, archive, keep_old)
            await redraw_boards(Store(redis, time.time), archive)
    except Unavailable as error:
        raise SetupError(f"{str(error).rstrip('.')}. Cure that, and restore again") from None


async def _keep_old(url: str, source: str) -> None:
    from bot.store.archive import Writer
    from bot.store.backup import back_up
    from bot.store.client import client

    kept = _folder(source) / time.strftime("nardy-replaced-%Y%m%dT%H%M%SZ.jsonl.gz", time.gmtime())
    try:
        async with client(url) as redis:
            with backup_file(str(kept)) as file:
                await back_up(redis, Writer(file), any_format=True)
    except SetupError as error:
        raise SetupError(
            f"Nothing was restored, as the old data must be backed up first. {error}"
        ) from None
    print(f"The old data is kept in {kept}.", flush=True)


def _folder(source: str) -> Path:
    """The file's own, or the current one for a pipe."""
    given = Path(source).expanduser()
    return given.resolve().parent if source != "-" and given.is_file() else Path.cwd()
