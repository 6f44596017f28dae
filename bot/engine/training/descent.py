"""Descend the gradient of the cross-entropy between the net's chances and its samples."""

import numpy as np

from bot.engine.net import Floats, Layers, forward
from bot.engine.training.compiled import scaled_inputs
from bot.engine.training.selfplay import Samples

_MOMENTUM, _SQUARE_MOMENTUM, _DECAY = 0.9, 0.99, 0.01
_NEW_AXES_EVERY = 40


def gradients(layers: Layers, samples: Samples, long: bool) -> list[Floats]:
    inputs, possible = scaled_inputs(samples.boards, long, samples.traditional)
    hidden = inputs @ layers[0][:-1]
    hidden += layers[0][-1]
    *outputs, chances = forward(np.maximum(hidden, 0, out=hidden), layers, possible)
    error = (chances - samples.targets) / np.float32(len(inputs))
    ones = np.ones(len(inputs), np.float32)
    found = []
    for layer, below in zip(layers[::-1], [inputs, *outputs][::-1], strict=True):
        found.append(np.vstack([below.T @ error, ones @ error]))
        if below is not inputs:
            error = error @ layer[:-1].T
            error *= below > 0
    return found[::-1]


def new_state(layer: Floats) -> dict[str, Floats]:
    """Return the empty running averages that `descend` keeps of a layer's gradients."""
    rows, columns = layer.shape
    return {
        "mean": np.zeros_like(layer),
        "square": np.zeros_like(layer),
        "rows": np.zeros((rows, rows), np.float32),
        "columns": np.zeros((columns, columns), np.float32),
        "rows_axes": np.eye(rows, dtype=np.float32),
        "columns_axes": np.eye(columns, dtype=np.float32),
    }


def descend(
    layer: Floats, gradient: Floats, state: dict[str, Floats], step: int, rate: float
) -> None:
    """Take a step, counted from 1, of Adam along the gradients' principal axes (SOAP).

    The inputs are strongly correlated, which slows a descent along each weight's own axis.
    """
    if step % 2:
        state["rows"] += 0.03 * (gradient @ gradient.T - state["rows"])
        state["columns"] += 0.03 * (gradient.T @ gradient - state["columns"])
    if step % _NEW_AXES_EVERY == 1:
        _update_axes(state)
    left, right = state["rows_axes"], state["columns_axes"]
    turned = left.T @ gradient @ right
    state["mean"] += (1 - _MOMENTUM) * (turned - state["mean"])
    state["square"] += (1 - _SQUARE_MOMENTUM) * (turned * turned - state["square"])
    spread = np.sqrt(state["square"] / (1 - _SQUARE_MOMENTUM**step)) + 1e-8
    layer *= 1 - rate * _DECAY
    layer -= rate * (left @ (state["mean"] / spread) @ right.T)


def _update_axes(state: dict[str, Floats]) -> None:
    """Find the axes afresh, and carry the running averages over to them."""
    turns = []
    for name in ("rows", "columns"):
        axes = np.linalg.eigh(state[name])[1]
        turns.append(state[f"{name}_axes"].T @ axes)
        state[f"{name}_axes"] = axes
    left, right = turns
    state["mean"] = left.T @ state["mean"] @ right
    state["square"] = (left * left).T @ state["square"] @ (right * right)
