"""`nardy hint` ranks the plays of a position, or advises on its cube."""

import argparse
from collections.abc import Sequence
from functools import partial
from random import Random

from bot.app.cli.positions import PositionLine, answer_lines
from bot.app.cli.printing import cube_verdict, print_premises, print_table
from bot.app.cli.situations import read_defaults, read_situation, situation_in
from bot.engine import judge, player
from bot.engine.advice import CUBE_CHOICES, CubeAdvice, caveats, on_answering, on_doubling
from bot.engine.clues import explain
from bot.engine.judge import CubeEquities, Rated
from bot.engine.levels import Level, skill
from bot.engine.outlook import outlook
from bot.engine.reasons import reason_text
from bot.engine.result_kinds import dearer_kinds
from bot.engine.search import Deadline
from bot.engine.situation import Situation
from bot.ui.game_words import GAME_WORDS
from bot.ui.position_notes import run_is_blocked
from core import InvalidInput, Rules, Run, Win
from core.game import Game
from core.house_rules import Scoring
from core.notation import Notation
from core.position_ids.runs import counts_plain_rolls

_SECONDS = 1.5
_DECIMALS = 4


def run(arguments: argparse.Namespace) -> int:
    if arguments.top < 1:
        raise InvalidInput("--top is at least 1")
    if arguments.batch:
        return answer_lines(partial(_answer, arguments), *read_defaults(arguments))
    situation = _with_a_question(read_situation(arguments))
    print_premises(situation.game)
    if situation.game.roll:
        _print_plays(situation, arguments.level, arguments.top)
    else:
        _print_cube(situation, _cube(situation, arguments.level))
    return 0


def _with_a_question(situation: Situation) -> Situation:
    """Refuse a bare board, whose roll has most likely been forgotten."""
    if not (situation.game.roll or situation.game.cube or situation.length > 1):
        raise InvalidInput(
            "give a position and a roll, like 24:15/24:15 6-2, or a cube to advise on: --cube 1"
        )
    return situation


def _answer(arguments: argparse.Namespace, line: PositionLine) -> dict[str, object]:
    situation = _with_a_question(situation_in(arguments, line))
    game = situation.game
    # The id says when doubles were taken to run, which the line may have left out.
    understood = {"id": situation.position_id} if line.figures and counts_plain_rolls(game) else {}
    if not game.roll:
        return {**_cube_answer(situation, _cube(situation, arguments.level)), **understood}
    return {**_play_answer(situation, arguments.level, line.figures), **understood}


def _play_answer(situation: Situation, level: Level, figures: bool) -> dict[str, object]:
    _, chosen = _think(situation, level)
    if not chosen:
        equity, _ = outlook(situation)
        return {"result": None, "play": None, "equity": round(equity, _DECIMALS)}
    reply = {"result": str(chosen.play.position), "play": _text(chosen), "equity": chosen.equity}
    return {**reply, **(_figures(chosen, situation.game.rules) if figures else {})}


def _cube_answer(situation: Situation, cube: CubeEquities) -> dict[str, object]:
    advice = _advice(situation, cube)
    equities = {"no_double": cube.no_double, "take": cube.take, "pass": cube.drop}
    return {
        "cube": advice and CUBE_CHOICES[advice.best],
        "answer": advice and CUBE_CHOICES[on_answering(cube).best],
        "equity": round(_worth(situation, cube), _DECIMALS),
        "equities": advice and {name: round(each, _DECIMALS) for name, each in equities.items()},
        **_figures(cube, situation.game.rules),
    }


def _figures(rated: Rated | CubeEquities, rules: Rules) -> dict[str, object]:
    wins, losses = (
        {kind: round(chance, _DECIMALS) for kind, chance in side.items()}
        for side in _by_kind(rated.chances, rules)
    )
    return {"wins": wins, "losses": losses, "depth": rated.depth}


def _by_kind(chances: Sequence[float], rules: Rules) -> list[dict[str, float]]:
    """Return the chances to win and to lose: in all, and then by each dearer kind."""
    names = {} if rules.scoring is Scoring.TRADITIONAL else GAME_WORDS[rules.variant].wins
    return [
        {"all": min(sum(side), 1.0)}
        | {names.get(kind, kind): chance for kind, chance in dearer_kinds(side, rules).items()}
        for side in (chances[: len(Win)], chances[len(Win) :])
    ]


def _think(situation: Situation, level: Level) -> tuple[list[Rated], Rated | None]:
    """Rank every play, and pick the level's choice, which is the same each time."""
    game = situation.game
    strength = skill(level, game.rules.variant)
    ranked = judge.plays(situation, strength.depth, deadline=Deadline.after(_SECONDS))
    chance = Random(f"{game.position} {game.roll}")
    return ranked, player.choice(game, ranked, strength, chance) if ranked else None


def _cube(situation: Situation, level: Level) -> CubeEquities:
    depth = skill(level, situation.game.rules.variant).depth
    return judge.cube(situation, depth, Deadline.after(_SECONDS))


def _advice(situation: Situation, cube: CubeEquities) -> CubeAdvice | None:
    if situation.game.doubled:
        return on_answering(cube)
    return on_doubling(cube) if situation.may_double else None


def _worth(situation: Situation, cube: CubeEquities) -> float:
    """Return the equity of the player on turn, if both handle the cube rightly from here."""
    doubled = min(cube.take, cube.drop)
    if situation.game.doubled:
        return doubled
    return max(cube.no_double, doubled) if situation.may_double else cube.no_double


def _print_plays(situation: Situation, level: Level, top: int) -> None:
    game = situation.game
    ranked, chosen = _think(situation, level)
    if not chosen:
        lost = f"{game.roll} cannot be played: the turn is lost."
        print(run_is_blocked(game) if isinstance(game.roll, Run) else lost)
        return
    _print_ranking(ranked[:top])
    print()
    if len(ranked) > 1:
        _print_reason(game, *ranked[:2])
    _print_chances([(_text(rated), rated) for rated in ranked[:top]], game.rules)
    for caveat in caveats(game.rules, [rated.wins for rated in ranked[:top]]):
        print(caveat)
    if chosen is not ranked[0]:
        print(f"At the {level} level the bot might play {_text(chosen)}.")


def _print_ranking(ranked: list[Rated]) -> None:
    width = max(len("Play"), *(len(_text(rated)) for rated in ranked))
    print(f"    {'Play':{width}}    Wins  Equity   Loss")
    for place, rated in enumerate(ranked, 1):
        loss = f"{ranked[0].equity - rated.equity:7.3f}" if place > 1 else ""
        print(f"{place:2}. {_text(rated):{width}} {rated.wins:7.1%} {rated.equity:+7.3f}{loss}")


def _print_reason(game: Game, best: Rated, second: Rated) -> None:
    if reason := explain(game.rules, game.position, best.play.position, second.play.position):
        print(f"Why {_text(best)}? {reason_text(reason, Notation())}")


def _print_cube(situation: Situation, cube: CubeEquities) -> None:
    worth = _worth(situation, cube)
    if advice := _advice(situation, cube):
        print(f"Best: {cube_verdict(situation.game, cube)}. {advice.reason}\n")
        print(f"    {'For the doubler':16} Equity     Gap")
        choices = {"No double": cube.no_double, "Double, take": cube.take}
        for choice, equity in (choices | {"Double, pass": cube.drop}).items():
            gap = f"{equity - worth:+z8.3f}" if equity != worth else ""
            print(f"    {choice:16}{equity:+z7.3f}{gap}")
    else:
        print(f"There is no roll, and no decision on the cube. The equity is {worth:+z.3f}.")
    print()
    _print_chances([("Doubler" if advice else "On roll", cube)], situation.game.rules)


def _print_chances(rows: Sequence[tuple[str, Rated | CubeEquities]], rules: Rules) -> None:
    _, *kinds = _by_kind(rows[0][1].chances, rules)[0]
    table = [["Chances", "Win", *kinds, "Lose", *kinds, "Depth"]]
    for title, rated in rows:
        sides = _by_kind(rated.chances, rules)
        chances = (f"{chance:.1%}" for side in sides for chance in side.values())
        table.append([title, *chances, str(rated.depth)])
    print_table(table)


def _text(rated: Rated) -> str:
    return Notation().write(rated.play.steps)
