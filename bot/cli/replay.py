"""`nardy replay`: check every play of match files."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from core import InvalidInput, NardyError, Variant
from core.mat import LARGEST_FILE, MatchRecord, read_match
from core.mat.names import whole


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "replay",
        help="check every play of match files",
        description="Check every play of match files, and list who won each game.",
        epilog="example: nardy replay final.mat",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="a .mat file; - is standard input")
    parser.add_argument("--json", action="store_true", help="write a line of JSON for each file")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    status = 0
    for path in arguments.files:
        try:
            match = read_match(_bytes(path))
        except NardyError as error:
            status = 1
            if arguments.json:
                print(json.dumps({"error": str(error)}), flush=True)
            else:
                print(f"{path}: {error}", file=sys.stderr)
        else:
            print(_json(match) if arguments.json else "\n".join(_story(path, match)), flush=True)
    return status


def _bytes(path: str) -> bytes:
    """No more than shows that a file is too large, as a pipe or a device may never end."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(LARGEST_FILE + 1)
        with Path(path).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InvalidInput(f"the file cannot be read: {error.strerror}") from None


def _json(match: MatchRecord) -> str:
    games = [
        {"winner": game.winner + 1, "points": game.points}
        for game in match.games
        if game.winner is not None
    ]
    return json.dumps({"games": games})


def _story(path: str, match: MatchRecord) -> Iterator[str]:
    # A name from a file must not steer the terminal.
    names = [whole(name or f"Player {number}") for number, name in enumerate(match.names, 1)]
    variant = "long nardy" if match.rules.variant is Variant.LONG else "backgammon"
    length = f"{match.length} point match" if match.length else "money session"
    yield f"{path}: {names[0]} vs {names[1]}, {variant}, {length}"
    for number, game in enumerate(match.games, 1):
        title = f"  Game {number}{' (Crawford)' * game.crawford}"
        if game.winner is None:
            yield f"{title}: in play"
        else:
            points = f"{game.points} point{'s' * (game.points != 1)}"
            yield f"{title}: {names[game.winner]} wins {points}"
    score = "{}-{}".format(*match.score)
    if match.winner is None:
        outcome = f"The match is still running at {score}" if match.running else f"It ends {score}"
    else:
        how = " by forfeit" * (match.forfeited is not None)
        outcome = f"{names[match.winner]} wins the match{how}, {score}"
    yield f"  {outcome}. Every play is legal."
