"""Find a position in which one play is clearly best, though it does not look it."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from bot.engine import heuristic, judge
from bot.engine.clues import explain
from bot.engine.judge import Rated
from bot.engine.player import noisy_choice
from bot.engine.reasons import Reason
from bot.engine.search import DEEPEST
from bot.engine.situation import Situation
from core import Game, Move, Position, Roll, Rules, Run, Seat, Step
from core.game import PLAIN_ROLLS

MARGIN = 0.08  # points by which the best play beats every other
_PLAUSIBLE = 0.3  # the most that a play may lose and still be offered
_UNDECIDED = 0.2  # the least chance that each side has
_PLAYS = range(4, 21)  # enough for a choice, and few enough to search each to the full depth
_RIVALS = range(2, 4)
_OPENING_TURNS = max(6, PLAIN_ROLLS)  # so that in every puzzle later doubles run, if any do
_NOISE = 0.05  # so that the games vary as people's do
_MOST_POSITIONS = 5_000


class PuzzlePlay(NamedTuple):
    steps: tuple[Step, ...]
    loss: float  # points given up against the best play
    reason: Reason
    """The best play beats this one for this reason. The best has its reason against the second."""


class Puzzle(NamedTuple):
    rules: Rules
    position: Position
    roll: Roll
    choices: tuple[PuzzlePlay, ...]  # in a random order

    @property
    def game(self) -> Game:
        return Game(
            self.rules, self.position, Seat.WHITE, roll=self.roll, turns_played=_OPENING_TURNS
        )

    @property
    def best(self) -> PuzzlePlay:
        return min(self.choices, key=lambda choice: choice.loss)


def find(rules: Rules, seed: str) -> Puzzle | None:
    """Find a puzzle. The limit is on positions, not time, so a seed always gives the same one."""
    rng = Random(seed)
    for game, shallow in islice(_positions(rules, rng), _MOST_POSITIONS):
        if not _choices(game, shallow) or not _choices(game, judge.plays(Situation(game), 1)):
            continue
        if choices := _choices(game, _in_depth(game, shallow)):
            assert game.roll
            rng.shuffle(choices)
            return Puzzle(rules, game.position, game.roll, tuple(choices))
    return None


def _positions(rules: Rules, rng: Random) -> Iterator[tuple[Game, list[Rated]]]:
    """Yield middle games of the engine against itself, with the plays rated without look-ahead.

    A group of a run is left out, since its best play turns on steps that the choices do not show.
    """
    while True:
        game = Game.start(rules, Seat.WHITE)
        while not game.result and rules.in_contact(game.position):
            if not game.roll:
                game = game.apply(Roll(rng.randint(1, 6), rng.randint(1, 6)))
            ranked = judge.plays(Situation(game), 0)
            if game.turns_played >= _OPENING_TURNS and not isinstance(game.roll, Run):
                yield game, ranked
            move = Move.of(noisy_choice(game, ranked, _NOISE, rng).play) if ranked else Move()
            game = game.apply(move)


def _in_depth(game: Game, shallow: list[Rated]) -> list[Rated]:
    """Rate every play at full depth, or return none as soon as one comes too near the first."""
    best, rivals = shallow[0], []
    for rival in shallow[1:]:
        left = rival.play.position
        ranked = judge.plays(Situation(game), DEEPEST, keep=left)
        rivals.append(next(rated for rated in ranked if rated.play.position == left))
        if ranked[0].play != best.play or ranked[0].equity - rivals[-1].equity < MARGIN:
            return []
        best = ranked[0]
    return [best, *sorted(rivals, key=lambda rated: -rated.equity)]


def _choices(game: Game, ranked: list[Rated]) -> list[PuzzlePlay]:
    """Return the best play and the most tempting others, or none if they make no puzzle."""
    if len(ranked) not in _PLAYS:
        return []
    best, *others = ranked
    if best.equity - others[0].equity < MARGIN or not _UNDECIDED < best.wins < 1 - _UNDECIDED:
        return []
    near = [rated for rated in others if best.equity - rated.equity <= _PLAUSIBLE]
    # The heuristic stands for a player's first thought, which must be a near miss.
    obvious = max(ranked, key=lambda rated: heuristic.merit(game.rules, rated.play.position))
    if obvious not in near:
        return []
    rivals = []
    for rival in list(dict.fromkeys([near[0], obvious, *near]))[: _RIVALS[-1]]:
        reason = explain(game.rules, game.position, best.play.position, rival.play.position)
        if not reason:
            return []
        rivals.append(PuzzlePlay(rival.play.steps, best.equity - rival.equity, reason))
    if len(rivals) not in _RIVALS:
        return []
    return [PuzzlePlay(best.play.steps, 0.0, rivals[0].reason), *rivals]
