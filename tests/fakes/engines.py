"""Real engine processes that outlive a test, as starting one costs more than most tests do."""

import asyncio
import threading
from contextlib import contextmanager

from bot.engine.process import EngineProcess


@contextmanager
def engine_pool():
    """Give a stand-in for `EngineProcess`, which borrows a process until it is closed.

    No two borrowers share one. As ever, a call that dies, overruns or is cancelled ends its own.
    """
    # A process's pipes belong to one event loop, and each test has a new one.
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    made, spare = [], []

    class Borrowed(EngineProcess):
        _engine = None

        async def _call(self, call):
            if not self._engine:
                if not spare:
                    # On a busy machine one that gives way to all others outlasts any patience.
                    made.append(EngineProcess(niceness=0, timeout=self._timeout))
                    spare.append(made[-1])
                self._engine = spare.pop()
            answer = asyncio.run_coroutine_threadsafe(
                answered(self._engine, self._timeout, call), loop
            )
            return await asyncio.wrap_future(answer)

        async def close(self):
            if self._engine:
                spare.append(self._engine)
                self._engine = None

    async def answered(engine, seconds, call):
        # A cancelled call may still be ending its process.
        async with engine._lock:
            engine._timeout = seconds
            return await engine._call(call)

    async def close_all():
        for engine in made:
            async with engine._lock:
                await engine.close()
            await asyncio.gather(*engine._log_tasks)

    thread.start()
    try:
        yield Borrowed
    finally:
        asyncio.run_coroutine_threadsafe(close_all(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
