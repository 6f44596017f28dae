"""`nardy train`: teach a net by self-play."""

import argparse

from bot.engine.training import command


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "train",
        help="train a net by self-play",
        description="Train a net by self-play. This needs the train extra.",
        epilog="example: nardy train long runs/first",
    )
    command.add_arguments(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    command.train(arguments)
    return 0
