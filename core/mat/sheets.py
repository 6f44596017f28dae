"""The outline of a match file: its preamble, its length, and a score sheet for each game."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from core.mat.rows import Cell, is_row, read_cells
from core.mat.text import BadMatchFile, Line

_LONGEST_LINE = 1000
_LENGTH = re.compile(r"\s*+([0-9]{1,4})[\s-]*+points?\s++match", re.IGNORECASE)
_GAME = re.compile(r"\s*+game\s*+([0-9]{1,9})", re.IGNORECASE)
_SPACED_SCORE = re.compile(r"\s:\s++([0-9]+)")
_SCORE = re.compile(r":\s*+([0-9]+)")


class Sheet(NamedTuple):
    line: int
    """That of the names and the score."""
    names: tuple[str, str]
    score: tuple[int, int]
    cells: list[Cell]
    end: int
    """Its last line."""
    footer: Line | None
    """The first line of any other text below the rows."""


class Outline(NamedTuple):
    preamble: Sequence[Line]
    length: int
    sheets: list[Sheet]


def read_outline(lines: Sequence[Line]) -> Outline:
    lengths = {
        index: int(found[1])
        for index, line in enumerate(lines)
        if (found := _LENGTH.fullmatch(line.text))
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
    sheets = [
        _sheet(number, lines[start:end]) for number, (start, end) in enumerate(pairwise(bounds), 1)
    ]
    return Outline(lines[: bounds[0]], lengths[max(lengths)], sheets)


def _sheet(number: int, lines: Sequence[Line]) -> Sheet:
    title, *body = (line for line in lines if not line.text.lstrip().startswith((";", "#")))
    for line in body:
        if len(line.text) > _LONGEST_LINE:
            raise BadMatchFile("a line is at most 1,000 characters long", line.number)
    if int(title.text.lower().partition("game")[2]) != number:
        raise BadMatchFile("game {game} should begin here", title.number, game=number)
    if not body:
        raise BadMatchFile("game {game} is cut off before its score", title.number, game=number)
    scores, *rows = body
    footer = None
    while rows and not is_row(rows[-1]):
        footer = rows.pop()
    padded = any("  " in line.text.lstrip() or "\t" in line.text for line in body)
    names, score = _scores(scores)
    cells = list(read_cells(rows, padded))
    return Sheet(scores.number, names, score, cells, (rows or [scores])[-1].number, footer)


def _scores(line: Line) -> tuple[tuple[str, str], tuple[int, int]]:
    players, _, last = line.text.rpartition(":")
    first = _SPACED_SCORE.search(players) or _SCORE.search(players)
    if not first or not re.fullmatch(r"\s*+[0-9]+", last):
        raise BadMatchFile(
            "the names and the score belong here, like 'Ann : 0  Bob : 0'", line.number
        )
    left, right = players[: first.start()], players[first.end() :]
    return (" ".join(left.split()), " ".join(right.split())), (int(first[1]), int(last))
