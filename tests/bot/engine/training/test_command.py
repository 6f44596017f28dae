import argparse

import numpy as np
import pytest

from bot.engine.net import load_layers
from bot.engine.training.command import add_arguments, train
from core import LONG

pytest.importorskip("numba")
from bot.engine.training.run import TrainingRun


def command(game, folder, *options):
    parser = argparse.ArgumentParser()
    add_arguments(parser)
    train(parser.parse_args([game, str(folder), "--hidden", "16", *options]))
    return load_layers(folder / f"{game}.npz")


def same(layers, others):
    return all(map(np.array_equal, layers, others))


def test_a_run_leaves_weights_and_a_learning_curve(tmp_path):
    layers = command("long", tmp_path, "--games", "100")
    assert [layer.shape for layer in layers] == [(321, 16), (17, 8)]
    header, row = (tmp_path / "long-curve.csv").read_text().splitlines()
    assert (header, row.split(",")[0]) == ("games,inconsistency", "100")


@pytest.mark.parametrize("game", ["long", "short"])
def test_the_seed_decides_the_weights(tmp_path, game):
    first, again, other = (
        command(game, tmp_path / folder, "--games", "50", "--seed", seed)
        for folder, seed in [("a", "1"), ("b", "1"), ("c", "2")]
    )
    assert same(first, again)
    assert not same(first, other)


def test_a_resumed_run_ends_as_an_unbroken_one_does(tmp_path):
    stopped = TrainingRun(LONG.variant, [16], seed=1)
    stopped.advance(total_games=150)
    stopped.save(tmp_path / "long-checkpoint.npz", tmp_path / "long.npz")
    resumed = command("long", tmp_path, "--games", "150")
    assert same(resumed, command("long", tmp_path / "unbroken", "--games", "150"))


def test_a_checkpoint_of_another_run_is_refused(tmp_path):
    command("long", tmp_path, "--games", "50")
    with pytest.raises(SystemExit, match="another game, seed or size"):
        command("long", tmp_path, "--seed", "2")


@pytest.mark.parametrize("damage", [b"", b"not a checkpoint", b"PK\x03\x04 cut short"])
def test_a_damaged_checkpoint_is_named(tmp_path, damage):
    (tmp_path / "long-checkpoint.npz").write_bytes(damage)
    with pytest.raises(SystemExit, match=r"long-checkpoint\.npz is not a checkpoint"):
        command("long", tmp_path)
