"""Declare the subcommands of `nardy`, with their arguments and help.

Each names its function as `module:function`, so that it imports only the libraries that it needs.
"""

import argparse
from collections.abc import Sequence

from bot.app.cli.positions import DEFAULT_GAME
from bot.app.cli.rollout import add_arguments as add_rollout
from bot.engine.levels import LEVEL_NAMES, Level
from bot.engine.training.command import add_arguments as add_training
from core import InvalidInput, Variant

_TOP = 5
_BOARD = "MINE/THEIRS, such as 24:14,20:1/24:15"


def parse(words: Sequence[str]) -> argparse.Namespace:
    """Read a command line, and refuse any part of it that would be ignored."""
    arguments = build_parser().parse_args(words or ["run"])
    if getattr(arguments, "batch", False):
        if arguments.position is not None:
            raise InvalidInput("--batch reads positions from standard input: give none beside it")
        if getattr(arguments, "top", _TOP) != _TOP:
            raise InvalidInput("--batch answers with one play a line: leave out --top")
        if getattr(arguments, "play", None):
            raise InvalidInput("--batch lists every legal play: leave out --play")
    return arguments


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nardy",
        description="Long nardy, backgammon and their kin in Telegram and Discord chats.",
        epilog="With no command, nardy runs the bot.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, run: str, summary: str, text: str, end: str = "") -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=text, epilog=end or None)
        command.set_defaults(run=run)
        return command

    add(
        "run",
        "bot.app.host:run",
        "run the bot (the default)",
        "Run each platform that has a token; with none, serve a page on this machine.",
        "Settings come from the environment or from .env in the current folder:"
        " TELEGRAM_BOT_TOKEN, DISCORD_BOT_TOKEN, NARDY_PROXY, REDIS_URL, NARDY_DATA_DIR,"
        " NARDY_PORT and the others in .env.example.",
    ).set_defaults(worker=False)
    add(
        "worker",
        "bot.app.host:run",
        "do deferred work beside a running bot",
        "Paint boards, make the bot's moves, review games and run clocks, but take no updates."
        " Give it the same REDIS_URL and tokens as `nardy run`.",
    ).set_defaults(worker=True)
    add(
        "doctor",
        "bot.app.doctor.examination:run",
        "check the installation, and say how to cure what is wrong",
        "Check the settings, the tokens, Redis, the fonts, the translations and the engines."
        " It changes no data, and may run beside the bot.",
        "The exit status is 1 if anything fails, and 0 if there are only warnings.",
    )
    add(
        "health",
        "bot.app.cli.health:run",
        "ask the running bot whether it needs a restart",
        "Ask /health/live at NARDY_MONITOR. The exit status is 1 if the process is stuck or does"
        " not answer, and 0 if it is alive or its monitor is off.",
    )
    backup = add(
        "backup",
        "bot.app.cli.backups:run_backup",
        "copy all games and records to a file, while play goes on",
        "Write all of Nardy's data, as it is at one moment, to a file that `nardy restore` reads."
        " Keep it private: it holds the seeds of running games' dice.",
        "example: nardy backup --keep 7 ~/nardy-backups",
    )
    backup.add_argument(
        "file", metavar="FILE", help="gzipped if it ends in .gz; - is standard output"
    )
    keep = "take FILE as a folder, write a dated backup in it, and keep only the newest N there"
    backup.add_argument("--keep", type=int, metavar="N", help=keep)
    restore = add(
        "restore",
        "bot.app.cli.backups:run_restore",
        "bring all games and records back from a backup",
        "Check a file that `nardy backup` wrote, then load it. Stop every bot and worker first."
        " The time since the backup counts against nobody's clock.",
    )
    restore.add_argument("file", metavar="FILE", help="plain or gzipped; - is standard input")
    force = "replace the data that Nardy has now, after backing it up beside FILE"
    restore.add_argument("--force", action="store_true", help=force)
    moves = add(
        "moves",
        "bot.app.cli.moves:run",
        "list the legal plays of a position",
        "List the legal plays of a position, each with the position that it leaves."
        " A double is four steps, even in a game where it runs on.",
        "example: nardy moves 24:15/24:15 3-3",
    )
    hint = add(
        "hint",
        "bot.app.cli.hint:run",
        "rank the plays of a position, or advise on its cube",
        "Rank the plays of a position, or with no roll advise on the cube. Unless told otherwise"
        " it plays for points without a cube, a mars or gammon counting 2.",
        "examples: nardy hint 24:14,18:1/24:14,17:1 5-3 --length 7 --score 2-4;"
        " nardy hint XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:7:10",
    )
    rollout = add(
        "rollout",
        "bot.app.cli.rollout:run",
        "play a position out many times, to judge its plays or its cube",
        "Play a position out many times, with each roll's luck subtracted. With a roll it compares"
        " the best plays, and without one it judges the cube, if there is one.",
        "example: nardy rollout 24:14,18:1/24:14,17:1 5-3 --turns 12",
    )
    replay = add(
        "replay",
        "bot.app.cli.match_files:run_replay",
        "check every play of match files",
        "Check every play of match files, and list who won each game.",
        "example: nardy replay final.mat",
    )
    verify = add(
        "verify",
        "bot.app.cli.match_files:run_verify",
        "check that the dice of match files were not changed",
        "Recompute every roll of finished matches from the seed in their files."
        " Exits 0 only if all of them were checked and are right.",
        "example: nardy verify final.mat",
    )
    analyse = add(
        "analyse",
        "bot.app.cli.analyse:run",
        "review the games of match files",
        "Give each player's PR, error rate and luck, and the costliest decisions of each game."
        " An error rate is thousandths of the stake lost for each decision that was not forced."
        " PR is half of that, over the decisions that were not obvious.",
        "example: nardy analyse final.mat",
    )
    train = add(
        "train",
        "bot.engine.training.command:train",
        "train a net by self-play",
        "Train a net by self-play. This needs the train extra.",
        "example: nardy train long runs/first",
    )
    _add_position(moves, _BOARD, "such as 6-2")
    play = "list only this play, such as '24/18 13/11', or say which rule it breaks"
    moves.add_argument("--play", action="append", default=[], help=play)
    for command in hint, rollout:
        command.set_defaults(blas_threads="1")  # more only wait for each other
        dice = "such as 6-2; none asks about the cube"
        _add_position(command, f"an XGID, a GNU id, or {_BOARD}", dice)
        _add_stakes(command)
    batch = "answer each JSON line of standard input; --game and --rule are the lines' defaults"
    for command in moves, hint:
        command.add_argument("--batch", action="store_true", help=batch)
    add_rollout(rollout)
    _add_hint_options(hint)
    _add_files(replay, verify, analyse)
    lenient = "also read an unfinished match, and illegal plays that stood"
    replay.add_argument("--lenient", action="store_true", help=lenient)
    every = "list every mistake, and not only the three costliest of each game"
    analyse.add_argument("--all", action="store_true", help=every)
    add_training(train)
    return parser


def _add_position(command: argparse.ArgumentParser, position: str, dice: str) -> None:
    games = ", ".join(f"{game}{' (the default)' * (game == DEFAULT_GAME)}" for game in Variant)
    rule = "a house rule, such as fence=home; may be repeated"
    add = command.add_argument
    add("position", nargs="?", help=position)
    add("dice", nargs="?", help=dice)
    add("--game", default=DEFAULT_GAME, help=games)
    add("--rule", action="append", default=[], metavar="NAME=VALUE", help=rule)


def _add_hint_options(command: argparse.ArgumentParser) -> None:
    def level(word: str) -> str:
        return LEVEL_NAMES.get(word.strip().lower(), word)

    add, levels = command.add_argument, list(Level)
    add("--level", type=level, choices=levels, default="master", help="or 0 to 5; default: master")
    add("--top", type=int, default=_TOP, metavar="N", help=f"plays to show (default: {_TOP})")


def _add_stakes(command: argparse.ArgumentParser) -> None:
    add, cubes = command.add_argument, [2**turns for turns in range(7)]
    add("terms", nargs="*", help="more words of an id, such as length=7, plain=2 or steps=6")
    add("--length", type=int, default=1, metavar="POINTS", help="of the match")
    add("--score", default="0-0", metavar="MINE-THEIRS", help="in the match, such as 2-4")
    add("--crawford", action="store_true", help="this is the Crawford game")
    add("--cube", type=int, choices=cubes, metavar="VALUE", help="1 is a cube in the middle")
    add("--owner", choices=["me", "them"], help="of a cube that has been turned")


def _add_files(*commands: argparse.ArgumentParser) -> None:
    for add in (command.add_argument for command in commands):
        add(
            "files", nargs="+", metavar="FILE", help="a .mat, .sgf or .xg file; - is standard input"
        )
        add("--json", action="store_true", help="write a line of JSON for each file")


class _Version(argparse.Action):
    """This prints the version, which is slow to look up and so is found only when asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("nardy", version("nardy"))
        parser.exit()
