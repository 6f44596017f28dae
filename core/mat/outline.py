"""Define what a file of any format says, before it is checked against the rules."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from core.games import GAME_SPECS
from core.mat.headers import Headers
from core.mat.text import BadMatchFile, Line, Place, Row, blame
from core.position import BAR, CHECKERS, HEAD, Position, Seat, Side, side_of
from core.rules import Rules


class CellKind(Enum):
    PLAY = auto()
    UNPLAYED = auto()
    DOUBLE = auto()
    BEAVER = auto()  # or a raccoon
    TAKE = auto()
    PASS = auto()
    RESIGN = auto()
    WIN = auto()
    LOSS = auto()


class Setup(NamedTuple):
    """This is what a file states of the board and the cube. An empty field states nothing."""

    position: Position | None = None  # with White's side first
    stake: int = 0
    may_double: tuple[Seat, ...] = ()  # both seats for a cube in the middle


class Cell(NamedTuple):
    """This is one player's half of a row."""

    place: Place
    seat: Seat | None  # None when the layout does not show the column
    kind: CellKind
    number: str = ""  # the dice, the label of a run's group, the cube or the points
    rest: str = ""  # the play, or the words that end the match
    row: int = 0
    before: Setup | None = None
    after: Position | None = None  # for a play that is given by what it leaves, the mover first

    @property
    def is_result(self) -> bool:
        return self.kind in (CellKind.WIN, CellKind.LOSS)

    def counted_for(self, rules: Rules) -> "Cell":
        """Count the checkers borne off anew, since its boards were read before the game was."""

        def counted(board: Position) -> Position:
            checkers = GAME_SPECS[rules.variant].checkers
            return Position._make(side(each[1:], self.place, checkers) for each in board)

        before = self.before
        if before and before.position:
            before = before._replace(position=counted(before.position))
        return self._replace(before=before, after=self.after and counted(self.after))


class ScoreSheet(NamedTuple):
    place: Place  # that of the names and the score
    names: tuple[str, str]
    score: tuple[int, int]
    cells: list[Cell]
    end: Place
    footer: Line | None = None  # the first line of any other text below the rows
    crawford: bool | None = None  # None in a format that does not say


class Outline(NamedTuple):
    headers: Headers
    length: int
    sheets: list[ScoreSheet]
    end: Place


def in_rows(game: int, cells: Iterable[Cell]) -> list[Cell]:
    """Give each cell the row that it has in two columns, for a format that has no rows."""
    placed: list[Cell] = []
    row = 0
    for cell in cells:
        row += cell.seat is Seat.WHITE or not placed or placed[-1].seat is Seat.BLACK
        placed.append(cell._replace(place=Row(game, row), row=row))
    return placed


def side(points: Sequence[int], place: Place, checkers: int = CHECKERS) -> Side:
    """Complete one player's counts, from point 1 to the bar, with the checkers borne off."""
    with blame(place):
        return side_of(points, checkers)


def signed_board(counts: Sequence[int], place: Place) -> Position:
    """Read the 26 counts of XG and Snowie: the other's bar, the points, and the first's bar.

    On the points, the first player's checkers are positive and the other's are negative.
    """
    mine = [max(count, 0) for count in counts[1:BAR]]
    theirs = [max(-count, 0) for count in counts[HEAD:0:-1]]
    return Position(side([*mine, abs(counts[BAR])], place), side([*theirs, abs(counts[0])], place))


def only_a_position() -> BadMatchFile:
    return BadMatchFile(
        "this file holds a position, not a match: copy its XGID or GNU id,"
        " and give that to /position or to nardy hint"
    )
