"""The stated result of a game, held against how the game stands."""

from collections.abc import Sequence
from typing import NamedTuple

from core.actions import Resign, Verdict
from core.game import Game, Result
from core.mat.rows import Cell, Kind
from core.mat.text import BadMatchFile
from core.position import Seat
from core.scoring import Win


class Claim(NamedTuple):
    line: int
    winner: Seat | None
    """None when the layout does not show the column."""
    points: int
    ends_match: bool


def read_claim(cells: Sequence[Cell]) -> Claim:
    """What a `Wins`, a `Losses`, or one of each say together."""
    kinds: set[Kind] = set()
    winners: set[Seat] = set()
    for cell in cells:
        if not cell.is_result or cell.kind in kinds:
            raise BadMatchFile("the game already has its result", cell.line)
        kinds.add(cell.kind)
        if cell.seat is not None:
            winners.add(cell.seat if cell.kind is Kind.WIN else cell.seat.other)
        if len(winners) > 1 or int(cell.number) != int(cells[0].number):
            raise BadMatchFile("what one player wins is not what the other loses", cell.line)
    ends_match = any(cell.rest for cell in cells)
    return Claim(cells[-1].line, next(iter(winners), None), int(cells[-1].number), ends_match)


def fair_points(result: Result, stake: int, score: int, length: int, jacoby: bool) -> set[int]:
    """What sites write for a game played to its end by a winner who had `score`."""
    fair = {result.points}
    if length:
        # Some count no further than the match needs: to its length, or without the gammon.
        lesser = (length, length - score, *range(stake, result.points, stake))
        fair.update(points for points in lesser if length - score <= points < result.points)
    if jacoby and stake == 1:
        fair.add(1)
    return fair


def resignation(game: Game, loser: Seat, points: int) -> list[Resign | Verdict]:
    """The resignation that comes nearest to the stated points."""
    usual = game.resignations(loser)
    worth = game.rules.points
    wins = [win for win in (*usual, *Win) if worth(win) <= worth(usual[-1])]
    enough = [win for win in wins if worth(win) * game.stake >= points]
    offer = Resign(loser, min(enough, key=worth, default=usual[-1]))
    return [offer] if game.apply(offer).result else [offer, Verdict.ACCEPT]
