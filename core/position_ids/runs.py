"""Check what an id says of doubles that run, and assume what it leaves out."""

from dataclasses import replace
from typing import NamedTuple, TypeGuard

from core.dice import GROUP, Roll, Run, run_steps
from core.errors import InvalidInput
from core.game import PLAIN_ROLLS, Game
from core.games import GAME_SPECS
from core.house_rules import Leftover, RunsFrom
from core.position import pips


class StatedRun(NamedTuple):
    """This holds the terms about runs. One that is None was not given."""

    plain: int | None = None  # the rolls to come in which a double does not run, as in `Game`
    steps: int | None = None  # those left of the run, through the sixes
    inherited: bool = False


def counts_plain_rolls(game: Game) -> bool:
    """Say whether a game's doubles run only after its first rolls, so that an id must tell."""
    return GAME_SPECS[game.rules.variant].runs and game.rules.run is RunsFrom.FOURTH


def is_partway(roll: Roll | None) -> TypeGuard[Run]:
    """Say whether this is the rest of a run, which no double alone would describe."""
    return isinstance(roll, Run) and (roll.inherited or len(roll.dice) < GROUP)


def with_run(game: Game, stated: StatedRun) -> Game:
    """Return the game with its count of plain rolls, and with its roll as a run if it is one."""
    if not GAME_SPECS[game.rules.variant].runs:
        if stated != StatedRun():
            raise InvalidInput("plain=, steps= and inherited are for a game whose doubles run")
        return game
    in_a_run = stated.steps is not None or stated.inherited
    if stated.plain and (in_a_run or not counts_plain_rolls(game)):
        raise InvalidInput("doubles already run here, so plain= can only be 0")
    if (stated.plain or 0) > PLAIN_ROLLS:
        raise InvalidInput("plain= is at most {most}: three rolls by each side", most=PLAIN_ROLLS)
    if counts_plain_rolls(game):
        assumed = 0 if in_a_run else _assumed_plain_rolls(game)
        plain = assumed if stated.plain is None else stated.plain
        game = replace(game, turns_played=PLAIN_ROLLS - plain)
    if stated.inherited and game.rules.leftover is Leftover.LOST:
        raise InvalidInput("under leftover=lost no steps are inherited")
    if in_a_run or (game.roll and game.roll.is_double and not game.plain_rolls):
        return replace(game, roll=_run(game.roll, stated))
    return game


def _assumed_plain_rolls(game: Game) -> int:
    """Take doubles to run, unless this is the player's first roll by the look of the board."""
    start, position = game.rules.start, game.position
    if position.mine != start.mine or pips(start.theirs) - pips(position.theirs) > GROUP * 6:
        return 0
    return PLAIN_ROLLS if position == start else PLAIN_ROLLS - 1


def _run(roll: Roll | None, stated: StatedRun) -> Run:
    steps = stated.steps
    if steps is None:
        if not (roll and roll.is_double):
            raise InvalidInput("say what is inherited, by a double such as 5-5 or by steps=6")
        steps = run_steps(roll.high)
    if not 0 < steps <= 6 * GROUP:
        raise InvalidInput("a run is 1 to 24 steps, four of each number through the sixes")
    run = Run.of(steps, inherited=stated.inherited)
    if roll and roll != run.faces:
        raise InvalidInput(
            "steps= counts through the sixes, so steps={steps} goes with {right}, not {roll}",
            steps=steps,
            right=run,
            roll=roll,
        )
    return run
