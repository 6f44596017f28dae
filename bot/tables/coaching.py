"""Define the engine's help with a turn, as a table stores it: a hint, or the coach's finding."""

from dataclasses import dataclass
from typing import Any

from bot.engine.advice import Advice, CubeAdvice, Mistake


@dataclass(frozen=True, slots=True)
class Coaching:
    hint_wanted: bool = False
    hint: tuple[Advice, ...] = ()
    failed: bool = False
    """The engine gave no hint."""
    held: str = ""
    """This choice waits for the coach. No further die is drawn meanwhile."""
    mistake: Mistake | None = None
    """The coach found this wrong with a play."""
    cube: CubeAdvice | None = None
    """This is a hint on the cube, or what the coach would rather do with it."""
    figures: bool = False
    """The chat's board gives the figures of this help, in place of its reason."""

    @property
    def has_advice(self) -> bool:
        return bool(self.hint or self.mistake or self.cube)

    @property
    def pending(self) -> bool:
        asked = self.hint_wanted or self.held
        return bool(asked) and not self.has_advice

    @property
    def stopped(self) -> bool:
        return bool(self.held) and not self.pending


def with_room_for_figures(data: dict[str, Any]) -> dict[str, Any]:
    """Upgrade a stored table of version 1, whose tuples of advice lack their last field."""
    coaching = data.get("coaching", {})
    mistake = coaching.get("mistake") or ()
    for advice in (*coaching.get("hint", ()), *mistake, coaching.get("cube")):
        if advice:
            advice.append(None)
    return data
