"""The numbered rows of a game, split into what each player did."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from core.mat.text import BadMatchFile, Line
from core.position import Seat

_RIGHT_OF = 20
"""Sites start the right column at 32 to 41, and the left one at 5 to 8."""


class Kind(Enum):
    PLAY = auto()
    UNPLAYED = auto()
    DOUBLE = auto()
    TAKE = auto()
    PASS = auto()
    WIN = auto()
    LOSS = auto()


_FORMS = {
    Kind.UNPLAYED: re.compile(r"(?:([0-9]-?[0-9]) ?:? ?)?\?{3,4}"),
    Kind.PLAY: re.compile(r"([0-9]-?[0-9]) ?: ?(.*)"),
    Kind.DOUBLE: re.compile(r"(?:re)?doubles ?(?:=>|to) ?([0-9]+)"),
    Kind.TAKE: re.compile(r"takes|accepts"),
    Kind.PASS: re.compile(r"drops|passes|rejects"),
    Kind.WIN: re.compile(r"wins ([0-9]+) points?( and the match)?"),
    Kind.LOSS: re.compile(r"loss?es ([0-9]+) points?( and the match)?"),
}
_OPENING = re.compile(
    r"(?<!\S)(?:(?P<row>[0-9]+\))|[0-9]-?[0-9](?:\s?:(?:\s*+\?+)?|\s\?+)|\?\?\?"
    r"|(?:re)?doubles|takes|accepts|drops|passes|rejects|wins|loss?es|beavers|raccoons)"
    r"|(?<=\))[0-9][0-9]:"
)


class Cell(NamedTuple):
    line: int
    seat: Seat | None
    """None when the layout does not show the column."""
    kind: Kind
    number: str = ""
    """The dice, the cube or the points."""
    rest: str = ""
    """The play, or `and the match`."""

    @property
    def is_result(self) -> bool:
        return self.kind in (Kind.WIN, Kind.LOSS)


def is_row(line: Line) -> bool:
    return bool(_OPENING.match(line.text.lstrip().lower()))


def read_cells(rows: Sequence[Line], padded: bool) -> Iterator[Cell]:
    """`padded` says that runs of spaces have survived, so that a missing one means something."""
    last = 0
    for line, number, text, starts in (row for whole in rows for row in _split(whole)):
        if not starts:
            last = last if number is None else number
            continue
        if number is not None:
            # Backgammon Galaxy gives a resignation the number of the row before.
            if number != last + 1 and not (number == last and text.startswith("los", starts[0])):
                raise BadMatchFile(
                    "this is row {stated}, but row {right} comes next",
                    line,
                    stated=number,
                    right=last + 1,
                )
            last = number
        seats = _seats(text, starts, padded)
        if len(starts) > len(seats):
            raise BadMatchFile("a row holds at most one action for each player", line)
        for seat, start, end in zip(seats, starts, [*starts[1:], None], strict=True):
            yield _cell(line, seat, " ".join(text[start:end].split()))


class _Row(NamedTuple):
    line: int
    number: int | None
    text: str
    starts: list[int]


def _split(line: Line) -> Iterator[_Row]:
    """A line is one row, unless Backgammon Galaxy has run the next one on."""
    text = line.text.lower()
    cuts = [0, *(found.start() for found in _OPENING.finditer(text, 1) if found["row"])]
    if cuts[1:] and not text[: cuts[1]].strip():
        del cuts[1]
    for cut, end in zip(cuts, [*cuts[1:], None], strict=True):
        row = text[cut:end]
        openings = list(_OPENING.finditer(row))
        number = openings.pop(0) if openings and openings[0]["row"] else None
        starts = [found.start() for found in openings]
        if stray := row[number.end() if number else 0 : starts[0] if starts else None].strip():
            raise unreadable(stray, line.number)
        yield _Row(line.number, int(number[0][:-1]) if number else None, row, starts)


def _seats(text: str, starts: list[int], padded: bool) -> list[Seat | None]:
    margin = text[: starts[-1]]
    if len(starts) == 1:
        return [_column(margin, padded)]
    if not (text.startswith("wins", starts[-1]) and margin.rstrip().endswith(":")):
        return list(Seat)
    # GNU Backgammon puts the result right behind a roll that was not played, in either column.
    if len(starts) > len(Seat):
        return [*Seat, Seat.BLACK]
    return [Seat.WHITE, _column(margin, padded=margin.endswith(" " * 7))]


def _column(margin: str, padded: bool) -> Seat | None:
    """Whose column a cell is in, judged by what stands to its left."""
    gap = margin.rpartition(")")[2]
    if len(margin.expandtabs()) >= _RIGHT_OF or gap.count("\t") > 1:
        return Seat.BLACK
    # One tab may stand for any run of spaces, and a line's indent may have been trimmed.
    if "\t" in gap or len(margin) < 2 or not padded:
        return None
    return Seat.WHITE


def _cell(line: int, seat: Seat | None, text: str) -> Cell:
    for kind, form in _FORMS.items():
        if found := form.fullmatch(text):
            return Cell(line, seat, kind, *found.groups(""))
    if text.startswith(("beavers", "raccoons")):
        raise BadMatchFile("beavers and raccoons are not among Nardy's rules", line)
    raise unreadable(text, line)


def unreadable(text: str, line: int) -> BadMatchFile:
    shown = " ".join(text.split())[:60]
    return BadMatchFile("{text!r} is not a play, a cube action or a result", line, text=shown)
