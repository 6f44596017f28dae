"""Engines that go wrong. They live here because an engine process imports its work by name."""

import os
import time

from core.actions import Move


def raises(*_):
    raise RuntimeError("a fault in the engine")


def dies(*_):
    os._exit(1)


def cheats(*_):
    return Move(((24, 0),))


def hangs(*_):
    time.sleep(600)


def chatters(*_):
    print("a library's banner", flush=True)
    return "answer"
