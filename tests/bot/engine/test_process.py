import asyncio
import os

import pytest

from bot.engine.process import EngineProcess
from bot.engine.serving import EngineFault
from core import NardyError, Position
from tests.fakes import faulty_engines


@pytest.fixture
async def engine():
    engine = EngineProcess(niceness=0, timeout=60)
    yield engine
    await engine.close()


async def test_calls_made_together_each_get_their_own_answer(engine):
    assert await asyncio.gather(*(engine.run(abs, -n) for n in range(20))) == list(range(20))
    assert await engine.run(faulty_engines.chatters) == "answer"


async def test_a_refusal_keeps_its_words(engine):
    with pytest.raises(NardyError, match="two sides"):
        await engine.run(Position.parse, "24:15")


@pytest.mark.parametrize("fault", [faulty_engines.raises, faulty_engines.dies])
async def test_it_works_again_after_a_fault(engine, fault):
    with pytest.raises(EngineFault):
        await engine.run(fault)
    assert await engine.run(abs, -1) == 1


async def test_an_engine_that_overruns_is_killed(engine):
    child = await engine.run(os.getpid)
    engine._timeout = 0.1
    with pytest.raises(EngineFault, match="overran"):
        await engine.run(faulty_engines.hangs)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


async def test_a_cancelled_call_leaves_its_answer_to_nobody(engine):
    await engine.run(abs, 0)
    call = asyncio.create_task(engine.run(abs, -1))
    await asyncio.sleep(0)
    call.cancel()
    await asyncio.wait([call])
    assert await engine.run(abs, -2) == 2


async def test_it_is_not_given_the_secrets(engine, monkeypatch):
    names = "TELEGRAM_BOT_TOKEN", "DISCORD_BOT_TOKEN", "TELEGRAM_WEBHOOK_SECRET", "REDIS_URL"
    for name in names:
        monkeypatch.setenv(name, "1:secret")
    assert [await engine.run(os.getenv, name) for name in names] == [None] * 4


async def test_what_it_prints_goes_through_our_log(engine, caplog):
    await engine.run(os.write, 2, b"grumble\n")
    await engine.close()
    assert caplog.messages == ["The engine's process says: grumble"]


async def test_an_idle_one_rests_and_starts_again():
    engine = EngineProcess(niceness=0, timeout=60, idle_timeout=0)
    first = await engine.run(os.getpid)
    await asyncio.sleep(0.05)
    assert await engine.run(os.getpid) != first
    await engine.close()
