"""`nardy backup`: everything in the store, in one file."""

import argparse
import gzip
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from bot.base.errors import SetupError


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "backup",
        help="copy all games and records to a file, while play goes on",
        description="Write all of Nardy's data, as it is at one moment, to a file that"
        " `nardy restore` reads. Keep it private: it holds the seeds of running games' dice.",
    )
    parser.add_argument(
        "file", metavar="FILE", help="gzipped if it ends in .gz; - is standard output"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    import asyncio

    name = arguments.file
    with backup_file(name) as file:
        entries = asyncio.run(_back_up(file))
    if name != "-":
        print(f"Wrote {entries:,} entries to {name}.")
    return 0


async def _back_up(file: IO[bytes] | gzip.GzipFile) -> int:
    from bot.base.settings import load_settings
    from bot.store.archive import Writer
    from bot.store.backup import back_up
    from bot.store.checkup import refuse_unfit
    from bot.store.client import Unavailable, client
    from bot.store.opening import redis_address

    writer = Writer(file)
    try:
        async with redis_address(load_settings(), guest=True) as url, client(url) as redis:
            await refuse_unfit(redis)
            await back_up(redis, writer)
    except Unavailable as error:
        raise SetupError(f"No backup was made. {error}") from None
    return writer.entries


@contextmanager
def backup_file(name: str) -> Iterator[IO[bytes] | gzip.GzipFile]:
    # So that a backup which is told to stop clears up as it does on Ctrl-C.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with ExitStack() as stack:
            file = sys.stdout.buffer if name == "-" else stack.enter_context(_replacing(name))
            if name.lower().endswith(".gz"):
                yield stack.enter_context(gzip.GzipFile("", "wb", compresslevel=3, fileobj=file))
            else:
                yield file
            file.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SetupError(f"Cannot write {name}: {error.strerror}") from None
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _replacing(name: str) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes the name once it is whole and on disk."""
    path = Path(os.path.realpath(Path(name).expanduser()))
    if name.endswith("/") or (path.exists() and not path.is_file()):
        raise SetupError(f"{name} is not a file: give a file's name, or - for standard output")
    handle, draft = tempfile.mkstemp(prefix=".nardy-", suffix=".part", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
