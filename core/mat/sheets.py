"""Outline a match from the text of a `.mat` file: its headers, and each game's score sheet."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from core.mat.headers import read_headers
from core.mat.outline import Cell, CellKind, Outline, ScoreSheet, Setup, signed_board
from core.mat.text import BadMatchFile, Line
from core.position import Seat

_RIGHT_OF = 20
"""Sites start the right column at 32 to 41, and the left one at 5 to 8."""
_LONGEST_LINE = 1000
LENGTH = re.compile(r"\s*+([0-9]{1,4})[\s-]*+points?\s++match", re.IGNORECASE)
_GAME = re.compile(r"\s*+game\s*+([0-9]{1,9})", re.IGNORECASE)
_SPACED_SCORE = re.compile(r"\s:\s++([0-9]+)")
_SCORE = re.compile(r":\s*+([0-9]+)")
_SNOWIE = re.compile(r"illegal play ?\((?:[^;]*+;){12}((?:-?[0-9]{1,2};){26})[0-9; ]*+\)")
"""The fields before the board include the names, which could be taken for plays."""
_BOARD = re.compile(r"illegal play \(((?:-?[0-9]{1,2};){26})\)")
_SET_POSITION = re.compile(r"\s*+; ?set pos=([-a-o]{26})/0", re.IGNORECASE)
_FORMS = {
    CellKind.UNPLAYED: re.compile(r"(?:(?:0-?0|([0-9]-?[0-9]|[+>][1-6])) ?:? ?)?\?{3,4}"),
    CellKind.PLAY: re.compile(r"([0-9]-?[0-9]|[+>][1-6]) ?: ?(.*)"),
    CellKind.DOUBLE: re.compile(r"(?:re)?doubles ?(?:[-=]+>|to) ?([0-9]+)"),
    CellKind.BEAVER: re.compile(r"(?:beavers|raccoons)(?: ?(?:[-=]+>|to) ?([0-9]+))?"),
    CellKind.TAKE: re.compile(r"takes|accepts"),
    CellKind.PASS: re.compile(r"drops|passes|rejects"),
    CellKind.RESIGN: re.compile(r"()(?:resign(?:s|ed)(?: game)?|(resign(?:s|ed) match|forfeits))"),
    CellKind.WIN: re.compile(r"wins ([0-9]+) points?( and the match)?"),
    CellKind.LOSS: re.compile(r"loss?es ([0-9]+) points?( and the match)?"),
}
_OPENING = re.compile(
    r"(?<!\S)(?:(?P<row>[0-9]+\))|(?:[0-9]-?[0-9]|[+>][1-6])(?:\s?:(?:\s*+\?+)?|\s\?+)|\?\?\?"
    r"|(?:re)?doubles|takes|accepts|drops|passes|rejects|wins|loss?es|beavers|raccoons"
    r"|resign(?:s|ed)|forfeits)"
    r"|(?<=\))[0-9+>][0-9]:"
)


def is_row(line: Line) -> bool:
    return bool(_OPENING.match(line.text.lstrip().lower()))


def read_cells(rows: Sequence[Line], padded: bool) -> Iterator[Cell]:
    """Split rows into cells. If `padded`, runs of spaces have survived and so show the columns."""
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
            yield _cell(line, seat, " ".join(text[start:end].split()), last)


class _SheetRow(NamedTuple):
    line: int
    number: int | None
    text: str
    starts: list[int]


def _split(line: Line) -> Iterator[_SheetRow]:
    """Split a line into rows: one, unless Backgammon Galaxy has run the next one on."""
    text = _SNOWIE.sub(r"illegal play (\1)", line.text.lower())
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
        yield _SheetRow(line.number, int(number[0][:-1]) if number else None, row, starts)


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
    """Return whose column a cell is in, judged by what stands to its left."""
    gap = margin.rpartition(")")[2]
    if len(margin.expandtabs()) >= _RIGHT_OF or gap.count("\t") > 1:
        return Seat.BLACK
    # One tab may stand for any run of spaces, and a line's indent may have been trimmed.
    if "\t" in gap or len(margin) < 2 or not padded:
        return None
    return Seat.WHITE


def _cell(line: int, seat: Seat | None, text: str, row: int) -> Cell:
    for kind, form in _FORMS.items():
        if found := form.fullmatch(text):
            number, rest, *_ = *found.groups(""), "", ""
            cell = Cell(line, seat, kind, number, rest, row)
            if not (board := _BOARD.fullmatch(cell.rest)):
                return cell
            # The board is that of the player whose turn comes next.
            after = signed_board([int(count) for count in board[1].split(";")[:-1]], line)
            return cell._replace(after=after.swapped())
    raise unreadable(text, line)


def unreadable(text: str, line: int) -> BadMatchFile:
    shown = " ".join(text.split())[:60]
    return BadMatchFile("{text!r} is not a play, a cube action or a result", line, text=shown)


def outline(lines: Sequence[Line]) -> Outline:
    lengths = {
        index: int(found[1])
        for index, line in enumerate(lines)
        if (found := LENGTH.fullmatch(line.text))
    }
    if not lengths:
        raise BadMatchFile(
            "no line says how long the match is, like '7 point match':"
            " this is no match file, or it is cut off",
            lines[-1].number,
        )
    games = [i for i in range(min(lengths), len(lines)) if _GAME.fullmatch(lines[i].text)]
    bounds = [*games, len(lines)]
    if second := [index for index in lengths if index > bounds[0]]:
        raise BadMatchFile(
            "a second match begins here: give each match a file of its own", lines[second[0]].number
        )
    if stray := next(filter(is_row, lines[max(lengths) + 1 : bounds[0]]), None):
        raise BadMatchFile("a line like 'Game 1' must come before the plays", stray.number)
    # A record that was resumed may go on with the numbers of its games.
    first = max(_game_number(lines[games[0]]), 1) if games else 1
    sheets = [
        _sheet(number, lines[start:end], first=number == first)
        for number, (start, end) in enumerate(pairwise(bounds), first)
    ]
    return Outline(
        read_headers(lines[: bounds[0]]), lengths[max(lengths)], sheets, lines[-1].number
    )


def _game_number(title: Line) -> int:
    return int(title.text.lower().partition("game")[2])


def _sheet(number: int, lines: Sequence[Line], first: bool) -> ScoreSheet:
    title, *body = (line for line in lines if not line.text.lstrip().startswith((";", "#")))
    for line in body:
        if len(line.text) > _LONGEST_LINE:
            raise BadMatchFile("a line is at most 1,000 characters long", line.number)
    if _game_number(title) != number:
        raise BadMatchFile("game {game} should begin here", title.number, game=number)
    if not body:
        raise BadMatchFile("game {game} is cut off before its score", title.number, game=number)
    scores, *rows = body
    footer = None
    while rows and not is_row(rows[-1]):
        footer = rows.pop()
    padded = any("  " in line.text.lstrip() or "\t" in line.text for line in body)
    names, score = _scores(scores)
    if first and number > 1 and not any(score):
        raise BadMatchFile("game {game} should begin here", title.number, game=1)
    cells = list(read_cells(rows, padded))
    if cells and (setup := next(filter(None, map(_set_position, lines)), None)):
        cells[0] = cells[0]._replace(before=setup)
    return ScoreSheet(scores.number, names, score, cells, (rows or [scores])[-1].number, footer)


def _set_position(line: Line) -> Setup | None:
    """Read XG's comment on a game that was set up. Capitals are the left column's checkers."""
    if not (found := _SET_POSITION.fullmatch(line.text)):
        return None
    counts = ["-abcdefghijklmno".index(c.lower()) * (1 if c.isupper() else -1) for c in found[1]]
    return Setup(signed_board(counts, line.number))


def _scores(line: Line) -> tuple[tuple[str, str], tuple[int, int]]:
    players, _, last = line.text.rpartition(":")
    first = _SPACED_SCORE.search(players) or _SCORE.search(players)
    if not first or not re.fullmatch(r"\s*+[0-9]+", last):
        raise BadMatchFile(
            "the names and the score belong here, like 'Ann : 0  Bob : 0'", line.number
        )
    left, right = players[: first.start()], players[first.end() :]
    return (" ".join(left.split()), " ".join(right.split())), (int(first[1]), int(last))
