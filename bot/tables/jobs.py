"""The kinds of deferred work. Each has one subject, such as a table."""

from enum import StrEnum


class Job(StrEnum):
    PAINT = "paint"
    SWEEP = "sweep"
    THINK = "think"
    CLOCK = "clock"
    REVIEW = "review"
    PUZZLE = "puzzle"
    FILM = "film"
    FORGET = "forget"

    def of(self, subject_id: str) -> str:
        return f"{self}:{subject_id}"
