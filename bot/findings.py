"""What a check of the installation found, as `nardy doctor` reports it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    """A warning can wait; with a failure, the bot or a part of it will not work."""

    level: Literal["ok", "warning", "failure"]
    subject: str
    text: str
    cure: str = ""
