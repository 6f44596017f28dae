import numpy as np
import pytest

from bot.engine.batch_moves import batch_plays
from bot.engine.evaluator import pack
from core import LONG, Rules, Run, Variant
from core.dice import ROLLS
from tests.bot.engine.positions import legal_results, positions, unpacked

FENCES = [
    LONG.with_options({"fence": fence, "fence-in-passing": passing})
    for fence in ("ahead", "home")
    for passing in ("yes", "no")
]


@pytest.mark.parametrize("rules", list(dict.fromkeys([*FENCES, *map(Rules.preset, Variant)])))
def test_the_batch_plays_are_the_cores_legal_plays(rules):
    turns = [(position, roll) for position in positions(rules, games=1) for roll in ROLLS]
    dice = np.array([(roll.high, roll.low) for _, roll in turns])
    results, starts = batch_plays(rules, pack([position for position, _ in turns]), dice)
    for (position, roll), found in zip(turns, np.split(results, starts[1:]), strict=True):
        assert unpacked(found) == legal_results(rules, position, roll), f"{position} {roll}"


def test_a_group_of_fewer_steps_has_the_cores_legal_plays():
    rules = Rules.preset(Variant.GULBARA)
    runs = [Run.of(steps) for steps in (1, 6, 11, 15, 18, 21)]
    turns = [(position, run) for position in positions(rules, games=1) for run in runs]
    dice = np.array([(run.high, run.low) for _, run in turns])
    counts = np.array([len(run.dice) for _, run in turns])
    results, starts = batch_plays(rules, pack([position for position, _ in turns]), dice, counts)
    for (position, run), found in zip(turns, np.split(results, starts[1:]), strict=True):
        assert unpacked(found) == legal_results(rules, position, run), f"{position} {run!r}"
