"""Outline a match from the `.xg` file that eXtreme Gammon saves.

`gammonview` reads its records. That package is pure Python and takes bytes, while `bgsage` reads
only from a path and does not run on every platform.
"""

import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from core.mat.headers import Headers, variation
from core.mat.outline import (
    Cell,
    CellKind,
    Outline,
    ScoreSheet,
    Setup,
    in_rows,
    only_a_position,
    signed_board,
)
from core.mat.text import BadMatchFile, Row
from core.position import Seat

_Fields = dict[str, Any]
_Record = tuple[str, _Fields]

MAGIC = b"RGMH"
LARGEST_UNPACKED = 20_000_000
"""At 5,120 bytes a turn this is 3,900 turns, and a match to 25 has about 1,200."""
_HEADER_SIZE = 8232
_THUMBNAIL_SIZE = slice(20, 24)
_VARIATION_AT = 96
_HYPERGAMMON = 2
_MONEY = 99999
_SEATS = {1: Seat.WHITE, -1: Seat.BLACK}
_ANSWERS = {0: CellKind.PASS, 1: CellKind.TAKE, 2: CellKind.BEAVER}
_RACCOON_TURNS = 3  # of the cube: the double, the beaver and the raccoon


def outline(data: bytes) -> Outline:
    # The package takes a tenth of a second to import, which no other command should wait for.
    from gvformat.xg import read_xg

    unpacked = _unpacked(data)
    records: list[_Record] = read_xg(data)
    kinds = [kind for kind, _ in records]
    if kinds[:1] != ["header_match"]:
        raise _damaged()
    if "footer_game" not in kinds and kinds.count("move") <= 1:
        raise only_a_position()
    match = records[0][1]
    names = _name(match["player1"]), _name(match["player2"])
    starts = [index for index, kind in enumerate(kinds) if kind == "header_game"]
    sheets = [
        _sheet(number, names, records[start:end])
        for number, (start, end) in enumerate(pairwise([*starts, len(records)]), 1)
    ]
    # XG's other variations differ only in their setup, which the first turn shows.
    rules = variation("Hypergammon" if unpacked[_VARIATION_AT] == _HYPERGAMMON else "Backgammon")
    length = match["match_length"]
    if not 0 < length <= _MONEY:
        raise _damaged()
    headers = Headers(rules, crawford=match["crawford"], jacoby=match["jacoby"])
    return Outline(headers, length % _MONEY, sheets, None)


def _damaged() -> BadMatchFile:
    return BadMatchFile("this .xg file is damaged or cut off")


def _unpacked(data: bytes) -> bytes:
    """Unpack the stream that the library will, but with a limit, for it has none."""
    start = _HEADER_SIZE + int.from_bytes(data[_THUMBNAIL_SIZE], "little")
    stream = zlib.decompressobj()
    try:
        unpacked = stream.decompress(data[start:], LARGEST_UNPACKED + 1)
    except zlib.error:
        raise _damaged() from None
    if len(unpacked) > LARGEST_UNPACKED:
        raise BadMatchFile("this .xg file unpacks to over 20 MB, too large for a match")
    if not stream.eof:
        raise _damaged()
    return unpacked


def _name(units: str) -> str:
    """Join the halves of UTF-16 that the library leaves apart."""
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()


def _sheet(number: int, names: tuple[str, str], records: list[_Record]) -> ScoreSheet:
    header, place = records[0][1], Row(number)
    score = header["score1"], header["score2"]
    if min(score) < 0:
        raise _damaged()
    cells = in_rows(number, _cells(records, place))
    return ScoreSheet(place, names, score, cells, place, crawford=header["is_crawford"])


def _cells(records: Iterable[_Record], place: Row) -> Iterator[Cell]:
    beaver: _Fields | None = None
    for kind, fields in records:
        if kind == "cube" and fields["doubled"] == 1:
            seat = _seat(fields["actif"])
            yield Cell(place, seat, CellKind.DOUBLE)
            if answer := _ANSWERS.get(fields["take"]):
                yield Cell(place, seat.other, answer)
            beaver = fields if answer is CellKind.BEAVER else None
        elif kind == "move" and any(fields["dice"]):
            if beaver and abs(fields["cube_a"]) - abs(beaver["cube_b"]) == _RACCOON_TURNS:
                yield Cell(place, _seat(beaver["actif"]), CellKind.BEAVER)
            beaver = None
            yield _turn(fields, place)
        elif kind == "footer_game" and fields["winner"] in _SEATS and fields["points"] > 0:
            yield Cell(place, _SEATS[fields["winner"]], CellKind.WIN, str(fields["points"]))


def _seat(code: int) -> Seat:
    if code not in _SEATS:
        raise _damaged()
    return _SEATS[code]


def _turn(fields: _Fields, place: Row) -> Cell:
    """Read a roll by the boards around it: the first is player 1's, and the second the mover's."""
    before = Setup(signed_board(fields["pos_before"], place))
    if turns := fields["cube_a"]:
        if abs(turns) >= 32:
            raise _damaged()
        before = before._replace(stake=2 ** abs(turns), may_double=(_SEATS[turns // abs(turns)],))
    dice = "{}-{}".format(*fields["dice"])
    cell = Cell(place, _seat(fields["actifp"]), CellKind.UNPLAYED, dice, before=before)
    if not any(fields["pos_after"]):
        return cell
    return cell._replace(kind=CellKind.PLAY, after=signed_board(fields["pos_after"], place))
