"""Leaves bgsage out of a wheel built on a Linux that its own wheels do not fit, such as Alpine.

No environment marker names the C library, and pip would try to compile bgsage there.
"""

import platform
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_OLDEST_GLIBC = [2, 27]


class LeaveOutSage(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        library, release = platform.libc_ver()
        fits = library == "glibc" and [*map(int, release.split(".")[:2])] >= _OLDEST_GLIBC
        if sys.platform == "linux" and not fits:
            needed = self.metadata.core.dependencies
            needed[:] = [line for line in needed if not line.startswith("bgsage")]
