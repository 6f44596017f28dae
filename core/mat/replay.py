"""Replay one game of a match file under the rules, and read its stated result."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.actions import CubeAction, Move, Resign, Verdict
from core.dice import Roll
from core.errors import IllegalPlay, mark
from core.game import Game, Result
from core.house_rules import Dice, NextGame, Opening
from core.mat.sheets import Cell, CellKind
from core.mat.text import BadMatchFile, at_line
from core.notation import Notation, read
from core.position import Seat
from core.rules import Rules
from core.scoring import Win

_NO_PLAY = {"cannot move", "can't move", "no move"}
_ON_TURN = {
    Seat.WHITE: mark("it is the turn of the left column"),
    Seat.BLACK: mark("it is the turn of the right column"),
}


def starter(cells: Sequence[Cell], rules: Rules, last_winner: Seat | None) -> Seat:
    """Find who began the game. The players alternate, so any cell with a known column tells."""
    if last_winner is not None and rules.next_game is NextGame.WINNER:
        return last_winner
    if not cells:
        return Seat.WHITE
    first = cells[0]
    thrown = rules.opening is Opening.PLAY and rules.dice is Dice.ROLLED
    if thrown and first.kind is not CellKind.DOUBLE and re.fullmatch(r"(.)-?\1", first.number):
        raise BadMatchFile("the opening throw cannot be a double", first.line)
    for index, cell in enumerate(cells):
        if cell.seat is not None:
            return cell.seat.other if index % 2 else cell.seat
    raise BadMatchFile("the columns are lost, so it is not clear who plays this", first.line)


def play_out(
    game: Game, cells: Sequence[Cell], crawford: bool
) -> tuple[Game, list[Roll | Move | CubeAction]]:
    actions = []
    for cell in cells:
        with at_line(cell.line):
            if game.result:
                raise IllegalPlay("the game is over")
            if cell.seat not in (None, game.actor):
                raise IllegalPlay(_ON_TURN[game.actor])
            if cell.kind is CellKind.DOUBLE and crawford:
                raise IllegalPlay("nobody may double in the Crawford game")
            if cell.kind is CellKind.UNPLAYED and cell is not cells[-1]:
                raise IllegalPlay("the game goes on, but this turn was not played")
            for action in _actions(game, cell, last=cell is cells[-1]):
                game = game.apply(action)
                actions.append(action)
    return game, actions


def _actions(game: Game, cell: Cell, last: bool) -> Iterator[Roll | Move | CubeAction]:
    match cell.kind:
        case CellKind.TAKE:
            yield CubeAction.TAKE
        case CellKind.PASS:
            yield CubeAction.PASS
        case CellKind.DOUBLE:
            yield CubeAction.DOUBLE
            if int(cell.number) != game.stake * 2:
                raise IllegalPlay(
                    "the cube goes to {right}, not {stated}",
                    right=game.stake * 2,
                    stated=cell.number[:20],
                )
        case _ if cell.number:
            roll = Roll.parse(cell.number)
            yield roll
            if cell.kind is CellKind.PLAY:
                yield from _move(game, roll, cell.rest, last)


def _move(game: Game, roll: Roll, text: str, last: bool) -> Iterator[Move]:
    turn = game.rules.turn(game.position, roll)
    if text and text not in _NO_PLAY:
        yield Move.of(turn.require_whole(read(turn, text, Notation())))
    elif text or not last or turn.is_whole(turn.start):
        # Otherwise this is how GNU Backgammon writes a roll that was followed by a resignation.
        yield Move()


class StatedResult(NamedTuple):
    line: int
    winner: Seat | None  # None when the layout does not show the column
    points: int
    ends_match: bool


def read_result(cells: Sequence[Cell]) -> StatedResult:
    """Read the result from a `Wins` cell, a `Losses` cell, or one of each."""
    kinds: set[CellKind] = set()
    winners: set[Seat] = set()
    for cell in cells:
        if not cell.is_result or cell.kind in kinds:
            raise BadMatchFile("the game already has its result", cell.line)
        kinds.add(cell.kind)
        if cell.seat is not None:
            winners.add(cell.seat if cell.kind is CellKind.WIN else cell.seat.other)
        if len(winners) > 1 or int(cell.number) != int(cells[0].number):
            raise BadMatchFile("what one player wins is not what the other loses", cell.line)
    ends = any(cell.rest for cell in cells)
    return StatedResult(cells[-1].line, min(winners, default=None), int(cells[-1].number), ends)


def fair_points(result: Result, stake: int, score: int, length: int, jacoby: bool) -> set[int]:
    """Return the points that sites may write for a finished game whose winner had `score`."""
    fair = {result.points}
    if length:
        # Some count no further than the match needs: to its length, or without the gammon.
        lesser = (length, length - score, *range(stake, result.points, stake))
        fair.update(points for points in lesser if length - score <= points < result.points)
    if jacoby and stake == 1:
        fair.add(1)
    return fair


def resignation(game: Game, loser: Seat, points: int) -> list[Resign | Verdict]:
    """Return the resignation that comes nearest to the stated points."""
    usual = game.resignations(loser)
    worth = game.rules.points
    wins = [win for win in (*usual, *Win) if worth(win) <= worth(usual[-1])]
    enough = [win for win in wins if worth(win) * game.stake >= points]
    offer = Resign(loser, min(enough, key=worth, default=usual[-1]))
    return [offer] if game.apply(offer).result else [offer, Verdict.ACCEPT]
