"""Alternate self-play and learning, with a checkpoint from which a run resumes exactly."""

import math
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from bot.engine.evaluator import ODDS, RESULTS, STEPS, Boards, Chances, for_opponent, is_over
from bot.engine.features import BASIC_INPUTS
from bot.engine.net import Floats, Layers, softmax
from bot.engine.pruning import FOR_TRAINING
from bot.engine.training import luck, pruning
from bot.engine.training.chooser import Chooser
from bot.engine.training.compiled import Integers, Terms, scaled_inputs, usual_terms
from bot.engine.training.descent import Learner
from bot.engine.training.selfplay import NO_ROLL, SelfPlay, Turns
from core.games import GAME_SPECS, Variant
from core.position import BAR

ROUND = 100  # games played side by side between two spells of learning

_BATCH = 2048
_RECENT = 200 * _BATCH
_STEPS_A_ROUND = 10
_RATE_FROM_NOTHING, _RATE_FROM_A_NET = 2e-3, 1e-3
_TRACE = 0.45
_LUCK_STEPS = 4
_PRUNING_ROLLS, _PRUNING_STEPS, _FIRST_PRUNING_STEPS = 128, 2, 200


class _Samples(NamedTuple):
    boards: Boards
    terms: Terms
    targets: Chances


class TrainingRun:
    """This trains a net with these `sizes`, the inputs first. It may grow from a `start` net."""

    def __init__(
        self, variant: Variant, sizes: list[int], seed: int, start: Layers | None = None
    ) -> None:
        self.games = 0
        self._samples_seen = 0
        self._seed, self._inputs, self._has_start = seed, sizes[0], bool(start)
        self._variant = variant
        rng = np.random.default_rng(seed)
        self.layers = _new_layers([*sizes, RESULTS], rng)
        if start:
            _take_over(self.layers, start)
        self._net = Learner(self.layers)
        # A group's plays cannot be ranked without knowing what is left of the run.
        inputs = self._inputs if GAME_SPECS[variant].runs else BASIC_INPUTS
        self._pruning = Learner(_new_layers([inputs, *pruning.SIZES], rng))
        forecast = _new_layers([self._inputs, *luck.SIZES], rng)
        forecast[-1][:] = 0
        self._luck = Learner(forecast)
        self._unpruned = Chooser(variant, self.layers)
        pruned = Chooser(variant, self.layers, self._pruning.layers, FOR_TRAINING)
        self._player = SelfPlay(variant, pruned)
        self._recent = _Samples(
            np.zeros((_RECENT, 2, BAR + 1), np.int8),
            usual_terms(_RECENT),
            np.zeros((_RECENT, RESULTS), np.float32),
        )

    def advance(self, total_games: int) -> None:
        """Play and learn for a round. The rate falls to zero as the run nears `total_games`."""
        rng = np.random.default_rng([self._seed, self.games])
        if self._has_start and not self.games:  # or random pruning would spoil the first targets
            self._teach_pruning(self._player.play(ROUND, rng), _FIRST_PRUNING_STEPS, rng)
        turns = self._player.play(ROUND, rng)
        self._teach_pruning(turns, _PRUNING_STEPS, rng)
        targets = self._player.targets(turns, self._foretell_luck(turns, rng), _TRACE)
        slots = (self._samples_seen + np.arange(len(targets))) % _RECENT
        self._recent.boards[slots] = turns.boards
        self._recent.terms[slots] = turns.terms
        self._recent.targets[slots] = targets
        self._samples_seen += len(slots)
        rate = _RATE_FROM_A_NET if self._has_start else _RATE_FROM_NOTHING
        # While there are few positions, a full round of steps would learn them by heart.
        for _ in range(math.ceil(_STEPS_A_ROUND * min(self._samples_seen / _RECENT, 1))):
            self._learn(self._sample(_BATCH, rng), rate * (1 - self.games / total_games))
        self.games += ROUND

    def inconsistency(self) -> float:
        """Measure how far the net's equities are from its own a roll later: a root mean square."""
        boards, terms, _ = self._sample(500, np.random.default_rng(self._seed))
        boards, net = boards[~is_over(boards) & (terms[:, STEPS] == 0)], self._unpruned
        tournament = usual_terms(len(boards))
        _, replies = net.every_roll(boards[:, ::-1], tournament)
        later: Chances = np.dot(ODDS, for_opponent(replies).reshape(len(boards), -1, RESULTS))
        gaps = net.equities(net.chances(boards, tournament) - later, tournament)
        return float(np.sqrt(np.mean(gaps**2)))

    def save(self, checkpoint: Path, weights: Path, pruning_weights: Path) -> None:
        counts = np.array([self.games, self._samples_seen])
        _write(checkpoint, [self._identity(), counts, *self._state()])
        for path, learner in (weights, self._net), (pruning_weights, self._pruning):
            _write(path, [layer.astype(np.float16) for layer in learner.layers])

    def resume(self, checkpoint: Path) -> None:
        try:
            with checkpoint.open("rb") as file, np.load(file, allow_pickle=False) as stored:
                identity, counts, *state = (stored[name] for name in stored.files)
        except (BadZipFile, EOFError, ValueError):
            raise ValueError(f"{checkpoint} is not a checkpoint, or is damaged") from None
        if not np.array_equal(identity, self._identity()):
            raise ValueError(
                f"{checkpoint} was started with another game, seed or size of net, or --start"
            )
        self.games, self._samples_seen = counts.tolist()
        for array, saved in zip(self._state(), state, strict=True):
            array[...] = saved

    def _learn(self, samples: _Samples, rate: float) -> None:
        """Take a step down the cross-entropy between the net's chances and the targets."""
        boards, terms, targets = samples
        inputs, possible = scaled_inputs(boards, self._unpruned.long, terms, self._inputs)
        self._net.learn(inputs, lambda logits: softmax(logits, possible) - targets, rate)

    def _teach_pruning(self, turns: Turns, steps: int, rng: np.random.Generator) -> None:
        going = np.flatnonzero(~is_over(turns.boards))
        for rows in rng.choice(going, (steps, _PRUNING_ROLLS)):
            dice = rng.integers(1, 7, (len(rows), 2))
            groups = self._player.next_groups(turns.boards[rows], turns.terms[rows], dice)
            pruning.teach(self._pruning, self._unpruned, groups)

    def _foretell_luck(self, turns: Turns, rng: np.random.Generator) -> Chances:
        """Return the luck of the roll after each turn, and only then learn from those rolls."""
        later = rng.permutation(np.flatnonzero((turns.previous >= 0) & (turns.rolls != NO_ROLL)))
        rows = turns.previous[later]
        inputs, possible = scaled_inputs(
            turns.boards[rows], self._unpruned.long, turns.terms[rows], self._inputs
        )
        after = for_opponent(turns.best[later])
        throws = luck.Throws(inputs, possible, turns.rolls[later], turns.best[rows], after)
        found = np.zeros_like(turns.best)
        found[rows] = luck.luck_of(self._luck.layers, throws)
        for part in zip(*(np.array_split(each, _LUCK_STEPS) for each in throws), strict=True):
            luck.teach(self._luck, luck.Throws(*part))
        return found

    def _identity(self) -> Integers:
        kind = list(Variant).index(self._variant), self._has_start, self._seed
        return np.array([*kind, *(len(layer) for layer in self.layers)])

    def _state(self) -> list[Any]:
        return [*self._net.arrays(), *self._pruning.arrays(), *self._luck.arrays(), *self._recent]

    def _sample(self, count: int, rng: np.random.Generator) -> _Samples:
        rows = rng.integers(min(self._samples_seen, _RECENT), size=count)
        boards, terms, targets = self._recent
        return _Samples(boards[rows], terms[rows], targets[rows])


def _new_layers(sizes: list[int], rng: np.random.Generator) -> list[Floats]:
    layers = [np.zeros((inputs + 1, outputs), np.float32) for inputs, outputs in pairwise(sizes)]
    for layer in layers:
        layer[:-1] = rng.standard_normal(layer[:-1].shape) / np.sqrt(len(layer) - 1)
    return layers


def _take_over(layers: Layers, start: Layers) -> None:
    """Copy in a net that is no larger. The further inputs and units begin with no say in it."""
    if len(start) != len(layers) or any(
        np.less(new.shape, old.shape).any() for new, old in zip(layers, start, strict=True)
    ):
        sizes = " ".join(str(layer.shape[1]) for layer in start[:-1])
        raise ValueError(f"--hidden must give as many layers as --start has, of at least {sizes}")
    for new, old in zip(layers, start, strict=True):
        units = old.shape[1]
        new[:, :units] = 0
        new[: len(old) - 1, :units], new[-1, :units] = old[:-1], old[-1]


def _write(path: Path, arrays: list[Any]) -> None:
    """Write beside the file and rename, so that a run stopped midway loses nothing."""
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez(file, *arrays)
    draft.replace(path)
