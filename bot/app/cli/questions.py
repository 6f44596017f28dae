"""A position and a roll, from the command line or from JSON lines."""

import argparse
import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from core import InvalidInput, NardyError, Position, Roll, Rules, Variant
from core.games import GAME_SPECS, TYPED_GAMES
from core.position import parse_position

_LONGEST_LINE = 1_000_000
_NO_RULES: Mapping[str, str] = {}
_DEFAULT_GAME = Variant.LONG.value


class Question(NamedTuple):
    rules: Rules
    position: Position
    roll: Roll


def add_question(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("position", nargs="?", help="MINE/THEIRS, such as 24:14,20:1/24:15")
    parser.add_argument("dice", nargs="?", help="such as 6-2")
    games = (f"{game} (the default)" if game == _DEFAULT_GAME else game for game in Variant)
    parser.add_argument("--game", default=_DEFAULT_GAME, help=" or ".join(games))
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as fence=home; may be repeated",
    )
    parser.add_argument(
        "--batch", action="store_true", help="answer each JSON line of standard input"
    )


def asked(arguments: argparse.Namespace, usual: Mapping[str, str] = _NO_RULES) -> Question:
    """`usual` has house rules that hold unless the question names others."""
    if not arguments.dice:
        raise InvalidInput("give a position and a roll, like 24:15/24:15 6-2, or use --batch")
    options = dict(rule.partition("=")[::2] for rule in arguments.rule)
    return _question(arguments.game, {**usual, **options}, arguments.position, arguments.dice)


def answer_lines(
    answer: Callable[[Question], Mapping[str, object]], usual: Mapping[str, str] = _NO_RULES
) -> int:
    """Write a line for each line read, at once, so that a caller can converse."""
    for line in _lines():
        try:
            reply = answer(_from_json(line, usual))
        except NardyError as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)
    return 0


def _lines() -> Iterator[str]:
    """The lines of standard input that are not blank, each cut just past the limit."""
    raw = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    stream = io.TextIOWrapper(raw, "utf-16" if wide else "utf-8", errors="replace")
    while line := stream.readline(_LONGEST_LINE + 1):
        rest = line
        while len(rest) > _LONGEST_LINE and not rest.endswith("\n"):
            rest = stream.readline(_LONGEST_LINE + 1)
        if line.strip():
            yield line


def _from_json(line: str, usual: Mapping[str, str]) -> Question:
    if len(line) > _LONGEST_LINE:
        raise InvalidInput(f"a line is at most {_LONGEST_LINE:,} characters long")
    try:
        fields = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"the line is not JSON: {error}") from None
    if not isinstance(fields, dict):
        raise InvalidInput("a line is a JSON object with game, position and dice")
    fields = {name.strip().lower(): value for name, value in fields.items()}
    fields.setdefault("game", _DEFAULT_GAME)
    for name in ("game", "position", "dice"):
        if not isinstance(fields.get(name), str):
            raise InvalidInput(f"{name} must be given, as a string")
    options = fields.get("rules") or {}
    if not isinstance(options, dict) or not all(isinstance(v, str) for v in options.values()):
        raise InvalidInput('rules is an object of strings, like {"fence": "home"}')
    return _question(fields["game"], {**usual, **options}, fields["position"], fields["dice"])


def _question(game: str, options: Mapping[str, str], position: str, dice: str) -> Question:
    variant = TYPED_GAMES.get(game.strip().lower())
    if not variant:
        raise InvalidInput(f"the game is {' or '.join(Variant)}, not {game[:20]!r}")
    rules = Rules.preset(variant).with_options(options)
    board = parse_position(position, GAME_SPECS[variant].checkers)
    return Question(rules, rules.check(board), Roll.parse(dice))
