"""Describe the faults that the host must cure."""

from dataclasses import dataclass
from typing import Literal, Self

REINSTALL = "Install Nardy again, in a new virtual environment."


class SetupError(Exception):
    """Nardy cannot run as it is set up. The message is one line: the cause, then the cure."""


@dataclass(frozen=True, slots=True)
class Finding:
    """The result of one check. A warning can wait; with a failure, something will not work."""

    level: Literal["ok", "warning", "failure"]
    subject: str
    text: str
    cure: str = ""

    @classmethod
    def of(cls, subject: str, error: SetupError) -> Self:
        """Make a failure of an error, which reads "what is wrong: what to do"."""
        text, _, cure = str(error).rpartition(": ")
        return cls("failure", subject, text, cure) if text else cls("failure", subject, cure)
