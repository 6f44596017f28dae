"""Gradient descent on the cross-entropy between the net's chances and its samples."""

import numpy as np

from bot.engine.net import Floats, Layers, finish
from bot.engine.training.compiled import scaled_inputs
from bot.engine.training.selfplay import Samples

_MOMENTUM, _MEMORY, _DECAY = 0.9, 0.99, 0.01
_NEW_AXES_EVERY = 40


def gradients(layers: Layers, samples: Samples, long: bool) -> list[Floats]:
    inputs, possible = scaled_inputs(samples.boards, long, samples.traditional)
    hidden = inputs @ layers[0][:-1]
    hidden += layers[0][-1]
    *outputs, chances = finish(np.maximum(hidden, 0, out=hidden), layers, possible)
    error = (chances - samples.targets) / np.float32(len(inputs))
    ones = np.ones(len(inputs), np.float32)
    found = []
    for layer, below in zip(layers[::-1], [inputs, *outputs][::-1], strict=True):
        found.append(np.vstack([below.T @ error, ones @ error]))
        if below is not inputs:
            error = error @ layer[:-1].T
            error *= below > 0
    return found[::-1]


def new_memory(layer: Floats) -> dict[str, Floats]:
    """What `descend` remembers of a layer's past gradients."""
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
    layer: Floats, gradient: Floats, memory: dict[str, Floats], step: int, rate: float
) -> None:
    """Take a step, counted from 1, of Adam along the gradients' principal axes (SOAP).

    The inputs are strongly correlated, which slows a descent along each weight's own axis.
    """
    if step % 2:
        memory["rows"] += 0.03 * (gradient @ gradient.T - memory["rows"])
        memory["columns"] += 0.03 * (gradient.T @ gradient - memory["columns"])
    if step % _NEW_AXES_EVERY == 1:
        _turn_axes(memory)
    left, right = memory["rows_axes"], memory["columns_axes"]
    turned = left.T @ gradient @ right
    memory["mean"] += (1 - _MOMENTUM) * (turned - memory["mean"])
    memory["square"] += (1 - _MEMORY) * (turned * turned - memory["square"])
    spread = np.sqrt(memory["square"] / (1 - _MEMORY**step)) + 1e-8
    layer *= 1 - rate * _DECAY
    layer -= rate * (left @ (memory["mean"] / spread) @ right.T)


def _turn_axes(memory: dict[str, Floats]) -> None:
    """Find the axes afresh, and carry the running averages over to them."""
    turns = []
    for name in ("rows", "columns"):
        axes = np.linalg.eigh(memory[name])[1]
        turns.append(memory[f"{name}_axes"].T @ axes)
        memory[f"{name}_axes"] = axes
    left, right = turns
    memory["mean"] = left.T @ memory["mean"] @ right
    memory["square"] = (left * left).T @ memory["square"] @ (right * right)
