"""Run engine work in a process of its own.

There it can neither hold up a press nor take the bot down with it, and it can be stopped.
"""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import Any, TypeVar, TypeVarTuple

from bot.engine.serving import SIZE, EngineFault
from core import NardyError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

logger = logging.getLogger(__name__)

_INHERITED = ("PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "TMPDIR")
"""Only these variables reach the process, as the environment also holds the tokens."""
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class EngineProcess:
    """This runs calls one at a time, in order, in a process that it starts on first use."""

    def __init__(self, niceness: int, timeout: float, idle_timeout: float | None = None) -> None:
        """Give each call `timeout` seconds. Stop after `idle_timeout` idle ones, to free memory."""
        self.callers = 0
        self._niceness = niceness
        self._timeout = timeout
        self._idle_timeout = idle_timeout
        self._lock = asyncio.Lock()
        self._child: Process | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._log_tasks: set[asyncio.Task[None]] = set()

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Return the work's result. Raise its `NardyError`, or `EngineFault` for other failures."""
        self.callers += 1
        try:
            async with self._lock:
                result: T = await self._call(pickle.dumps((work, arguments)))
        finally:
            self.callers -= 1
        if isinstance(result, NardyError | EngineFault):
            raise result
        return result

    async def close(self) -> None:
        if child := self._stop():
            await child.wait()

    async def _call(self, call: bytes) -> Any:
        if self._idle_timer:
            self._idle_timer.cancel()
        try:
            async with asyncio.timeout(self._timeout):
                if not self._child or self._child.returncode is not None:
                    self._child = await self._start()
                calls, results = self._child.stdin, self._child.stdout
                assert calls
                assert results
                calls.write(call)
                [size] = SIZE.unpack(await results.readexactly(SIZE.size))
                result = pickle.loads(await results.readexactly(size))
        except BaseException as error:
            # Its answer would otherwise go to the next caller.
            await self.close()
            if isinstance(error, OSError | EOFError):
                raise EngineFault(f"the engine died or overran: {error!r}") from None
            raise
        if self._idle_timeout is not None:
            self._idle_timer = asyncio.get_running_loop().call_later(self._idle_timeout, self._stop)
        return result

    async def _start(self) -> Process:
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        child = await asyncio.create_subprocess_exec(
            sys.executable,
            "-Pc",
            f"from bot.engine.serving import serve; serve({self._niceness})",
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env={**environment, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
            # Ctrl-C is for the bot, which finishes its work first.
            process_group=0,
        )
        # It outlives the job that starts it, and so must not log as that job.
        self._log_tasks.add(task := asyncio.create_task(_log_stderr(child), context=Context()))
        task.add_done_callback(self._log_tasks.discard)
        return child

    def _stop(self) -> Process | None:
        child, self._child = self._child, None
        if child:
            with suppress(ProcessLookupError):
                child.kill()
        return child


async def _log_stderr(child: Process) -> None:
    """Log what the process prints, so that it is masked and has the log's format."""
    assert child.stderr
    while output := await child.stderr.read(2**16):
        if text := output.decode(errors="replace").strip():
            logger.warning("The engine's process says: %s", text)
