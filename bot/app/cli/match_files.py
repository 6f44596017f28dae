"""Match files named on the command line: reading them, and saying what they are."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from core import InvalidInput, NardyError
from core.games import GAME_SPECS
from core.mat import LARGEST_FILE, GameRecord, MatchRecord, read_match
from core.mat.names import whole


def add_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a .mat file; - is standard input")
    parser.add_argument("--json", action="store_true", help="write a line of JSON for each file")


def answer_files(arguments: argparse.Namespace, tell: Callable[[str, MatchRecord], str]) -> int:
    """A bad file is reported, and does not stop the others."""
    status = 0
    for path in arguments.files:
        try:
            answer = tell(path, read_match(_bytes(path)))
        except NardyError as error:
            status = 1
            if arguments.json:
                print(json.dumps({"error": str(error)}), flush=True)
            else:
                print(f"{path}: {error}", file=sys.stderr)
        else:
            print(answer, flush=True)
    return status


def player_names(match: MatchRecord) -> list[str]:
    # A name from a file must not steer the terminal.
    return [whole(name or f"Player {number}") for number, name in enumerate(match.names, 1)]


def heading(path: str, match: MatchRecord) -> str:
    white, black = player_names(match)
    variant = GAME_SPECS[match.rules.variant].name
    length = f"{match.length} point match" if match.length else "money session"
    return f"{path}: {white} vs {black}, {variant}, {length}"


def game_heading(number: int, game: GameRecord, match: MatchRecord) -> str:
    title = f"Game {number}{' (Crawford)' * game.crawford}"
    if game.winner is None:
        return f"{title}: {'no result' if match.stopped else 'in play'}"
    names = player_names(match)
    return f"{title}: {names[game.winner]} wins {game.points} point{'s' * (game.points != 1)}"


def _bytes(path: str) -> bytes:
    """No more than shows that a file is too large, as a pipe or a device may never end."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(LARGEST_FILE + 1)
        with Path(path).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InvalidInput(f"the file cannot be read: {error.strerror}") from None
