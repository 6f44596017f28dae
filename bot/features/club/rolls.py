"""Count the rolls that each person has had, and test how well they fit fair dice."""

import math
from collections import Counter
from dataclasses import dataclass

from bot.store.records import Kind
from bot.store.transaction import Transaction
from bot.tables import log
from bot.tables.table import Table
from core import Roll, Seat
from core.actions import Start
from core.dice import ROLLS, Run
from core.house_rules import Dice, NextGame, Opening

FEWEST_TO_JUDGE = 180
"""The chi-squared test wants each double to be expected five times."""

_STARTS = {log.word(Start(seat)): seat for seat in Seat}
_ROLLS = {log.word(roll): roll for roll in ROLLS}


@dataclass(frozen=True, slots=True)
class RollCounts:
    counts: tuple[float, ...] = (0,) * len(ROLLS)
    """These follow the order of `ROLLS`, and are whole except in what `expected` returns."""

    @property
    def rolls(self) -> int:
        return round(sum(self.counts))

    @property
    def doubles(self) -> float:
        return sum(count for roll, count in self._by_roll() if roll.is_double)

    @property
    def average_pips(self) -> float:
        return sum(count * sum(roll.dice) for roll, count in self._by_roll()) / self.rolls

    def shown(self, face: int) -> float:
        return sum(count * (roll.high, roll.low).count(face) for roll, count in self._by_roll())

    def expected(self) -> "RollCounts":
        """Return what fair dice give on average in as many rolls."""
        return RollCounts(tuple(self.rolls / (36 if roll.is_double else 18) for roll in ROLLS))

    def chance(self) -> float:
        """Return the chance that fair dice stray as far, by Pearson's chi-squared test."""
        pairs = zip(self.counts, self.expected().counts, strict=True)
        half = sum((count - due) ** 2 / due for count, due in pairs) / 2
        # With 20 degrees of freedom, an even number, the tail is a finite sum.
        return math.exp(-half) * sum(half**k / math.factorial(k) for k in range(10))

    def _by_roll(self) -> "zip[tuple[Roll, float]]":
        return zip(ROLLS, self.counts, strict=True)


ROLL_COUNTS = Kind("rolls", RollCounts)


async def count_rolls(tx: Transaction, table: Table) -> None:
    """Enter the rolls of a match that has ended."""
    if table.terms.rules.dice is Dice.NAMED:
        return
    for player, rolled in zip(table.players, _rolled(table), strict=True):
        if rolled and not player.person.is_bot:
            before = await tx.get(ROLL_COUNTS, player.person.id) or RollCounts()
            counts = (n + rolled[roll] for roll, n in zip(ROLLS, before.counts, strict=True))
            tx.put(ROLL_COUNTS, player.person.id, RollCounts(tuple(counts)))


def _rolled(table: Table) -> tuple[Counter[Roll], Counter[Roll]]:
    """Count each seat's rolls. Turns alternate and each has one, so no play need be replayed."""
    rules = table.terms.rules
    rolled: tuple[Counter[Roll], Counter[Roll]] = Counter(), Counter()
    seat, games, is_opening = Seat.WHITE, 0, False
    for word in table.log.split():
        if word in _STARTS:
            thrown_for = not games or rules.next_game is NextGame.THROW
            seat, games = _STARTS[word], games + 1
            is_opening = thrown_for and rules.opening is Opening.PLAY
            if games == 1 and (first := table.first_match.first):
                is_opening = bool(first.roll)  # It came with the position, and not from the dice.
                if isinstance(first.roll, Run):
                    # The log has no roll for it. Whoever did not roll it rolls next.
                    seat, is_opening = seat if first.roll.inherited else seat.other, False
        elif word in _ROLLS:
            # An opening throw is never a double, and would make doubles look scarce.
            if not is_opening:
                rolled[seat][_ROLLS[word]] += 1
            seat, is_opening = seat.other, False
    return rolled
