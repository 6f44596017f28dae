import asyncio

from bot.app.features import JOBS
from bot.tables.clock import CLOCK


async def idle(store, within=3.5, patience=60):
    """Wait until no job is running or due soon. A clock that is merely ticking does not count."""
    pause = 0.002
    async with asyncio.timeout(patience):
        while True:
            now = store.now()
            async with store._redis.pipeline() as pipeline:
                pipeline.hlen("nardy:jobs:leases")
                for kind in JOBS:
                    pipeline.zcount(f"nardy:due:{kind}", "-inf", now + within * (kind != CLOCK))
                if not any(await pipeline.execute()):
                    return
            await asyncio.sleep(pause)
            # Asking often through a long job takes the processor from that job.
            pause = min(1.2 * pause, 0.03)
