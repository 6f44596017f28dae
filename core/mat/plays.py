"""The plays and cube actions of one game, each checked by the rules."""

import re
from collections.abc import Iterator, Sequence

from core.actions import CubeAction, Move
from core.dice import Roll
from core.errors import IllegalPlay, mark
from core.game import Game
from core.house_rules import Dice, NextGame, Opening
from core.mat.rows import Cell, Kind
from core.mat.text import BadMatchFile, at_line
from core.notation import Notation
from core.position import Seat
from core.reading import read
from core.rules import Rules

_NO_PLAY = {"cannot move", "can't move", "no move"}
_ON_TURN = {
    Seat.WHITE: mark("it is the turn of the left column"),
    Seat.BLACK: mark("it is the turn of the right column"),
}


def starter(cells: Sequence[Cell], rules: Rules, last_winner: Seat | None) -> Seat:
    """Who began the game. The players act by turns, so any cell whose column is plain tells."""
    if last_winner is not None and rules.next_game is NextGame.WINNER:
        return last_winner
    if not cells:
        return Seat.WHITE
    first = cells[0]
    thrown = rules.opening is Opening.PLAY and rules.dice is Dice.ROLLED
    if thrown and first.kind is not Kind.DOUBLE and re.fullmatch(r"(.)-?\1", first.number):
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
            if cell.kind is Kind.DOUBLE and crawford:
                raise IllegalPlay("nobody may double in the Crawford game")
            if cell.kind is Kind.UNPLAYED and cell is not cells[-1]:
                raise IllegalPlay("the game goes on, but this turn was not played")
            for action in _actions(game, cell, last=cell is cells[-1]):
                game = game.apply(action)
                actions.append(action)
    return game, actions


def _actions(game: Game, cell: Cell, last: bool) -> Iterator[Roll | Move | CubeAction]:
    match cell.kind:
        case Kind.TAKE:
            yield CubeAction.TAKE
        case Kind.PASS:
            yield CubeAction.PASS
        case Kind.DOUBLE:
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
            if cell.kind is Kind.PLAY:
                yield from _move(game, roll, cell.rest, last)


def _move(game: Game, roll: Roll, text: str, last: bool) -> Iterator[Move]:
    turn = game.rules.turn(game.position, roll)
    if text and text not in _NO_PLAY:
        play = read(turn, text, Notation())
        if not turn.is_whole(play):
            raise IllegalPlay(turn.shortfall(play))
        yield Move.of(play)
    elif text or not last or turn.is_whole(turn.start):
        # Otherwise this is how GNU Backgammon writes a roll that was followed by a resignation.
        yield Move()
