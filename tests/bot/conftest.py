import asyncio
import random
from datetime import timedelta
from types import SimpleNamespace

import pytest

from bot.tables.clock import beat
from core.dice import throw
from tests.fakes.arranging import make_regulars
from tests.fakes.club import ANN, BOB, EVE, IVAN, Club, running
from tests.fakes.engines import engine_pool


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    chance = random.Random(0)
    seeded = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("bot.tables.table.secrets", seeded)
    # The salt is the id of a press, which the platforms' doubles make up.
    monkeypatch.setattr("bot.tables.dealer.throw", lambda seed, _, number: throw(seed, "", number))


@pytest.fixture(scope="session")
def _engine_pool():
    with engine_pool() as borrowed:
        yield borrowed


@pytest.fixture(autouse=True)
def warm_engines(monkeypatch, _engine_pool):
    monkeypatch.setattr("bot.ui.context.EngineProcess", _engine_pool)


@pytest.fixture
async def club(store):
    """The usual people have played before. Anyone else is a newcomer."""
    await make_regulars(store, *(person.id for person in (ANN, BOB, EVE, IVAN)))
    async with running(Club(store)) as club:
        yield club


@pytest.fixture
def later(club, clock):
    """`await later(minutes=5)` lets time pass, and the bot do what has come due."""

    async def later(down=False, settle=True, **span):
        # The real heartbeat pauses, so that it cannot land in the middle of the jump.
        club.online = False
        seconds = timedelta(**span).total_seconds()
        if down:
            clock.skip(seconds)
            await club.store.transact(lambda tx: beat(tx, club.name))
        else:
            await clock.run(club.store, seconds)
        club.store.jobs.changed.set()
        await (club.settle() if settle else asyncio.sleep(0.05))

    return later
