"""What Linux's /proc says of a process."""

import os
import re
from pathlib import Path


def cpu_seconds(pid: int) -> float:
    """User and system time of all its threads, without its children."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int, field: str = "VmRSS") -> float:
    [kibibytes] = re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024 / 1e6


def peak_megabytes(pid: int) -> float:
    return megabytes(pid, "VmHWM")


def engines_of(pid: int) -> list[int]:
    children = [
        int(child)
        for listing in Path(f"/proc/{pid}/task").glob("*/children")
        for child in listing.read_text().split()
    ]
    return [
        child for child in children if "bot.engine" in Path(f"/proc/{child}/cmdline").read_text()
    ]
