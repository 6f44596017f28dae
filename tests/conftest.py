import gc
import os

import pytest
import redis
from hypothesis import settings

from bot.store.store import connect
from tests.fakes.clock import Clock
from tests.fakes.redis_server import another_redis

# Before numpy loads. Its spare threads would spin on the cores that other tests need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_FIRST = ("test_fault_run.py", "telegram/test_restart.py", "test_backgammon_through_a_killed")
"""These fork `nardy`. On one worker they share its import, and none is left to run alone last."""


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported stays, so the garbage collector need not walk it again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not any(part in item.nodeid for part in _FIRST))


@pytest.fixture(scope="session")
def _shared_redis():
    with another_redis() as url:
        yield url


@pytest.fixture
def redis_url(_shared_redis):
    """A real, empty Redis."""
    with redis.Redis.from_url(_shared_redis) as client:
        client.flushall()
    return _shared_redis


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def store(redis_url, clock):
    async with connect(redis_url, clock) as store:
        yield store
