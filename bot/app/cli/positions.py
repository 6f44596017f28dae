"""Read the game and the house rules from flags, and a batch of positions from standard input."""

import argparse
import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from core import InvalidInput, NardyError, Variant
from core.games import GAME_SPECS, TYPED_GAMES
from core.rules import OPTIONS

_LONGEST_LINE = 1_000_000
DEFAULT_GAME = Variant.LONG.value


class PositionLine(NamedTuple):
    """This is a question, from the command line or from a batch, with its position still unread."""

    game: Variant
    options: Mapping[str, str]
    position: str
    dice: str
    figures: bool = False


def read_flags(
    arguments: argparse.Namespace, usual: Mapping[str, str]
) -> tuple[dict[str, str], Variant]:
    """Return the house rules and the game that the flags give, over the `usual` rules."""
    variant = _variant(arguments.game)
    options = dict(rule.partition("=")[::2] for rule in arguments.rule)
    for typed in options:
        name = typed.strip().lower().replace("_", "-")
        if name in OPTIONS and name not in GAME_SPECS[variant].house_rules:
            print(f"nardy: --rule {name} changes nothing in the game {variant}", file=sys.stderr)
    return {**usual, **options}, variant


def answer_lines(
    answer: Callable[[PositionLine], Mapping[str, object]],
    usual: Mapping[str, str],
    game: str = DEFAULT_GAME,
) -> int:
    """Write a line for each line read, at once, so that a caller can converse.

    The `usual` house rules and the `game` hold for each line that names no others.
    """
    for line in _lines():
        try:
            reply = answer(_from_json(line, usual, game))
        except NardyError as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)
    return 0


def _lines() -> Iterator[str]:
    """Yield the lines of standard input that are not blank, each cut just past the limit."""
    raw = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    stream = io.TextIOWrapper(raw, "utf-16" if wide else "utf-8", errors="replace")
    while line := stream.readline(_LONGEST_LINE + 1):
        rest = line
        while len(rest) > _LONGEST_LINE and not rest.endswith("\n"):
            rest = stream.readline(_LONGEST_LINE + 1)
        if line.strip():
            yield line


def _from_json(line: str, usual: Mapping[str, str], game: str) -> PositionLine:
    if len(line) > _LONGEST_LINE:
        raise InvalidInput(f"a line is at most {_LONGEST_LINE:,} characters long")
    try:
        fields = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"the line is not JSON: {error}") from None
    if not isinstance(fields, dict):
        raise InvalidInput("a line is a JSON object with game, position and dice")
    fields = {name.strip().lower(): value for name, value in fields.items()}
    fields = {"game": game, "dice": "", **fields}
    for name in ("game", "position", "dice"):
        if not isinstance(fields.get(name), str):
            raise InvalidInput(f"{name} must be given, as a string")
    options = fields.get("rules") or {}
    if not isinstance(options, dict) or not all(isinstance(v, str) for v in options.values()):
        raise InvalidInput('rules is an object of strings, like {"fence": "home"}')
    asked = fields["position"], fields["dice"], fields.get("figures") is True
    return PositionLine(_variant(fields["game"]), {**usual, **options}, *asked)


def _variant(game: str) -> Variant:
    if not (variant := TYPED_GAMES.get("-".join(game.lower().split()))):
        raise InvalidInput(f"the game is {' or '.join(Variant)}, not {game[:20]!r}")
    return variant
