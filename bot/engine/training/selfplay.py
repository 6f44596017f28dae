"""Play the net against itself in many games at once, and draw training samples from them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine.bearoff import bearoff_chances, both_home
from bot.engine.evaluator import RESULTS, Boards, Chances, for_opponent, has_won, pack
from bot.engine.net import Floats, Layers, forward
from bot.engine.training.compiled import Flags, Integers, compiled, first_layer
from bot.engine.training.moves import MOST_PLAYS, list_plays
from core import Rules, Variant, Win
from core.dice import ROLLS
from core.games import GAME_SPECS
from core.house_rules import Scoring
from core.position import BAR

TRADITIONAL_SHARE = 0.3
"""This share of games has `traditional` scoring. An input tells the net which scoring it is."""

_LONGEST_GAME = 400  # an untrained net can hit back and forth for ever
_SLIP = 0.15
_STANDARD_WEIGHT = 18  # games from the standard setup, for one from each other setup


class Samples(NamedTuple):
    boards: Boards
    traditional: Flags
    targets: Chances


class _BatchTurn(NamedTuple):
    games: Integers
    boards: Boards
    best: Chances
    slipped: Flags


class SelfPlay:
    def __init__(self, variant: Variant, layers: Layers) -> None:
        spec = GAME_SPECS[variant]
        self._long = not spec.hits
        self._layers = layers
        self._plays = np.empty((MOST_PLAYS, 2, BAR + 1), np.int8)
        self._hidden = np.empty((MOST_PLAYS, layers[0].shape[1]), np.float32)
        others = [name for name in spec.setups if name != "standard"]
        setups = ["standard"] * (_STANDARD_WEIGHT if others else 1) + others
        self._setups = pack([Rules(variant, setup=name).start for name in setups])
        scorings = Scoring.TOURNAMENT, Scoring.TRADITIONAL
        points = np.array([[win.points(variant, by) for win in Win] for by in scorings], np.float32)
        self.payoffs = np.hstack([points, -points])
        """These are each result's worth under `tournament` scoring, then `traditional`."""

    def play(self, count: int, trace: float, rng: np.random.Generator) -> Samples:
        """Play games until the bear-off table knows the rest. The targets are λ-returns."""
        games = np.arange(count)
        boards = rng.choice(self._setups, count)
        traditional = rng.random(count) < TRADITIONAL_SHARE
        # Some games are sloppy, so that the net also knows the positions that people reach.
        sloppiness = 0.35 * rng.random(count) ** 4
        last = boards.copy()
        turns: list[_BatchTurn] = []
        while len(games) and len(turns) < _LONGEST_GAME:
            dice = rng.integers(1, 7, (len(games), 2))
            noise = _SLIP * (rng.random(len(games)) < sloppiness[games])
            after, best, slipped = self.move(boards, dice, traditional[games], noise, rng)
            turns.append(_BatchTurn(games, after, best, slipped))
            last[games] = after
            going = ~has_won(after) & ~both_home(after)
            games, boards = games[going], np.ascontiguousarray(after[going, ::-1])
        returns = self.chances(last, traditional)
        home = both_home(last)
        returns[home] = bearoff_chances(last[home])
        targets = []
        for turn in reversed(turns):
            targets.append(returns[turn.games])
            # What follows a slip says nothing about the position before it.
            weight = np.float32(trace) * ~turn.slipped[:, None]
            returns[turn.games] = for_opponent(turn.best + weight * (targets[-1] - turn.best))
        return Samples(
            np.concatenate([turn.boards for turn in turns]),
            np.concatenate([traditional[turn.games] for turn in turns]),
            np.concatenate(targets[::-1]),
        )

    def move(
        self,
        boards: Boards,
        dice: Integers,
        traditional: Flags,
        noise: NDArray[np.floating],
        rng: np.random.Generator,
    ) -> tuple[Boards, Chances, Flags]:
        """Return for each board the play made, the best play's chances, and whether they differ."""
        after, slipped = np.empty_like(boards), np.empty(len(boards), np.bool_)
        best = np.empty((len(boards), RESULTS), np.float32)
        done = 0
        while done < len(boards):
            starts = list_plays(boards[done:], dice[done:], self._long, self._plays)
            part = slice(done, done + len(starts) - 1)
            flags = traditional[part].repeat(starts[1:] - starts[:-1])
            chances = self.chances(self._plays[: starts[-1]], flags)
            equities = np.where(flags, *(self.payoffs[::-1] @ chances.T))
            top = _tops(equities, starts)
            errors = noise[part].repeat(starts[1:] - starts[:-1])
            noisy = np.flatnonzero(errors)
            equities[noisy] += errors[noisy] * rng.standard_normal(len(noisy))
            made = _tops(equities, starts)
            after[part], best[part], slipped[part] = self._plays[made], chances[top], made != top
            done = part.stop
        return after, best, slipped

    def chances(self, boards: Boards, traditional: Flags) -> Chances:
        hidden = self._hidden[: len(boards)]
        possible = first_layer(boards, self._long, traditional, self._layers[0], hidden)
        return forward(hidden, self._layers, possible)[-1]

    def inconsistency(self, boards: Boards, rng: np.random.Generator) -> float:
        """Measure how far the net's equities are from its own a roll later: a root mean square."""
        tournament, no_noise = np.zeros(len(boards), np.bool_), np.zeros(len(boards))
        swapped = np.ascontiguousarray(boards[:, ::-1])
        gap = self.chances(boards, tournament)
        for roll in ROLLS:
            dice = np.tile([roll.high, roll.low], (len(boards), 1))
            best = self.move(swapped, dice, tournament, no_noise, rng)[1]
            gap -= for_opponent(best) * (1 if roll.is_double else 2) / 36
        return float(np.sqrt(np.mean((gap @ self.payoffs[0]) ** 2)))


@compiled
def _tops(equities: Floats, starts: Integers) -> Integers:
    tops = starts[:-1].copy()
    for game in range(len(tops)):
        for play in range(starts[game], starts[game + 1]):
            if equities[play] > equities[tops[game]]:
                tops[game] = play
    return tops
