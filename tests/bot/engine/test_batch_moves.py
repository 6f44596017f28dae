import numpy as np
import pytest

from bot.engine.batch_moves import batch_plays
from bot.engine.evaluator import pack
from core import LONG, Rules, Variant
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
