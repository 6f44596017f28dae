"""A real Redis of a test's own."""

import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from bot.store.programs import find_server

_found = cache(find_server)


@contextmanager
def another_redis(*options):
    """Gives its URL. Unless the options say otherwise, it keeps nothing on disk."""
    # pytest's own folders have names too long for a socket.
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        path = Path(folder, "redis.sock")
        command = [_found().path, "--port", "0", "--unixsocket", path, "--save", "", *options]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
            try:
                while not _listens(path):
                    assert server.poll() is None, "Redis cannot start"
                    time.sleep(0.005)
                yield f"unix://{path}"
            finally:
                server.kill()


def _listens(path):
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0
