"""Evaluate positions by a neural net: rectified layers, and a softmax over the eight results."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from bot.engine.bearoff import WithBearoff
from bot.engine.evaluator import RESULTS, Boards, Chances, Evaluator, Runs
from bot.engine.features import SCALE, describe_all
from bot.engine.possible import only_possible
from core.games import GAME_SPECS, Variant
from core.house_rules import Scoring

Floats = NDArray[np.float32]
Layers = Sequence[Floats]  # a matrix for each layer, with the biases as its last row

WEIGHTS = Path(__file__).with_name("weights")
GAMES = (
    Variant.LONG,
    Variant.SHORT,
    Variant.KHACHAPURI,
    Variant.GULBARA,
    Variant.FEVGA,
    Variant.HYPER,
)  # those with a net in `WEIGHTS`

_BATCH = 3000
_POSSIBLE = np.arange(1 << RESULTS) >> np.arange(RESULTS)[:, None] & 1
_PENALTY = np.where(_POSSIBLE, 0, -np.inf).astype(np.float32)


class Net:
    """This evaluates positions under one `scoring`, which changes what a loser aims at."""

    def __init__(self, layers: Layers, variant: Variant, scoring: Scoring) -> None:
        self._first = layers[0].copy()
        self._first[:-1] *= SCALE[: len(self._first) - 1, None]
        self._layers = layers
        self._spec = GAME_SPECS[variant]
        self._traditional = scoring is Scoring.TRADITIONAL

    def chances(self, boards: Boards, runs: Runs | None = None, /) -> Chances:
        return only_possible(softmax(*self.outputs(boards, runs)), boards, self._spec)

    def outputs(self, boards: Boards, runs: Runs | None = None) -> tuple[Floats, NDArray[np.int64]]:
        """Return the last layer's raw outputs, and the masks of possible results."""
        found = np.empty((len(boards), self._layers[-1].shape[1]), np.float32, order="F")
        possible = np.empty(len(boards), np.int64)
        for start in range(0, len(boards), _BATCH):
            batch = slice(start, start + _BATCH)
            inputs, possible[batch] = describe_all(
                boards[batch],
                not self._spec.hits,
                self._traditional,
                len(self._first) - 1,
                None if runs is None else runs[batch],
            )
            hidden = rectified(inputs.astype(np.float32).T, self._first)
            found[batch] = forward(hidden, self._layers)
        return found, possible


def rectified(below: Floats, layer: Floats) -> Floats:
    total: Floats = below @ layer[:-1]
    total += layer[-1]
    np.maximum(total, 0, out=total)
    return total


def forward(hidden: Floats, layers: Layers) -> Floats:
    """Return the last layer's raw outputs, given the first layer's."""
    for layer in layers[1:-1]:
        hidden = rectified(hidden, layer)
    return np.asarray(layers[-1][:-1].T @ hidden.T + layers[-1][-1:].T).T


def softmax(logits: Floats, possible: NDArray[np.int64]) -> Chances:
    """Return the chances of the results that each mask allows."""
    # A row for each result: numpy reduces across long rows far faster than along short ones.
    allowed = _PENALTY.take(possible, 1)
    allowed += logits.T
    odds = np.exp(allowed - allowed.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0)).T


def load_layers(path: Path) -> Layers:
    """Read a net's weights, which may be stored at half precision."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            layers = [stored[name].astype(np.float32) for name in stored.files]
    except (BadZipFile, EOFError, TypeError, ValueError):
        layers = []
    if not layers or any(layer.ndim != 2 for layer in layers):
        raise ValueError(f"{path} does not hold a net's weights, or is damaged")
    return layers


@cache
def trained(variant: Variant, scoring: Scoring) -> Evaluator:
    """Load a game's net, when it is first asked for. The bear-off table knows nothing of runs."""
    net = Net(load_layers(WEIGHTS / f"{variant}.npz"), variant, scoring)
    return net if GAME_SPECS[variant].runs else WithBearoff(net)
