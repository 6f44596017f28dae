"""Replay one game of a match file under the rules."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, starmap, zip_longest

from core.actions import Action, CubeAction, Move
from core.dice import Roll, Run
from core.errors import IllegalPlay, mark
from core.game import Cube, Ending, Game, Result
from core.games import GAME_SPECS
from core.house_rules import Dice, NextGame, Opening
from core.mat import runs
from core.mat.notes import Note
from core.mat.outline import Cell, CellKind, Setup
from core.mat.plays import as_moved, play_to
from core.mat.record import Edit
from core.mat.text import BadMatchFile, Row, blame
from core.notation import Notation, read
from core.position import OFF, Position, Seat
from core.position_ids.snapshot import CUBE_VALUES
from core.rules import Rules
from core.scoring import Win

_NO_PLAY = {"", "cannot move", "can't move", "no move"}
_ON_TURN = {
    Seat.WHITE: mark("it is the turn of the left column"),
    Seat.BLACK: mark("it is the turn of the right column"),
}
_OUT_OF_TURN = mark("it is the other player's turn")
_STOOD = mark(
    "game {game}, row {row}: {player} played {detail} illegally. The play stood, and is not judged"
)
_EDITED = mark(
    "game {game}, row {row}: the board or the cube was changed by hand before {player} played"
)


def first_moment(rules: Rules, cells: Sequence[Cell], last_winner: Seat | None, cube: bool) -> Game:
    """Return the game before its first cell, which may set up a position of its own."""
    starts = last_winner if rules.next_game is NextGame.WINNER else None
    game = Game.start(rules, _starter(cells) if starts is None else starts, cube=cube)
    if not cells:
        return game
    first = cells[0]
    with blame(first.place):
        game = _set_up(game, first.before or Setup(), game.turn)
    if game.seen_by(Seat.WHITE) != rules.start:
        return replace(game, turns_played=1)  # No longer the opening, so anything may come first.
    thrown = starts is None and rules.opening is Opening.PLAY and rules.dice is Dice.ROLLED
    if thrown and first.kind is not CellKind.DOUBLE and re.fullmatch(r"(.)-?\1", first.number):
        raise BadMatchFile("the opening throw cannot be a double", first.place)
    return game


def _starter(cells: Sequence[Cell]) -> Seat:
    """Find who began the game. The players alternate, so any cell with a known column tells."""
    if not cells:
        return Seat.WHITE
    changes = accumulate(starmap(_changes_sides, pairwise(cells)), initial=0)
    for count, cell in zip(changes, cells, strict=True):
        if cell.seat is not None:
            return cell.seat.other if count % 2 else cell.seat
    raise BadMatchFile("the columns are lost, so it is not clear who plays this", cells[0].place)


def _changes_sides(cell: Cell, following: Cell) -> int:
    """Count 1 unless a player goes on: with their own run, or after steps that they inherited."""
    return int(
        not (following.number.startswith(runs.OWN) or cell.number.startswith(runs.INHERITED))
    )


def _set_up(game: Game, setup: Setup, turn: Seat) -> Game:
    position, cube = setup.position or game.seen_by(Seat.WHITE), game.cube
    if position != game.seen_by(Seat.WHITE):
        game.rules.check(position)
    if cube and setup.stake:
        cube = cube._replace(value=_cube_value(setup.stake))
    if cube and setup.may_double:
        cube = cube._replace(owner=None if setup.may_double[1:] else setup.may_double[0])
    seen = position if turn is Seat.WHITE else position.swapped()
    return replace(game, position=seen, turn=turn, cube=cube)


def _cube_value(stake: int) -> int:
    if stake not in CUBE_VALUES:
        raise IllegalPlay("the cube shows 1, 2, 4 and so on, to {most}", most=CUBE_VALUES[-1])
    return stake


class Replay:
    """This turns a game's cells into actions.

    It is lenient if there is a `note` to call, with what it passes over in a row.
    """

    def __init__(
        self, start: Game, *, crawford: bool, for_money: bool, note: Callable[[Note], None] | None
    ) -> None:
        self.game = start
        self.actions: list[Action | Edit] = []
        self._crawford, self._for_money, self._note = crawford, for_money, note
        self._beavered: Seat | None = None
        """This player may answer a beaver. To play on is to take it."""

    def play_out(self, cells: Sequence[Cell]) -> None:
        for cell, following in zip_longest(cells, cells[1:]):
            with blame(cell.place):
                self._cell(cell, following)

    def _cell(self, cell: Cell, following: Cell | None) -> None:
        if self.game.result:
            raise IllegalPlay("the game is over")
        runs.check_label(self.game, cell.number)
        is_roll = cell.kind in (CellKind.PLAY, CellKind.UNPLAYED)
        if is_roll:
            self._beavered = None
        if cell.before and not self.game.doubled:
            self._follow_edit(cell, cell.before)
        actor = self.game.actor if self._beavered is None else self._beavered
        if cell.seat not in (None, actor):
            raise IllegalPlay(_OUT_OF_TURN if isinstance(cell.place, Row) else _ON_TURN[actor])
        if not is_roll:
            self._cube_action(cell, actor)
        elif cell.kind is CellKind.UNPLAYED and following:
            raise IllegalPlay("the game goes on, but this turn was not played")
        elif cell.number:
            if not runs.is_group(cell.number):
                self._apply(Roll.parse(cell.number))
            if cell.kind is CellKind.PLAY:
                self._play(cell, following)

    def _apply(self, action: Roll | Move | CubeAction) -> None:
        self.game = self.game.apply(action)
        self.actions.append(action)

    def _edit(self, game: Game) -> None:
        self.game = game
        self.actions.append(Edit(game))

    def _follow_edit(self, cell: Cell, setup: Setup) -> None:
        edited = _set_up(self.game, setup, self.game.turn if cell.seat is None else cell.seat)
        if edited == self.game:
            return
        if not self._note:
            raise IllegalPlay("the board or the cube was changed by hand here")
        self._note(Note(_EDITED, row=cell.row, seat=edited.turn))
        self._edit(edited)

    def _cube_action(self, cell: Cell, actor: Seat) -> None:
        game, answers_beaver = self.game, self._beavered is not None
        self._beavered = None
        if cell.kind is CellKind.TAKE:
            if not answers_beaver:
                self._apply(CubeAction.TAKE)
        elif cell.kind is CellKind.PASS:
            if answers_beaver:
                result = Result(actor.other, Win.SINGLE, game.stake // 2, Ending.PASSED)
                self._edit(replace(game, result=result))
            else:
                self._apply(CubeAction.PASS)
        elif cell.kind is CellKind.BEAVER or game.doubled or answers_beaver:
            self._beaver(actor, raccoon=answers_beaver)
            _check_cube(cell, self.game.stake)
        elif self._crawford:
            raise IllegalPlay("nobody may double in the Crawford game")
        else:
            self._apply(CubeAction.DOUBLE)
            _check_cube(cell, game.stake * 2)

    def _beaver(self, seat: Seat, raccoon: bool) -> None:
        """Double the stake again at once. The cube stays with the player who was first doubled."""
        if not self._for_money:
            raise IllegalPlay("beavers are played only for money, not in a match")
        if not raccoon:
            self._apply(CubeAction.TAKE)
        cube = Cube(_cube_value(self.game.stake * 2), self.game.turn.other)
        self._edit(replace(self.game, cube=cube))
        self._beavered = seat.other

    def _play(self, cell: Cell, following: Cell | None) -> None:
        game, roll = self.game, self.game.roll
        assert roll
        try:
            move = _move(game, roll, cell, last=not following)
            if move is not None:
                self._apply(move)
        except IllegalPlay:
            if not self._note or not (stood := cell.after or as_moved(game, _steps(cell))):
                raise
            self._note(Note(_STOOD, row=cell.row, seat=game.turn, detail=str(roll)))
            after = _left_as(game, stood)
            if isinstance(roll, Run) and not after.result:
                label = following.number if following else ""
                after = runs.after_illegal_group(game, stood, after, label)
            self._edit(after)


def _check_cube(cell: Cell, right: int) -> None:
    if cell.number and int(cell.number) != right:
        raise IllegalPlay(
            "the cube goes to {right}, not {stated}", right=right, stated=cell.number[:20]
        )


def _steps(cell: Cell) -> str:
    return "" if cell.rest in _NO_PLAY else cell.rest


def _move(game: Game, roll: Roll, cell: Cell, last: bool) -> Move | None:
    """Return a cell's legal play, or None for a game's last roll that was not played out."""
    turn = game.rules.turn(game.position, roll)
    if cell.after:
        if not (play := play_to(turn, cell.after)):
            raise IllegalPlay("no legal play of {roll} leaves the position given", roll=roll)
        return Move.of(play)
    if not _steps(cell):
        # GNU Backgammon writes a roll alone also when a resignation followed it.
        return Move() if cell.rest or not last or turn.is_whole(turn.start) else None
    play = read(turn, cell.rest, Notation())
    return None if last and not turn.is_whole(play) else Move.of(turn.require_whole(play))


def _left_as(game: Game, position: Position) -> Game:
    """End the turn with the checkers where an illegal play left them."""
    result = None
    if position.mine[OFF] == GAME_SPECS[game.rules.variant].checkers:
        win = Win.against(position.theirs)
        result = Result(game.turn, win, game.rules.points(win) * game.stake, Ending.BORNE_OFF)
    else:
        game.rules.check(position)
    return replace(
        game,
        position=position.swapped(),
        turn=game.turn.other,
        roll=None,
        turns_played=game.turns_played + 1,
        result=result,
    )
