"""Define the numbers by which players call the points."""

from enum import StrEnum

from core.position import HEAD, Seat


class Numbering(StrEnum):
    """This says how points are numbered. A game whose sides run opposite ways always uses `OWN`."""

    FIXED = "fixed"  # 1 to 24 counter-clockwise from White's head, the same for both players
    ZERO = "zero"  # the same, from 0 to 23
    OWN = "own"  # the mover's own 24 to 1

    def number(self, seat: Seat, point: int) -> int:
        """Return what a player's own point, 24 to 1, is called."""
        if self is Numbering.OWN:
            return point
        from_zero = (HEAD - point + 12 * seat) % 24
        return from_zero if self is Numbering.ZERO else from_zero + 1
