import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
import redis
from hypothesis import settings

from bot.store.programs import find_server
from bot.store.store import connect

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def redis_socket():
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        path = Path(folder, "redis.sock")
        command = [find_server().path, "--port", "0", "--unixsocket", path, "--save", ""]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
            while server.poll() is None:
                with socket.socket(socket.AF_UNIX) as probe:
                    if probe.connect_ex(str(path)) == 0:
                        break
                time.sleep(0.01)
            yield path
            server.terminate()


@pytest.fixture
def redis_url(redis_socket):
    """A real, empty Redis."""
    url = f"unix://{redis_socket}"
    with redis.Redis.from_url(url) as client:
        client.flushall()
    return url


@pytest.fixture
async def store(redis_url):
    async with connect(redis_url) as store:
        yield store
