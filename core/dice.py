"""Define rolls, and throw dice that nobody can steer."""

import hashlib
import hmac
import re
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

from core.errors import InvalidInput

_ROLL = re.compile(r"([1-6])\s*[-–—:,/x×]?\s*([1-6])")
GROUP = 4  # the steps of a double
_FAIR_BYTES = 252  # the most that six divides


@dataclass(frozen=True, slots=True, order=True)
class Roll:
    """This holds two dice, given in either order."""

    high: int
    low: int

    def __post_init__(self) -> None:
        high, low = max(self.high, self.low), min(self.high, self.low)
        if low < 1 or high > 6:
            raise InvalidInput("a die shows 1 to 6")
        object.__setattr__(self, "high", high)
        object.__setattr__(self, "low", low)

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _ROLL.fullmatch(text.strip())
        if not found:
            raise InvalidInput(
                "{text!r} is not a roll: write two dice of 1 to 6, like 6-2", text=text[:20]
            )
        return cls(int(found[1]), int(found[2]))

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def dice(self) -> tuple[int, ...]:
        """Return the lengths of the steps that the roll gives, the larger first."""
        return (self.high,) * GROUP if self.is_double else (self.high, self.low)

    @property
    def faces(self) -> "Roll":
        """Return the two dice alone, without what a `Run` adds to them."""
        return Roll(self.high, self.low)


@dataclass(frozen=True, slots=True)
class Run(Roll):
    """This is what is left of a double that runs on through the sixes.

    It stands in for the roll while it lasts. Its `dice` are only the next group of steps, those of
    one number, because each group is played and judged alone.
    """

    steps: int
    inherited: bool = False  # whether the opponent rolled it, and could not finish it

    def __post_init__(self) -> None:
        if not 0 < self.steps <= 6 * GROUP or not self.high == self.low == run_die(self.steps):
            raise InvalidInput("a run is 1 to 24 steps, four of each number through the sixes")

    @classmethod
    def of(cls, steps: int, *, inherited: bool = False) -> Self:
        """Return the last `steps` steps of a run."""
        return cls(run_die(steps), run_die(steps), steps, inherited)

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.high,) * ((self.steps - 1) % GROUP + 1)

    @property
    def groups(self) -> tuple[tuple[int, int], ...]:
        """Return each number that is left with its count of steps, in the order of play."""
        return (self.high, len(self.dice)), *((die, GROUP) for die in range(self.high + 1, 7))


def run_steps(die: int) -> int:
    """Count the steps of a whole run that begins with this number."""
    return GROUP * (7 - die)


def run_die(steps: int) -> int:
    """Return the number that a run plays next, when this many of its steps are left."""
    return 6 - (steps - 1) // GROUP


ROLLS = tuple(Roll(high, low) for high in range(1, 7) for low in range(1, high + 1))


def throw(seed: str, salt: str, number: int) -> tuple[int, int]:
    """Return throw `number` of a match: the first two fair bytes of a keyed hash.

    The seed is fixed before the salt is known, so neither the host nor a player picks the dice.
    """
    faces = (
        byte % 6 + 1
        for block in count()
        for byte in hmac.digest(seed.encode(), f"{salt}:{number}:{block}".encode(), "sha256")
        if byte < _FAIR_BYTES
    )
    return next(faces), next(faces)


def seed_hash(seed: str) -> str:
    """Hash a seed. Shown before the first roll, this binds the host without revealing it."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Pledge(NamedTuple):
    """This holds all that a check of a match's dice needs."""

    hash: str
    salt: str
    seed: str = ""  # withheld while the match runs
