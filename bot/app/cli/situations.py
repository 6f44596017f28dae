"""Read a position with its stakes, from a command's words and flags."""

import argparse
import re

from bot.app.cli.positions import PositionLine, read_flags
from bot.engine.situation import Situation
from core import InvalidInput, Roll, Variant
from core.match import LENGTHS
from core.position_ids import holds_position, read_position

_USUAL_RULES = {"scoring": "tournament"}


def read_situation(arguments: argparse.Namespace) -> Situation:
    """Read the one position that a command line gives, which may have no roll and no cube."""
    options, game = read_defaults(arguments)
    if not arguments.position:
        raise InvalidInput("give a position and a roll, like 24:15/24:15 6-2, or an XGID")
    words, dice = [arguments.position, arguments.dice or "", *arguments.terms], ""
    if re.fullmatch(r"[^A-Za-z]+", words[1]) and not holds_position(words[1]):
        dice = words.pop(1)
    return situation_in(arguments, PositionLine(game, options, " ".join(words), dice))


def read_defaults(arguments: argparse.Namespace) -> tuple[dict[str, str], Variant]:
    """Check the flags, and return the house rules and the game for a position that names none."""
    _check_stakes(arguments)
    return read_flags(arguments, _USUAL_RULES)


def situation_in(arguments: argparse.Namespace, line: PositionLine) -> Situation:
    """Read a position. A roll that is given apart, and the flags, hold over what an id says."""
    terms = [f"roll={Roll.parse(line.dice)}"] if line.dice else []
    if arguments.length > 1:
        terms.append("length={} score={}-{}".format(arguments.length, *_score(arguments)))
    if arguments.cube:
        terms.append(f"cube={arguments.cube} owner={arguments.owner or 'none'}")
    if arguments.crawford:
        terms.append("crawford")
    return Situation(*read_position(line.position, line.game, line.options, " ".join(terms)))


def _score(arguments: argparse.Namespace) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,2})\s*[-–:]\s*([0-9]{1,2})\s*", arguments.score)
    if not found:
        raise InvalidInput("--score is your points and then the opponent's, like 2-4")
    return int(found[1]), int(found[2])


def _check_stakes(arguments: argparse.Namespace) -> None:
    length, (behind, ahead) = arguments.length, sorted(_score(arguments))
    if length not in LENGTHS:
        raise InvalidInput(f"--length is {LENGTHS[0]} to {LENGTHS[-1]} points")
    if ahead >= length:
        raise InvalidInput(f"a score of {ahead} needs a --length of more than {ahead}")
    if arguments.crawford and not behind < ahead == length - 1:
        raise InvalidInput("in the Crawford game just one player is a point from winning")
    typed_rules = {rule.lower().replace(" ", "") for rule in arguments.rule}
    if (arguments.cube or arguments.crawford) and "cube=off" in typed_rules:
        raise InvalidInput("--cube and --crawford are for a match with the cube: drop cube=off")
    if arguments.crawford and arguments.cube:
        raise InvalidInput("the Crawford game has no cube")
    if bool(arguments.owner) != ((arguments.cube or 1) > 1):
        raise InvalidInput("a --cube of 2 or more has an --owner, and no other cube has")
