"""Lengths of time in seconds, and the clock that tells the time."""

from collections.abc import Callable

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

Clock = Callable[[], float]
"""Tells the seconds since 1970. It is passed in, so that a test can wind time forward."""
