"""The kinds of deferred work. Each concerns one table."""

from enum import StrEnum


class Job(StrEnum):
    PAINT = "paint"
    THINK = "think"
    CLOCK = "clock"

    def of(self, table_id: str) -> str:
        return f"{self}:{table_id}"
