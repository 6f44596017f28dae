"""The kinds of deferred work. Each concerns one table or one study."""

from enum import StrEnum


class Job(StrEnum):
    PAINT = "paint"
    THINK = "think"
    CLOCK = "clock"
    REVIEW = "review"

    def of(self, subject_id: str) -> str:
        return f"{self}:{subject_id}"
