"""`nardy moves` lists the legal plays of a position."""

import argparse

from bot.app.cli.positions import PositionLine, answer_lines, read_flags
from core import InvalidInput, Position, Roll, Rules
from core.notation import Notation, read


def run(arguments: argparse.Namespace) -> int:
    if arguments.batch:
        return answer_lines(_results, *read_flags(arguments, {}))
    if not arguments.dice:
        raise InvalidInput("give a position and a roll, like 24:15/24:15 6-2, or use --batch")
    options, game = read_flags(arguments, {})
    rules, position, roll = _parse(PositionLine(game, options, arguments.position, arguments.dice))
    turn = rules.turn(position, roll)
    asked = [turn.require_whole(read(turn, text, Notation())) for text in arguments.play]
    plays = [(Notation().write(play.steps), play.position) for play in asked or turn.plays]
    if not plays:
        print(f"{roll} cannot be played: the turn is lost.")
    width = max((len(text) for text, _ in plays), default=0)
    for text, result in plays:
        print(f"{text:{width}}  {result}")
    return 0


def _results(line: PositionLine) -> dict[str, object]:
    if not line.dice:
        raise InvalidInput("dice must be given, as a string")
    rules, position, roll = _parse(line)
    return {"results": sorted(str(play.position) for play in rules.plays(position, roll))}


def _parse(line: PositionLine) -> tuple[Rules, Position, Roll]:
    rules = Rules.preset(line.game).with_options(line.options)
    return rules, rules.check(rules.position(line.position)), Roll.parse(line.dice)
