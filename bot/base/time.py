"""Define lengths of time in seconds, and the clock."""

import time
from collections.abc import Callable

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

Clock = Callable[[], float]
"""A clock tells the seconds since 1970. It is passed in, so that a test can wind time forward."""
system_clock: Clock = time.time
