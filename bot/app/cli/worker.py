"""`nardy worker`: deferred work only."""

import argparse


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "worker",
        help="do deferred work beside a running bot",
        description="Paint boards, make the bot's moves, review games and run clocks, but take"
        " no updates. Give it the same REDIS_URL and tokens as `nardy run`.",
    )
    parser.set_defaults(run=run)


def run(_: argparse.Namespace) -> int:
    from bot.app.host import host

    return host(worker=True)
