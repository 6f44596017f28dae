"""Read and write the XGID, eXtreme Gammon's id. Its bottom player is White.

Its fields are the board, the cube's power of two, the cube's owner, the turn, the dice, both
scores, the Crawford or Jacoby flag, the length, and the highest power that the cube may reach.
"""

import re
from string import ascii_lowercase, ascii_uppercase

from core.dice import Roll
from core.errors import InvalidInput
from core.house_rules import Dice
from core.position import BAR, OFF, Position, Seat, side_of
from core.position_ids.snapshot import MONEY, Snapshot, Stated
from core.position_ids.stakes import THEIR_GAMES, THEIR_RULES, is_only_for_the_win, ours, theirs

_PLACES = BAR + 1
_CUBE_LIMIT = 10
_SIGNS = {None: 0, Seat.WHITE: 1, Seat.BLACK: -1}
_DASHES = "-–—−"
_BOARD = rf"[a-z{_DASHES}]"
LABEL = re.compile(r"\bxgid\s*+[=:]?\s*+", re.IGNORECASE)
UNLABELLED = re.compile(rf"(?<!{_BOARD})(?={_BOARD}{{13,26}}+(?::[^:\s]{{1,3}}){{8}})", re.I)
_FIELDS = re.compile(
    rf"({_BOARD}++)" + r" ?: ?([0-9]{1,2}) ?: ?([-–−]?1|0) ?: ?([-–−]?1) ?: ?([0-6]{2}|[dbr0])"
    + r" ?: ?([0-9]{1,5})" * 4 + r"(?: ?: ?[0-9]{1,2})?(?![0-9])",
    re.IGNORECASE | re.ASCII,
)  # fmt: skip


def read_xgid(text: str) -> tuple[Stated, str]:
    """Read the XGID that a text starts with, less its label. Return the rest of the text too."""
    if not (found := _FIELDS.match(text)):
        raise InvalidInput(
            "an XGID is a board and nine fields after colons, like {example}",
            example="XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:7:10",
        )
    board, power, owner, side, dice, *numbers = found.groups()
    white, black, flags, length = map(int, numbers)
    if dice.upper() in ("B", "R"):
        raise InvalidInput("this XGID awaits the answer to a beaver, which Nardy does not play")
    turn = Seat.WHITE if side == "1" else Seat.BLACK
    position = _read_board(board)
    stated = Stated(
        rules=THEIR_RULES,
        position=position if turn is Seat.WHITE else position.swapped(),
        turn=turn,
        roll=None if dice.upper() in ("0", "00", "D") else Roll.parse(dice),
        length=length,
        score=(white, black) if turn is Seat.WHITE else (black, white),
        crawford=length != MONEY and bool(flags & 1),
        jacoby=length == MONEY and bool(flags & 1),
        cube=2 ** int(power),
        owns_cube=None if owner == "0" else (owner == "1") == (side == "1"),
        doubled=dice.upper() == "D",
    )
    return ours(stated), text[found.end() :]


def fits_xgid(snapshot: Snapshot) -> bool:
    """Say whether an XGID, and so a GNU id too, can say all that matters to this decision."""
    return snapshot.game.rules.variant is THEIR_RULES.variant and fits_but_for_the_game(snapshot)


def fits_but_for_the_game(snapshot: Snapshot) -> bool:
    """Say whether their ids can say all of it to a program that has been set to its game."""
    game, rules = snapshot.game, snapshot.game.rules
    usual = THEIR_RULES.scoring, Dice.ROLLED
    has_their_stakes = bool(game.cube) or snapshot.crawford or is_only_for_the_win(snapshot)
    cubeless_match = snapshot.crawford and rules.cube is not THEIR_RULES.cube
    same_rules = rules.variant in THEIR_GAMES and (rules.scoring, rules.dice) == usual
    return same_rules and has_their_stakes and not cubeless_match


def write_xgid(snapshot: Snapshot) -> str:
    game, length, score, crawford, jacoby = theirs(snapshot)
    rolled = f"{game.roll.high}{game.roll.low}" if game.roll else "00"
    fields = (
        _write_board(game.seen_by(Seat.WHITE)),
        game.stake.bit_length() - 1,
        _SIGNS[game.cube.owner if game.cube else None],
        _SIGNS[game.turn],
        "D" if game.doubled else rolled,
        *score,
        int(crawford or jacoby),
        length,
        _CUBE_LIMIT,
    )
    return "XGID=" + ":".join(map(str, fields))


def _read_board(typed: str) -> Position:
    """Read the board with White first. Its places run from Black's bar to White's."""
    # A chat or a word processor turns two hyphens into a dash, and sometimes one.
    readings = (
        typed.replace("−", "-").replace("—", "-" * long).replace("–", "-" * short)
        for long, short in ((2, 1), (2, 2), (3, 2), (1, 1))
    )
    board = next((each for each in readings if len(each) == _PLACES), None)
    if board is None:
        raise InvalidInput(
            "the board of an XGID has {places} characters, not {count}",
            places=_PLACES,
            count=len(typed),
        )
    white = [ascii_uppercase.find(letter) + 1 for letter in board]
    black = [ascii_lowercase.find(letter) + 1 for letter in reversed(board)]
    if white[OFF] or black[OFF]:
        raise InvalidInput("this XGID has a checker on the other player's bar")
    return Position(side_of(white[1:]), side_of(black[1:]))


def _write_board(position: Position) -> str:
    white, black = position

    def letter(place: int) -> str:
        if place != OFF and white[place]:
            return ascii_uppercase[white[place] - 1]
        if place != BAR and black[BAR - place]:
            return ascii_lowercase[black[BAR - place] - 1]
        return "-"

    return "".join(map(letter, range(_PLACES)))
