"""Run `nardy replay` and `nardy verify`, and read match files for `nardy analyse` too."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from core import InvalidInput, NardyError
from core.games import GAME_SPECS
from core.mat import (
    LARGEST_FILE,
    BadMatchFile,
    GameRecord,
    MatchRecord,
    Note,
    read_match,
    verify_dice,
)
from core.mat.headers import full_name


def run_replay(arguments: argparse.Namespace) -> int:
    tell = _results_as_json if arguments.json else _results_as_text
    return answer_files(arguments, tell, leniently if arguments.lenient else _strictly)


def leniently(data: bytes) -> MatchRecord:
    return read_match(data, lenient=True)


def _strictly(data: bytes) -> MatchRecord:
    """Read a file strictly. The refusal names `--lenient` if that would read it."""
    try:
        return read_match(data)
    except BadMatchFile as error:
        refusal = error
    try:
        leniently(data)
    except BadMatchFile:
        raise refusal from None
    raise InvalidInput(f"{refusal}. To read it all the same, add --lenient")


def run_verify(arguments: argparse.Namespace) -> int:
    def tell(path: str, match: MatchRecord) -> str:
        rolls = verify_dice(match)
        assert match.pledge
        if arguments.json:
            return json.dumps({"rolls": rolls, "hash": match.pledge.hash})
        return (
            f"{heading(path, match)}\n"
            f"  Every roll follows from the seed: {rolls} checked.\n"
            "  Compare its hash with the one that you saw at the start:\n"
            f"  {match.pledge.hash}"
        )

    return answer_files(arguments, tell)


def answer_files(
    arguments: argparse.Namespace,
    tell: Callable[[str, MatchRecord], str],
    read: Callable[[bytes], MatchRecord] = read_match,
) -> int:
    """Print what `tell` says of each file. A bad one is reported, and does not stop the others."""
    status = 0
    for path in arguments.files:
        try:
            answer = tell(path, read(_bytes(path)))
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
    return [full_name(name or f"Player {number}") for number, name in enumerate(match.names, 1)]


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


def _results_as_json(_: str, match: MatchRecord) -> str:
    games = [
        {"winner": game.winner + 1, "points": game.points}
        for game in match.games
        if game.winner is not None
    ]
    notes = {"passed_over": list(map(_note_as_json, match.passed_over))}
    return json.dumps({"games": games} | (notes if match.passed_over else {}))


def _note_as_json(note: Note) -> dict[str, object]:
    player = None if note.seat is None else note.seat + 1
    return {"game": note.game or None, "row": note.row or None, "player": player, "note": str(note)}


def _results_as_text(path: str, match: MatchRecord) -> str:
    names = player_names(match)
    games = [game_heading(number, game, match) for number, game in enumerate(match.games, 1)]
    score = "{}-{}".format(*match.score)
    if match.stopped:
        outcome = f"The match was stopped at {score}, with no result"
    elif match.winner is None and match.running and match.passed_over:
        outcome = f"The score so far is {score}"
    elif match.winner is None:
        outcome = f"The match is still running at {score}" if match.running else f"It ends {score}"
    else:
        how = " by forfeit" * (match.forfeited is not None)
        score = f"{match.score[match.winner]}-{match.score[match.winner.other]}"
        outcome = f"{names[match.winner]} wins the match{how}, {score}"
    notes = [f"Passed over: {note}." for note in match.passed_over]
    verdict = "Every other play" if any(note.row for note in match.passed_over) else "Every play"
    return "\n  ".join([heading(path, match), *games, *notes, f"{outcome}. {verdict} is legal."])


def _bytes(path: str) -> bytes:
    """Read just past the size limit at most, as a pipe or a device may never end."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(LARGEST_FILE + 1)
        with Path(path).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InvalidInput(f"the file cannot be read: {error.strerror}") from None
