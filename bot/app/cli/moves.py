"""`nardy moves`: the legal plays of a position."""

import argparse

from bot.app.cli.questions import Question, add_question, answer_lines, asked
from core.notation import Notation


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "moves",
        help="list the legal plays of a position",
        description="List the legal plays of a position, each with the position that it leaves.",
        epilog="example: nardy moves 24:15/24:15 3-3",
    )
    add_question(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    if arguments.batch:
        return answer_lines(_results)
    rules, position, roll = asked(arguments)
    plays = [(Notation().write(play.steps), play.position) for play in rules.plays(position, roll)]
    if not plays:
        print(f"{roll} cannot be played: the turn is lost.")
    width = max((len(text) for text, _ in plays), default=0)
    for text, result in plays:
        print(f"{text:{width}}  {result}")
    return 0


def _results(question: Question) -> dict[str, object]:
    plays = question.rules.plays(question.position, question.roll)
    return {"results": sorted(str(play.position) for play in plays)}
