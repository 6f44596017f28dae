"""Define what an id says of a game, and check that it could be so."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from core.dice import Roll
from core.errors import InvalidInput
from core.game import Cube, Game
from core.house_rules import CubeUse
from core.match import LENGTHS, Match
from core.position import Position, Seat
from core.position_ids.runs import StatedRun, with_run
from core.rules import Rules

MONEY = 0
"""This is the length of a game that is played for points, with the cube."""
CUBE_VALUES = tuple(2**power for power in range(13))


class Snapshot(NamedTuple):
    """This is one moment of a game, with what is at stake."""

    game: Game
    length: int = 1
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    jacoby: bool = False  # a money game counts no more than a single until the cube is turned

    def to_match(self) -> Match:
        """Return a match that starts here. A money game is a single game that has the cube."""
        self.game.rules.check_playable(self.game.position)
        length, score = (self.length, self.score) if self.length > 1 else (1, (0, 0))
        return Match(self.game.rules, length, score, crawford=self.crawford, first=self.game)

    def with_seats_swapped(self) -> "Snapshot":
        """Return the same moment with White's checkers, points and cube as Black's."""
        game, cube = self.game, self.game.cube
        if cube and cube.owner is not None:
            cube = cube._replace(owner=cube.owner.other)
        game = replace(game, turn=game.turn.other, cube=cube, named=game.named[::-1])
        return self._replace(game=game, score=self.score[::-1])


@dataclass(frozen=True, slots=True, kw_only=True)
class Stated:
    """This is what an id states, before it is checked. Pairs have the player on turn first."""

    rules: Rules
    position: Position
    turn: Seat = Seat.WHITE
    roll: Roll | None = None
    length: int = 1
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    jacoby: bool = False
    cube: int | None = None  # None leaves it to the rules and the length
    owns_cube: bool | None = None  # None is a cube in the middle
    doubled: bool = False
    named: tuple[tuple[Roll, ...], tuple[Roll, ...]] = ((), ())
    plain: int | None = None
    steps: int | None = None
    inherited: bool = False
    """These three are those of `StatedRun`."""

    def checked(self) -> Snapshot:
        """Return the snapshot, or refuse one that no game could reach."""
        self._check_score()
        cube = self._cube()
        rules = self.rules.with_options({"cube": "on"}) if cube else self.rules
        rules.check(self.position)
        if self.doubled and (self.roll or self.steps):
            raise InvalidInput("a double comes before the roll")
        if self.doubled and not cube:
            raise InvalidInput("this game has no cube")
        if self.doubled and self.owns_cube is False:
            raise InvalidInput("only the owner of the cube may double")
        mine, theirs = self.turn, self.turn.other
        game = Game(
            rules,
            self.position,
            self.turn,
            cube,
            self.roll,
            turns_played=1,  # An id does not count turns, and nobody may double before the first.
            doubled=self.doubled,
            named=(self.named[mine], self.named[theirs]),
        )
        game = with_run(game, StatedRun(self.plain, self.steps, self.inherited))
        if self.doubled and not game.turns_played:
            raise InvalidInput("nobody may double before the first play")
        length = MONEY if cube and self.length == 1 else self.length
        score = self.score[mine], self.score[theirs]
        return Snapshot(game, length, score, self.crawford, self.jacoby and length == MONEY)

    def _check_score(self) -> None:
        behind, ahead = sorted(self.score)
        if self.length != MONEY and self.length not in LENGTHS:
            raise InvalidInput("a match is played to at most {most} points", most=LENGTHS[-1])
        if self.length != MONEY and ahead >= self.length:
            raise InvalidInput("a score of {score} needs a length of more than that", score=ahead)
        if self.crawford and not behind < ahead == self.length - 1:
            raise InvalidInput("in the Crawford game just one player is a point from winning")

    def _cube(self) -> Cube | None:
        if self.crawford and (self.cube or self.owns_cube is not None):
            raise InvalidInput("the Crawford game has no cube")
        if self.cube is not None and self.cube not in CUBE_VALUES:
            raise InvalidInput("the cube shows 1, 2, 4 and so on, to {most}", most=CUBE_VALUES[-1])
        if self.owns_cube is not None and not self.cube:
            raise InvalidInput("a cube with an owner needs its value, like cube=2")
        in_match = self.length > 1 and self.rules.cube is CubeUse.ON and not self.crawford
        if not (self.cube or in_match or self.length == MONEY):
            return None
        owner = {None: None, True: self.turn, False: self.turn.other}[self.owns_cube]
        return Cube(self.cube or 1, owner)
