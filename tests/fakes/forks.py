"""`nardy` in a process of its own, forked from one that has spent the seconds to import aiogram."""

import multiprocessing
import os
import sys

_FORKS = multiprocessing.get_context("forkserver")
_PRELOADED = ["bot.app.serve", "bot.app.host", "bot.app.cli", "bot.adapters.telegram", __name__]


def fork_nardy(command, log, environment, prepare=None):
    """It runs in the log's folder, with only that environment, after calling `prepare`."""
    _FORKS.set_forkserver_preload(_PRELOADED)
    process = _FORKS.Process(target=_live, args=(command, log, environment, prepare))
    process.start()
    return process


def shorten_leases(seconds):
    """Shorten the leases, so that a killed process's jobs are soon taken up again."""
    from bot.app import worker
    from bot.store import job_queue

    job_queue.LEASE = worker.LEASE = seconds
    job_queue.JobQueue.renew.__defaults__ = (seconds,)


def _live(command, log, environment, prepare):
    from bot.app.cli import main

    os.chdir(log.parent)
    with log.open("wb") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    path = os.environ["PATH"]
    os.environ.clear()
    os.environ.update(environment, PATH=path)
    if prepare:
        prepare()
    sys.exit(main([command]))
