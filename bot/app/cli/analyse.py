"""`nardy analyse`: review the games of match files."""

import argparse

from bot.app.cli.match_files import add_files, answer_files


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "analyse",
        help="review the games of match files",
        description=(
            "Give each player's error rate and luck, and the costliest decisions of each game."
            " An error rate is thousandths of the stake lost for each decision that was not forced."
        ),
        epilog="example: nardy analyse final.mat",
    )
    add_files(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from bot.app.cli import analysis

    return answer_files(arguments, analysis.as_json if arguments.json else analysis.as_text)
