import asyncio
import time

from bot.store.due import KEYS


async def idle(store, within=3.5, patience=60):
    """Wait until no job is in hand or due soon. A clock that is merely ticking does not count."""
    due, leases, _ = KEYS
    async with asyncio.timeout(patience):
        while True:
            now = time.time()
            async with store._redis.pipeline() as pipeline:
                pipeline.hlen(leases).zrangebyscore(due, "-inf", now + within, withscores=True)
                in_hand, jobs = await pipeline.execute()
            if not in_hand and all(job.startswith(b"clock") and at > now for job, at in jobs):
                return
            await asyncio.sleep(0.002)
