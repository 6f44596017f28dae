"""`nardy hint` ranks the plays of a position."""

import argparse
import re
from functools import partial
from random import Random

from bot.app.cli.positions import PositionQuery, answer_lines, read_flags, read_query
from bot.engine import judge, player
from bot.engine.advice import caveats
from bot.engine.clues import explain
from bot.engine.judge import Rated
from bot.engine.levels import Level, skill
from bot.engine.reasons import reason_text
from bot.engine.search import Deadline
from bot.engine.situation import Situation
from core import InvalidInput, Seat
from core.dice import ROLLS
from core.game import Cube, Game
from core.house_rules import CubeUse
from core.match import LENGTHS
from core.notation import Notation

_SECONDS = 1.5
_USUAL_RULES = {"scoring": "tournament"}
_OWNERS = {"me": Seat.WHITE, "them": Seat.BLACK}


def run(arguments: argparse.Namespace) -> int:
    _check_stakes(arguments)
    if arguments.top < 1:
        raise InvalidInput("--top is at least 1")
    if arguments.batch:
        return answer_lines(partial(_answer, arguments), *read_flags(arguments, _USUAL_RULES))
    situation = _situation(arguments, read_query(arguments, _USUAL_RULES))
    ranked, chosen = _think(situation, arguments.level)
    if not chosen:
        print(f"{situation.game.roll} cannot be played: the turn is lost.")
        return 0
    _print_table(ranked[: arguments.top])
    if len(ranked) > 1:
        _print_reason(situation.game, *ranked[:2])
    for caveat in caveats(situation.game.rules, [rated.wins for rated in ranked[: arguments.top]]):
        print(caveat)
    if chosen is not ranked[0]:
        print(f"At the {arguments.level} level the bot might play {_text(chosen)}.")
    return 0


def _answer(arguments: argparse.Namespace, query: PositionQuery) -> dict[str, object]:
    situation = _situation(arguments, query)
    _, chosen = _think(situation, arguments.level)
    if not chosen:
        equity, _ = judge.rolls(situation)[ROLLS.index(query.roll)]
        return {"result": None, "play": None, "equity": round(equity, 4)}
    result = str(chosen.play.position)
    return {"result": result, "play": _text(chosen), "equity": round(chosen.equity, 4)}


def _think(situation: Situation, level: Level) -> tuple[list[Rated], Rated | None]:
    """Rank every play, and pick the level's choice, which is the same each time."""
    game = situation.game
    strength = skill(level, game.rules.variant)
    ranked = judge.plays(situation, strength.depth, deadline=Deadline.after(_SECONDS))
    chance = Random(f"{game.position} {game.roll}")
    return ranked, player.choice(game, ranked, strength, chance) if ranked else None


def _print_table(ranked: list[Rated]) -> None:
    width = max(len("Play"), *(len(_text(rated)) for rated in ranked))
    print(f"    {'Play':{width}}    Wins  Equity   Loss")
    for place, rated in enumerate(ranked, 1):
        loss = f"{ranked[0].equity - rated.equity:7.3f}" if place > 1 else ""
        print(f"{place:2}. {_text(rated):{width}} {rated.wins:7.1%} {rated.equity:+7.3f}{loss}")


def _print_reason(game: Game, best: Rated, second: Rated) -> None:
    if reason := explain(game.rules, game.position, best.play.position, second.play.position):
        print(f"\nWhy {_text(best)}? {reason_text(reason, Notation())}")


def _text(rated: Rated) -> str:
    return Notation().write(rated.play.steps)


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


def _situation(arguments: argparse.Namespace, query: PositionQuery) -> Situation:
    rules, position, roll = query
    if arguments.cube or arguments.crawford:
        rules = rules.with_options({"cube": "on"})
    in_match = arguments.length > 1 and rules.cube is CubeUse.ON and not arguments.crawford
    cube = Cube(arguments.cube or 1, _OWNERS.get(arguments.owner))
    game = Game(rules, position, Seat.WHITE, cube if arguments.cube or in_match else None, roll)
    return Situation(game, arguments.length, _score(arguments), arguments.crawford)
