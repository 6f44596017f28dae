"""`nardy run`: the bot itself."""

import argparse


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "run",
        help="run the bot (the default)",
        description="Run each platform that has a token; with none, serve a page on this machine.",
        epilog="Settings come from the environment or from .env in the current folder:"
        " TELEGRAM_BOT_TOKEN, DISCORD_BOT_TOKEN, REDIS_URL, NARDY_DATA_DIR, NARDY_PORT"
        " and the others in .env.example.",
    )
    parser.set_defaults(run=run)


def run(_: argparse.Namespace) -> int:
    from bot.app.host import host

    return host()
