import asyncio

import pytest

from bot.cancellation import mend_wait_for


@pytest.fixture(autouse=True)
def mended(monkeypatch):
    monkeypatch.setattr(asyncio, "wait_for", asyncio.wait_for)
    mend_wait_for()


async def test_a_task_can_be_cancelled_at_any_step_of_a_redis_command(store):
    async def keep_asking():
        for _ in range(100):
            await store.ranked("players")

    for steps in range(30):
        task = asyncio.create_task(keep_asking())
        for _ in range(steps):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled()


async def test_waiting_still_gives_the_result_or_times_out():
    assert await asyncio.wait_for(asyncio.sleep(0, "done"), timeout=60) == "done"
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(asyncio.Event().wait(), timeout=0.001)
