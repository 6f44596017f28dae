"""`nardy replay`: check every play of match files."""

import argparse
import json
from collections.abc import Iterator

from bot.app.cli.match_files import add_files, answer_files, game_heading, heading, player_names
from core.mat import MatchRecord


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "replay",
        help="check every play of match files",
        description="Check every play of match files, and list who won each game.",
        epilog="example: nardy replay final.mat",
    )
    add_files(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    def tell(path: str, match: MatchRecord) -> str:
        return _json(match) if arguments.json else "\n".join(_story(path, match))

    return answer_files(arguments, tell)


def _json(match: MatchRecord) -> str:
    games = [
        {"winner": game.winner + 1, "points": game.points}
        for game in match.games
        if game.winner is not None
    ]
    return json.dumps({"games": games})


def _story(path: str, match: MatchRecord) -> Iterator[str]:
    names = player_names(match)
    yield heading(path, match)
    for number, game in enumerate(match.games, 1):
        yield f"  {game_heading(number, game, match)}"
    score = "{}-{}".format(*match.score)
    if match.stopped:
        outcome = f"The match was stopped at {score}, with no result"
    elif match.winner is None:
        outcome = f"The match is still running at {score}" if match.running else f"It ends {score}"
    else:
        how = " by forfeit" * (match.forfeited is not None)
        score = f"{match.score[match.winner]}-{match.score[match.winner.other]}"
        outcome = f"{names[match.winner]} wins the match{how}, {score}"
    yield f"  {outcome}. Every play is legal."
