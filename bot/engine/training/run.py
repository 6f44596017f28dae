"""Alternate self-play and learning, with a checkpoint from which a run resumes exactly."""

from itertools import pairwise
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from bot.engine.evaluator import RESULTS, has_won
from bot.engine.features import INPUTS
from bot.engine.net import Floats
from bot.engine.training.compiled import Integers
from bot.engine.training.descent import descend, gradients, new_state
from bot.engine.training.selfplay import Samples, SelfPlay
from core.games import GAME_SPECS, Variant
from core.position import BAR

ROUND = 50  # games played side by side between two spells of learning

_BATCH = 2048
_RECENT = 40 * _BATCH
_STEPS_A_ROUND = 4
_RATE, _WARM_UP = 2e-3, 100
_FIRST_TRACE, _LAST_TRACE = 0.45, 0.25
_AVERAGING = 0.03


class TrainingRun:
    def __init__(self, variant: Variant, hidden: list[int], seed: int) -> None:
        self.games = 0
        self._samples_seen = 0
        self._seed = seed
        self._long = not GAME_SPECS[variant].hits
        rng = np.random.default_rng(seed)
        self._learner = [_new_layer(*shape, rng) for shape in pairwise([INPUTS, *hidden, RESULTS])]
        self._optimiser = [new_state(layer) for layer in self._learner]
        self.layers = [layer.copy() for layer in self._learner]
        """This running average of the learner's weights is what plays, as it is steadier."""
        self._player = SelfPlay(variant, self.layers)
        self._recent = Samples(
            np.zeros((_RECENT, 2, BAR + 1), np.int8),
            np.zeros(_RECENT, np.bool_),
            np.zeros((_RECENT, RESULTS), np.float32),
        )

    def advance(self, total_games: int) -> None:
        """Play and learn for a round. The rate and λ fall as the run nears `total_games`."""
        rng = np.random.default_rng([self._seed, self.games])
        left = 1 - self.games / total_games
        samples = self._player.play(ROUND, _LAST_TRACE + (_FIRST_TRACE - _LAST_TRACE) * left, rng)
        slots = (self._samples_seen + np.arange(len(samples.boards))) % _RECENT
        recent = self._recent
        recent.boards[slots], recent.traditional[slots], recent.targets[slots] = samples
        self._samples_seen += len(slots)
        first = self.games // ROUND * _STEPS_A_ROUND + 1
        for step in range(first, first + _STEPS_A_ROUND):
            rate = _RATE * min(step / _WARM_UP, left)
            slopes = gradients(self._learner, self._sample(_BATCH, rng), self._long)
            for layer, slope, state, average in zip(
                self._learner, slopes, self._optimiser, self.layers, strict=True
            ):
                descend(layer, slope, state, step, rate)
                average += max(_AVERAGING, 1 / (1 + step / 20)) * (layer - average)
        self.games += ROUND

    def inconsistency(self) -> float:
        rng = np.random.default_rng(self._seed)
        boards = self._sample(500, rng).boards
        return self._player.inconsistency(boards[~has_won(boards)], rng)

    def save(self, checkpoint: Path, weights: Path) -> None:
        counts = np.array([self.games, self._samples_seen])
        _write(checkpoint, [self._identity(), counts, *self._state()])
        _write(weights, self.layers)

    def resume(self, checkpoint: Path) -> None:
        try:
            with checkpoint.open("rb") as file, np.load(file, allow_pickle=False) as stored:
                identity, counts, *state = (stored[name] for name in stored.files)
        except (BadZipFile, EOFError, ValueError):
            raise ValueError(f"{checkpoint} is not a checkpoint, or is damaged") from None
        if not np.array_equal(identity, self._identity()):
            raise ValueError(f"{checkpoint} was started with another game, seed or size of net")
        self.games, self._samples_seen = counts.tolist()
        for array, saved in zip(self._state(), state, strict=True):
            array[...] = saved

    def _identity(self) -> Integers:
        return np.array([self._long, self._seed, *(len(layer) for layer in self.layers)])

    def _state(self) -> list[Any]:
        states = [array for state in self._optimiser for array in state.values()]
        return [*self._learner, *self.layers, *states, *self._recent]

    def _sample(self, count: int, rng: np.random.Generator) -> Samples:
        rows = rng.integers(min(self._samples_seen, _RECENT), size=count)
        boards, traditional, targets = self._recent
        return Samples(boards[rows], traditional[rows], targets[rows])


def _new_layer(inputs: int, outputs: int, rng: np.random.Generator) -> Floats:
    weights = rng.standard_normal((inputs, outputs)) / np.sqrt(inputs)
    return np.vstack([weights, np.zeros(outputs)]).astype(np.float32)


def _write(path: Path, arrays: list[Any]) -> None:
    """Write beside the file and rename, so that a run stopped midway loses nothing."""
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez(file, *arrays)
    draft.replace(path)
