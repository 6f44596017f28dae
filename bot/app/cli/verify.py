"""`nardy verify`: recompute the dice of match files."""

import argparse
import json

from bot.app.cli.match_files import add_files, answer_files, heading
from core.mat import MatchRecord, verify_dice


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "verify",
        help="check that the dice of match files were not changed",
        description="Recompute every roll of finished matches from the seed in their files."
        " Exits 0 only if all of them were checked and are right.",
        epilog="example: nardy verify final.mat",
    )
    add_files(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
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
